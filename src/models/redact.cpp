#include "models/redact.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>

namespace demur::models {
namespace {

constexpr std::string_view kRemoved = "[key removed]";
constexpr std::size_t kShortestKey = 8;
constexpr std::size_t kTellingStart = 20;  // this much of a key's start is worth removing by itself

// The bytes that spell `letter` as an escape at the start of `text`, or 0.
std::size_t escaped_length(std::string_view text, char letter) {
  if (text.size() >= 2 && text[0] == '\\' && text[1] == letter && std::string_view("\"\\/").contains(letter))
    return 2;
  const std::size_t lead = text.starts_with('%') ? 1 : text.starts_with("\\u00") ? 4 : 0;
  if (lead == 0 || text.size() < lead + 2) return 0;
  unsigned char code = 0;
  const char* end = text.data() + lead + 2;
  const bool whole = std::from_chars(end - 2, end, code, 16).ptr == end;
  return whole && code == static_cast<unsigned char>(letter) ? lead + 2 : 0;
}

// The bytes at the start of `text` that spell the key or a telling part of it, or 0.
std::size_t spelled_length(std::string_view text, std::string_view key) {
  if (text.starts_with(key)) return key.size();
  std::size_t length = 0;
  std::size_t letters = 0;
  for (; letters < key.size() && length < text.size(); ++letters) {
    const std::size_t escaped = escaped_length(text.substr(length), key[letters]);
    if (escaped == 0 && text[length] != key[letters]) break;
    length += std::max<std::size_t>(escaped, 1);
  }
  return letters >= std::min(key.size(), kTellingStart) ? length : 0;
}

bool is_key_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '-' || letter == '_';
}

// The bytes of the key's end that `text` starts with, where a word ends too. None where another word follows.
std::optional<std::size_t> tail_length(std::string_view text, std::string_view key) {
  for (std::size_t length = std::min(text.size(), key.size()) + 1; length-- > 0;) {
    const bool word_ends = length == text.size() || !is_key_letter(text[length]);
    if (word_ends && key.ends_with(text.substr(0, length))) return length;
  }
  return std::nullopt;
}

std::size_t mask_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const std::string_view rest = text.substr(length);
    if (rest.starts_with("…") || rest.starts_with("•") || rest.starts_with("...")) {
      length += 3;
    } else if (rest[0] == '*') {
      ++length;
    } else {
      break;
    }
  }
  return length;
}

// The bytes at the start of `text` that are the key's start, a mask and the key's end, or 0.
// With only one end shown it asks for more, so that prose and Markdown are not taken for a key.
std::size_t masked_length(std::string_view text, std::string_view key) {
  const auto head = static_cast<std::size_t>(std::ranges::mismatch(text, key).in1 - text.begin());
  const std::size_t mask = mask_length(text.substr(head, 400));
  if (mask < 3) return 0;
  const auto tail = tail_length(text.substr(head + mask), key);
  if (!tail) return 0;
  const bool telling = head == 0 ? mask >= 4 && *tail >= 4 : head + *tail >= 6;
  return telling ? head + mask + *tail : 0;
}

}  // namespace

void remove_key(std::string& text, std::string_view key) {
  if (key.size() < kShortestKey) return;
  std::string clean;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter != key[0] && letter != '%' && letter != '\\' && letter != '*' && letter != '\xE2') continue;
    const std::string_view rest = std::string_view(text).substr(at);
    std::size_t length = spelled_length(rest, key);
    if (length == 0 && (at == 0 || !is_key_letter(text[at - 1]) || !is_key_letter(letter)))
      length = masked_length(rest, key);
    if (length == 0) continue;
    clean.append(text, copied, at - copied).append(kRemoved);
    copied = at + length;
    at = copied - 1;
  }
  if (copied > 0) text = clean.append(text, copied);
}

}  // namespace demur::models
