// Text without case, accents or typographic variants.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace demur::grade {

struct Character {
  char32_t code = 0;         // lower case, unaccented; quotes, dashes and digits in their ASCII form
  bool upper = false;        // it was a capital
  std::uint32_t offset = 0;  // of the character it came from, in bytes
};

inline constexpr char32_t kLongDash = U'—';

// Stands where markup was, and reads as nothing.
inline constexpr char kBlank = '\x7f';

// Drops combining accents and invisible characters. Bad bytes read as U+FFFD.
std::vector<Character> fold(std::string_view text);

bool is_digit(char32_t code);
bool is_letter(char32_t code);

// Of a script, such as Chinese or Thai, that puts no space between words.
bool is_unspaced(char32_t code);

enum class Script { other, han, hiragana, katakana, hangul };

Script script_of(char32_t code);

}  // namespace demur::grade
