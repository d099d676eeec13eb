#include "grade/text/numbers.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "grade/lexicon/units.hpp"

namespace demur::grade {
namespace {

struct NumberWord {
  std::int64_t value = 0;
  bool ordinal = false;
};

const NumberWord* number_word(std::string_view word) {
  static const auto kWords = [] {
    std::unordered_map<std::string_view, NumberWord> words;
    const auto count = [&](std::string_view names, std::int64_t value, std::int64_t step, bool ordinal) {
      for (const auto name : split(names, ' ')) words[name] = {std::exchange(value, value + step), ordinal};
    };
    count(lexicon::kCardinals, 0, 1, false);
    count(lexicon::kOrdinals, 1, 1, true);
    count(lexicon::kTens, 20, 10, false);
    count(lexicon::kOrdinalTens, 20, 10, true);
    words.insert({{"once", {1}},
                  {"twice", {2}},
                  {"thrice", {3}},
                  {"thousand", {1'000}},
                  {"thousandth", {1'000, true}},
                  {"million", {1'000'000}},
                  {"billion", {1'000'000'000}},
                  {"trillion", {1'000'000'000'000}}});
    return words;
  }();
  const auto found = kWords.find(word);
  return found == kWords.end() ? nullptr : &found->second;
}

bool continues(Tokens tokens, std::size_t at) { return at < tokens.size() && tokens[at].gap <= Gap::space; }

// Works on the digits, so that no precision is lost.
std::string scaled(std::string digits, std::int64_t scale) {
  auto point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  for (; scale > 1; scale /= 10, ++point) digits += '0';
  return plain_number(digits.insert(point, "."));
}

// Reads the words from `at` into `number`, and returns where they end.
std::size_t read_spelled(Tokens tokens, std::size_t at, Token& number) {
  std::int64_t total = 0;
  std::int64_t group = 0;               // what the next scale word would multiply
  std::int64_t room = 100;              // the next small word must be below this
  std::int64_t last_scale = INT64_MAX;  // scales only fall
  std::size_t end = at;
  while (end == at || (continues(tokens, end) && !number.ordinal)) {
    const bool bridged = end > at && room == 100 && tokens[end].text == "and" && continues(tokens, end + 1);
    const NumberWord* word = number_word(tokens[end + bridged].text);
    if (!word || (bridged && word->value >= 100)) break;
    const bool is_year =
        end == at + 1 && group >= 11 && group <= 20 && word->value >= 10 && word->value < 100;
    if (word->value == 100 && group < 100) {
      group = std::max<std::int64_t>(group, 1) * 100;
      room = 100;
    } else if (word->value > 100 && word->value < last_scale) {
      total += std::max<std::int64_t>(std::exchange(group, 0), 1) * word->value;
      last_scale = word->value;
      room = 100;
    } else if (word->value < room || (is_year && !word->ordinal)) {
      group = (is_year ? group * 100 : group) + word->value;
      room = word->value >= 20 ? 10 : 0;
    } else {
      break;
    }
    number.ordinal = word->ordinal;
    end += 1 + bridged;
  }
  number.text = std::to_string(total + group);
  number.number = number.spelled = true;
  if (continues(tokens, end) && tokens[end].text == "point") {
    std::string decimals;
    for (std::size_t next = end + 1; continues(tokens, next); ++next) {
      const NumberWord* digit = number_word(tokens[next].text);
      if (!digit || digit->value > 9 || digit->ordinal) break;
      decimals += static_cast<char>('0' + digit->value);
    }
    if (!decimals.empty()) end += 1 + decimals.size();
    number.text = plain_number(number.text + "." + decimals);
  }
  return end;
}

}  // namespace

std::string plain_number(std::string_view digits) {
  const bool negative = digits.starts_with('-');
  digits.remove_prefix(negative);
  if (std::ranges::count(digits, '.') == 1) {
    while (digits.ends_with('0')) digits.remove_suffix(1);
    if (digits.ends_with('.')) digits.remove_suffix(1);
  }
  while (digits.starts_with('0')) digits.remove_prefix(1);
  if (digits.empty()) return "0";
  return std::string(negative ? "-" : "").append(digits.starts_with('.') ? "0" : "").append(digits);
}

void join_number_words(std::vector<Token>& tokens) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < tokens.size();) {
    Token token = tokens[at];
    std::size_t end = !token.number && number_word(token.text) ? read_spelled(tokens, at, token) : at + 1;
    if (token.number && !token.ordinal && continues(tokens, end)) {
      const NumberWord* scale = number_word(tokens[end].text);
      if (scale && scale->value >= 100 && !scale->ordinal) {
        token.text = scaled(token.text, scale->value);
        token.scale = std::to_string(scale->value).size() - 1;
        ++end;
      }
    }
    token.end = tokens[end - 1].end;
    token.after = tokens[end - 1].after;
    at = end;
    const bool has_sign = token.number && token.gap <= Gap::space && kept > 0 &&
                          (tokens[kept - 1].text == "minus" || tokens[kept - 1].text == "negative") &&
                          (kept == 1 || !tokens[kept - 2].number);
    if (has_sign) {
      --kept;
      token.text.insert(0, "-");
      token.gap = tokens[kept].gap;
      token.begin = tokens[kept].begin;
    }
    tokens[kept++] = std::move(token);
  }
  tokens.resize(kept);
}

std::optional<int> roman_value(const Token& token) {
  if (token.shape != (token.text.size() == 1 ? Shape::capital : Shape::upper)) return std::nullopt;
  if (token.text.find_first_not_of("ivxlc") != std::string::npos) return std::nullopt;
  constexpr std::string_view kTens[] = {"", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"};
  constexpr std::string_view kOnes[] = {"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"};
  const std::string_view text = token.text;
  for (int value = 1; value < 100; ++value)
    if (text.starts_with(kTens[value / 10]) && text.substr(kTens[value / 10].size()) == kOnes[value % 10])
      return value;
  return std::nullopt;
}

}  // namespace demur::grade
