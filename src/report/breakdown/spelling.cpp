#include "report/breakdown/spelling.hpp"

#include <utility>
#include <vector>

#include "base/text.hpp"
#include "grade/text/fold.hpp"

namespace demur::report {
namespace {

bool is_spacing(char32_t code) {
  return code <= ' ' || (code >= 0x2000 && code <= 0x200a) || code == 0xa0 || code == 0x202f ||
         code == 0x3000;
}

bool is_invisible(char32_t code) {
  return std::u32string_view(U"\u00ad\u200b\u200e\u200f\u2060\ufeff").contains(code);
}

std::vector<grade::Character> folded(char32_t code) {
  std::string text;
  append_utf8(text, code);
  return grade::fold(text);
}

// Folding would drop the accent too, so it only confirms the small letter, which Latin, Greek and Cyrillic
// keep at one of three distances from its capital.
char32_t small_letter(char32_t code) {
  if (code < 0x80) return code >= 'A' && code <= 'Z' ? code + 0x20 : code;
  if (code == U'ς') return U'σ';
  const std::vector<grade::Character> capital = folded(code);
  if (capital.empty() || !capital.front().upper) return code;
  for (const char32_t distance : {0x01U, 0x20U, 0x50U}) {
    const std::vector<grade::Character> small = folded(code + distance);
    if (!small.empty() && !small.front().upper && small.front().code == capital.front().code)
      return code + distance;
  }
  return code;
}

}  // namespace

std::string spelling_key(std::string_view value) {
  std::u32string codes;
  for (std::size_t offset = 0; offset < value.size();)
    if (const char32_t code = next_code_point(value, offset); !is_invisible(code))
      codes += small_letter(code);
  std::string key;
  bool after_space = false;
  for (std::size_t at = 0; at < codes.size(); ++at) {
    const bool joins_words = (codes[at] == '_' || codes[at] == '-') && at > 0 && at + 1 < codes.size() &&
                             grade::is_letter(codes[at - 1]) && grade::is_letter(codes[at + 1]);
    if (is_spacing(codes[at]) || joins_words) {
      after_space = !key.empty();
      continue;
    }
    if (std::exchange(after_space, false)) key += ' ';
    append_utf8(key, codes[at]);
  }
  return key;
}

}  // namespace demur::report
