// Mending what Python and servers write in place of JSON.
#include <algorithm>
#include <charconv>

#include "base/json.hpp"
#include "base/text.hpp"

namespace demur {
namespace {

// The UTF-16 unit that a "\u" escape at the start of `text` stands for, or 0.
unsigned escaped_unit(std::string_view text) {
  unsigned unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u")) return 0;
  return std::from_chars(&text[2], &text[5] + 1, unit, 16).ptr == &text[5] + 1 ? unit : 0;
}

// Each of these two adds the start of `text` to `mended`, and gives how many bytes it took.
std::size_t mend_in_string(std::string_view text, std::string& mended) {
  if (text.front() == '\\') {
    const unsigned half = escaped_unit(text) & 0xFC00;
    const bool is_pair = half == 0xD800 && (escaped_unit(text.substr(6)) & 0xFC00) == 0xDC00;
    const bool is_alone = !is_pair && (half == 0xD800 || half == 0xDC00);
    const std::size_t taken = is_pair ? 12 : is_alone ? 6 : 2;
    mended += is_alone ? "\uFFFD" : text.substr(0, taken);
    return taken;
  }
  std::size_t taken = 0;
  if (const char32_t letter = next_code_point(text, taken); letter < ' ')
    mended += fmt("\\u{:04x}", static_cast<unsigned>(letter));
  else
    append_utf8(mended, letter);
  return taken;
}

std::size_t mend_outside_string(std::string_view text, std::string& mended) {
  const std::string_view word =
      text.substr(0, std::max<std::size_t>(1, text.find_first_of("\"{}[]:, \t\r\n")));
  const bool is_too_large = word.find_first_not_of("0123456789+-.eE") == std::string_view::npos &&
                            word.find_first_of("eE") != std::string_view::npos && !parse_number(word);
  const bool is_no_number = word == "NaN" || word == "Infinity" || word == "-Infinity" || is_too_large;
  mended += is_no_number ? "null" : word;
  return word.size();
}

}  // namespace

Result<Json> parse_foreign_json(std::string_view text, std::string_view file, std::size_t first_line) {
  if (auto parsed = parse_json(text, file, first_line)) return parsed;
  std::string mended;
  mended.reserve(text.size());
  bool in_string = false;
  for (std::size_t at = 0; at < text.size();) {
    in_string ^= text[at] == '"';
    at += (in_string ? mend_in_string : mend_outside_string)(text.substr(at), mended);
  }
  return parse_json(mended, file, first_line);
}

}  // namespace demur
