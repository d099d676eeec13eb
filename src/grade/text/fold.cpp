#include "grade/text/fold.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"

namespace demur::grade {
namespace {

struct Fold {
  char32_t code;
  std::uint8_t upper;
  char plain[5];
};

#include "grade/text/fold_table.inc"

bool is_within(std::span<const char32_t> edges, char32_t code) {
  return (std::ranges::upper_bound(edges, code) - edges.begin()) % 2 == 1;
}

// Accents, Hebrew and Arabic vowel points, joiners, direction marks and variation selectors.
bool is_dropped(char32_t code) {
  constexpr char32_t kEdges[] = {0xad,  0xae,   0x300,  0x370,  0x591,  0x5be,  0x5c1,  0x5c3,  0x64b,
                                 0x653, 0x200b, 0x2010, 0x2060, 0x2065, 0xfe00, 0xfe10, 0xfeff, 0xff00};
  return is_within(kEdges, code);
}

// After a space, so that "1½" is not "11/2".
std::string_view fraction_in(char32_t code) {
  constexpr std::string_view kReadings[] = {" 1/4", " 1/2", " 3/4", " 1/3", " 2/3"};
  const std::size_t index = std::u32string_view(U"¼½¾⅓⅔").find(code);
  return index < std::size(kReadings) ? kReadings[index] : "";
}

char32_t plain_punctuation(char32_t code) {
  const auto among = [&](std::u32string_view codes) { return codes.contains(code); };
  if (among(U"‘’‛ʼʻʽʾʿ´′")) return '\'';
  if (among(U"“”„«»「」")) return '"';
  if (among(U"‐‑‒–−")) return '-';
  if (among(U"。…।")) return '.';
  if (among(U"、،")) return ',';
  if (among(U"\u00a0\u2009\u202f")) return ' ';
  return code;
}

}  // namespace

std::vector<Character> fold(std::string_view text) {
  std::vector<Character> characters;
  characters.reserve(text.size());
  std::size_t raised_end = 0;
  for (std::size_t next = 0; next < text.size();) {
    const auto offset = static_cast<std::uint32_t>(next);
    if (const char32_t byte = static_cast<unsigned char>(text[next]); byte < 0x80) {
      const bool upper = byte >= 'A' && byte <= 'Z';
      if (byte != kBlank) characters.push_back({upper ? byte + ('a' - 'A') : byte, upper, offset});
      ++next;
      continue;
    }
    const char32_t code = next_code_point(text, next);
    // A footnote mark or a power is not one more digit.
    const bool is_raised = std::u32string_view(U"⁰¹²³⁴⁵⁶⁷⁸⁹").contains(code);
    if (is_raised && offset != raised_end) characters.push_back({'^', false, offset});
    if (is_raised) raised_end = next;
    const auto* entry = std::ranges::lower_bound(kFolds, code, {}, &Fold::code);
    if (entry != std::end(kFolds) && entry->code == code) {
      const std::string_view plain = entry->plain;
      for (std::size_t at = 0; at < plain.size();)
        characters.push_back({next_code_point(plain, at), entry->upper != 0, offset});
    } else if (const std::string_view fraction = fraction_in(code); !fraction.empty()) {
      for (const char sign : fraction) characters.push_back({static_cast<char32_t>(sign), false, offset});
    } else if (!is_dropped(code)) {
      characters.push_back({plain_punctuation(code), false, offset});
    }
  }
  return characters;
}

bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }

bool is_letter(char32_t code) {
  return code < 0x80 ? code >= 'a' && code <= 'z' : !is_within(kSeparatorEdges, code);
}

Script script_of(char32_t code) {
  if (code >= 0x3041 && code <= 0x309f) return Script::hiragana;
  if (code >= 0x30a1 && code <= 0x30ff) return Script::katakana;
  if (code >= 0x3400 && code <= 0x9fff) return Script::han;
  return code >= 0xac00 && code <= 0xd7a3 ? Script::hangul : Script::other;
}

bool is_unspaced(char32_t code) { return code >= 0x80 && is_within(kUnspacedEdges, code); }

}  // namespace demur::grade
