#include "grade/text/normalize.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/lexicon/english.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/lexicon/units.hpp"
#include "grade/text/fold.hpp"
#include "grade/text/numbers.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

struct Scanner {
  std::string_view text;
  std::vector<Character> characters = fold(text);
  std::vector<Token> tokens;
  std::size_t at = 0;
  Gap gap = Gap::sentence;
  int brackets = 0;
  bool quoted = false;
  bool is_result = false;

  char32_t peek(std::size_t ahead = 0) const {
    return at + ahead < characters.size() ? characters[at + ahead].code : 0;
  }
  char32_t before() const { return at > 0 ? characters[at - 1].code : ' '; }
  std::uint32_t offset() const { return at < characters.size() ? characters[at].offset : text.size(); }

  std::size_t digits_at(std::size_t ahead) const {
    std::size_t count = 0;
    while (is_digit(peek(ahead + count))) ++count;
    return count;
  }

  // Moves past `letters` if they end a word.
  bool take(std::string_view letters) {
    for (std::size_t i = 0; i < letters.size(); ++i)
      if (peek(i) != static_cast<char32_t>(letters[i])) return false;
    if (is_letter(peek(letters.size()))) return false;
    at += letters.size();
    return true;
  }

  // "√(3)", "sqrt(3)" and "root of 3" all read as "√3". `back` is where the spaces before this token start.
  bool follows_root(std::size_t back) const {
    const std::size_t count = tokens.size();
    return (back > 1 && characters[back - 2].code == U'√' && characters[back - 1].code == '(') ||
           (count > 0 && tokens.back().text == "sqrt") ||
           (count > 1 && tokens.back().text == "of" && tokens[count - 2].text == "root");
  }

  Token start() const {
    std::size_t back = at;
    while (back > 0 && characters[back - 1].code == ' ') --back;
    const char32_t last = follows_root(back) ? U'√' : back > 0 ? characters[back - 1].code : ' ';
    return {.gap = gap,
            .bracketed = brackets > 0,
            .quoted = quoted,
            .is_result = is_result,
            .before = last,
            .begin = offset()};
  }

  void finish(Token token) {
    std::size_t spaces = 0;
    while (peek(spaces) == ' ') ++spaces;
    token.after = peek(spaces);
    token.end = offset();
    while (token.end > token.begin && text[token.end - 1] == kBlank) --token.end;
    tokens.push_back(std::move(token));
    gap = Gap::none;
    is_result = false;
  }
};

bool starts_number(const Scanner& in) {
  if (is_digit(in.peek())) return true;
  const bool stands_apart = is_unspaced(in.before()) ||
                            (in.before() < 0x80 && std::string_view(" \n\t(=:*\"$~>^").contains(in.before()));
  if (!stands_apart || !is_digit(in.peek(1))) return false;
  const bool ends_range =
      !in.tokens.empty() && in.tokens.back().number && in.gap <= Gap::space;  // "1990 -1995"
  return in.peek() == '.' || (in.peek() == '-' && !ends_range);
}

// Whether a separator of thousands is next, after a group of `group` digits. India writes 1,00,000.
bool continues_number(const Scanner& in, std::size_t group) {
  if (group == 0 || group > 3) return false;
  const std::size_t next = in.digits_at(1);
  if (in.peek() == ' ')
    return next == 3 &&
           (in.text[in.offset()] != ' ' || in.peek(1) == '0' || (in.peek(4) == ' ' && in.digits_at(5) == 3));
  return in.peek() == ',' && (next == 3 || (next == 2 && in.peek(3) == ',' && in.digits_at(4) == 3));
}

void read_number(Scanner& in) {
  Token token = in.start();
  token.number = true;
  if (in.peek() == '-') token.text += static_cast<char>(in.characters[in.at++].code);
  for (bool whole = true;; ++in.at) {
    const std::size_t group = in.digits_at(0);
    for (std::size_t i = 0; i < group; ++i) token.text += static_cast<char>(in.characters[in.at++].code);
    if (!whole) token.places = std::min<std::size_t>(group, UINT8_MAX);
    if (in.peek() == '.' && is_digit(in.peek(1))) {
      token.text += '.';
      whole = false;
    } else if (!whole || !continues_number(in, group)) {
      break;
    }
  }
  const std::size_t half = in.peek(3) == ' ' ? 4 : 3;
  const bool is_on_the_hour = in.peek() == ':' && in.peek(1) == '0' && in.peek(2) == '0' &&
                              (in.peek(half) == 'a' || in.peek(half) == 'p');
  if (is_on_the_hour) in.at += 3;  // "7:00 pm" is "7 pm"
  token.text = plain_number(token.text);
  token.ordinal = in.take("st") || in.take("nd") || in.take("rd") || in.take("th");
  in.finish(std::move(token));
}

// The length of a code such as "H2O" or "00E9" that starts here, or 0. "5km", "3RD" and "S2E10" are numbers
// with words.
std::size_t code_length(const Scanner& in) {
  std::string outline;  // "H2O" has "a0a"
  std::string letters;
  std::size_t length = 0;
  bool is_upper = true;
  for (; in.peek(length) < 0x80 && (is_digit(in.peek(length)) || is_letter(in.peek(length))); ++length) {
    const Character& character = in.characters[in.at + length];
    const char kind = is_digit(character.code) ? '0' : 'a';
    if (!outline.ends_with(kind)) outline += kind;
    if (kind == 'a') letters += static_cast<char>(character.code);
    is_upper &= kind == '0' || character.upper;
    if (length == limits::kLongestCode) return 0;
  }
  if (outline.size() < 2 || (outline == "a0a0" && letters == "se") ||
      (in.peek(length) == '.' && is_digit(in.peek(length + 1))))
    return 0;
  const bool is_measure = !unit_named(letters).empty() && (letters.size() > 1 || length <= 4);
  if (outline == "0a" && in.peek() != '0' && (is_measure || is_one_of(letters, lexicon::kNumberSuffixes)))
    return 0;
  const bool is_hex = letters.find_first_not_of("abcdef") == std::string::npos;
  return is_upper || is_hex || (outline.size() > 2 && letters.size() <= outline.size()) ? length : 0;
}

// Reads a code, with any "U+" or "0x" before it, as one token. Says whether there was one.
bool read_code(Scanner& in) {
  const bool is_prefixed = (in.peek() == 'u' && in.peek(1) == '+') || (in.peek() == '0' && in.peek(1) == 'x');
  std::size_t length = 0;
  if (is_prefixed)
    while (is_digit(in.peek(2 + length)) || (in.peek(2 + length) >= 'a' && in.peek(2 + length) <= 'f'))
      ++length;
  const std::size_t prefix = length >= 2 ? 2 : 0;
  if (prefix == 0) length = in.gap == Gap::none && !is_unspaced(in.before()) ? 0 : code_length(in);
  if (length == 0) return false;
  Token token = in.start();
  for (in.at += prefix; length > 0; --length) token.text += static_cast<char>(in.characters[in.at++].code);
  token.text = plain_number(token.text);
  token.number = std::ranges::all_of(token.text, is_digit);
  token.code = true;
  token.shape = Shape::upper;
  in.finish(std::move(token));
  return true;
}

// The second word of a contraction, if `word` starts one; "can't" leaves "can" and gives "not".
std::string_view read_contraction(Scanner& in, std::string& word) {
  if (word.size() > limits::kLongestCode) return "";
  if (word.ends_with('n') && in.take("'t")) word += 't';
  if (word.ends_with('t') && is_one_of(word, lexicon::kNegativeContractions)) {
    word = word.starts_with("can") ? "can" : word == "wont" ? "will" : word.substr(0, word.size() - 2);
    return "not";
  }
  if (in.peek() != '\'') return "";
  if (in.take("'s")) return is_one_of(word, lexicon::kTakeContractedIs) ? "is" : "";
  constexpr std::string_view kEndings[][2] = {
      {"'m", "am"}, {"'re", "are"}, {"'ve", "have"}, {"'ll", "will"}, {"'d", "would"}};
  for (const auto& [ending, full] : kEndings)
    if (is_function_word(word) && in.take(ending)) return full;
  return "";
}

// A lost space after a lower-case word, as in "byJohn".
bool starts_glued_word(const Scanner& in, std::size_t first) {
  return in.characters[in.at].upper && in.at > first + 1 && is_letter(in.peek(1)) &&
         !in.characters[in.at + 1].upper;
}

void read_word(Scanner& in) {
  Token token = in.start();
  const std::size_t first = in.at;
  std::size_t capitals = 0;
  std::string_view second;
  while (true) {
    do {
      capitals += in.characters[in.at].upper;
      append_utf8(token.text, in.characters[in.at++].code);
    } while (is_letter(in.peek()) && !is_unspaced(in.peek()) && !is_unspaced(in.before()) &&
             (capitals > 0 || !starts_glued_word(in, first)));
    second = read_contraction(in, token.text);
    if (!second.empty() || in.peek() != '\'' || !is_letter(in.peek(1))) break;
    ++in.at;  // "O'Neill"
  }
  if (capitals > 1 && capitals >= std::min(token.text.size(), in.at - first))
    token.shape = Shape::upper;
  else if (capitals > 0)
    token.shape = Shape::capital;
  if (token.text.size() == 1)  // "C++", "F#"
    for (const std::string_view sign : {"++", "+", "#"})
      if (!is_digit(in.peek(sign.size())) && in.take(sign)) token.text += sign;
  in.finish(std::move(token));
  if (second.empty()) return;
  Token rest = in.tokens.back();
  rest.text = second;
  rest.gap = Gap::space;
  rest.shape = Shape::lower;
  in.tokens.push_back(std::move(rest));
}

bool ends_abbreviation(const Scanner& in) {
  if (in.tokens.empty() || in.gap != Gap::none || in.tokens.back().number) return false;
  const std::string& word = in.tokens.back().text;
  const bool before_pronoun = in.peek(2) == 'i' && (in.peek(3) == ' ' || in.peek(3) == '\'');
  if (before_pronoun) return false;
  if (word.size() == 1) return true;
  return is_one_of(word, lexicon::kAbbreviations) || (word == "no" && is_digit(in.peek(2)));
}

// The dot in "example.org" or "Ph.D."
bool is_inside_word(const Scanner& in) {
  return in.gap == Gap::none && in.peek(1) < 0x80 && is_letter(in.peek(1)) &&
         (!in.characters[in.at + 1].upper || in.peek(2) == '.');
}

Gap read_separator(Scanner& in) {
  switch (in.peek()) {
    case '\n':
      in.brackets = 0;
      in.quoted = false;
      return Gap::sentence;
    case '?':
      if (!in.tokens.empty()) in.tokens.back().asks = true;
      return Gap::sentence;
    case '!': return Gap::sentence;
    case '.': return ends_abbreviation(in) || is_inside_word(in) ? Gap::dot : Gap::sentence;
    case '(':
    case '[': ++in.brackets; return Gap::comma;
    case ')':
    case ']': in.brackets = std::max(in.brackets - 1, 0); return Gap::comma;
    case '"': in.quoted = !in.quoted; return Gap::space;
    case '=':
    case U'≈': in.is_result = true; return Gap::space;
    case ',': return Gap::comma;
    case ':':
      return (is_digit(in.before()) && is_digit(in.peek(1))) || in.peek(1) == '/' ? Gap::dot : Gap::clause;
    case ';':
    case kLongDash: return Gap::clause;
    case '/': return Gap::slash;
    case '-': return in.before() == ' ' && in.peek(1) == ' ' ? Gap::comma : Gap::hyphen;
    default: return Gap::space;
  }
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  Scanner in{text};
  in.tokens.reserve(text.size() / 4 + 1);
  while (in.at < in.characters.size()) {
    if (read_code(in)) continue;
    if (starts_number(in)) {
      read_number(in);
    } else if (is_letter(in.peek())) {
      read_word(in);
    } else if (in.peek() == '&') {
      Token token = in.start();
      token.text = "and";
      token.gap = std::max(token.gap, Gap::hyphen);
      ++in.at;
      in.finish(std::move(token));
      in.gap = Gap::hyphen;
    } else {
      in.gap = std::max(read_separator(in), in.gap);
      ++in.at;
    }
  }
  join_number_words(in.tokens);
  return std::move(in.tokens);
}

std::string normalize(std::string_view text) {
  const auto tokens = tokenize(text);
  if (tokens.empty()) return std::string(trim(text));
  std::vector<std::string> words;
  for (const Token& token : tokens) {
    const bool is_last = &token == &tokens.back();  // "vitamin A"
    const bool is_glued = token.gap == Gap::none && !token.number && !words.empty() && !(&token - 1)->number;
    if (is_glued)
      words.back() += token.text;
    else if (is_last || !is_article(token.text))
      words.push_back(token.text);
  }
  return join(words, " ");
}

std::string quote(std::string_view text, Tokens tokens) {
  if (!tokens.empty()) text = text.substr(tokens.front().begin, tokens.back().end - tokens.front().begin);
  return "“" + replace_all(shorten(trim(text), 80), "\n", " ") + "”";
}

std::vector<Range> split_at(Tokens tokens, Gap gap) {
  std::vector<Range> ranges;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (at == 0 || tokens[at].gap >= gap) ranges.push_back({at, at});
    ++ranges.back().end;
  }
  return ranges;
}

}  // namespace demur::grade
