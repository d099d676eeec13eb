// Text as words and numbers, so that spellings of one thing compare equal.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace demur::grade {

// For exact match: no case, accents, punctuation or articles, and numbers as plain digits.
// "The Twenty-First Café." gives "21 cafe". Text that is only an article or only symbols keeps them.
std::string normalize(std::string_view text);

// The strongest break before a token, from none to a full stop.
enum class Gap : std::uint8_t { none, hyphen, dot, space, slash, comma, clause, sentence };

enum class Shape : std::uint8_t { lower, capital, upper };  // "as", "As" or "A", "AS"

struct Token {
  std::string text;  // folded; a number as "-1912.5"; "don't" is "do" and "not"
  Gap gap = Gap::sentence;
  Shape shape = Shape::lower;
  bool number = false;
  bool ordinal = false;     // "3rd", "third"
  bool spelled = false;     // "three"
  bool code = false;        // "H2O", "U+00E9"
  std::uint8_t scale = 0;   // 6 for "3 million"
  std::uint8_t places = 0;  // digits written after the point
  bool bracketed = false;   // inside (...) or [...]
  bool quoted = false;
  bool asks = false;       // a question mark follows
  bool is_result = false;  // it follows "="
  char32_t before = 0;     // the nearest characters that are not spaces, such as "$" and "%"
  char32_t after = 0;
  std::uint32_t begin = 0;  // its bytes in the text
  std::uint32_t end = 0;
};

using Tokens = std::span<const Token>;

// Tokens from `begin` up to, but without, `end`.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;
};

std::vector<Token> tokenize(std::string_view text);

// The words of `text` that `tokens` came from, in quotation marks and cut to fit in a sentence.
std::string quote(std::string_view text, Tokens tokens);

// Splits at every gap of at least `gap`.
std::vector<Range> split_at(Tokens tokens, Gap gap);

// Whether the token at `at` follows the one before with no punctuation that parts them.
inline bool runs_on(Tokens tokens, std::size_t at) {
  return at > 0 && at < tokens.size() && tokens[at].gap <= Gap::space;
}

inline Tokens slice(Tokens tokens, Range range) {
  return tokens.subspan(range.begin, range.end - range.begin);
}

}  // namespace demur::grade
