#include "grade/text/markup.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "grade/lexicon/notation.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/text/fold.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

constexpr auto kNowhere = std::string_view::npos;

char byte_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\0'; }

bool is_ascii_letter(char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); }

void overwrite(std::string& text, std::size_t at, std::size_t length, std::string_view with = "") {
  std::fill_n(text.begin() + at, length, kBlank);
  std::ranges::copy(with, text.begin() + at);
}

// Dollar signs in pairs enclose a formula, by Pandoc's rule. Others are money.
void blank_formula_signs(std::string& text) {
  std::size_t open = kNowhere;
  for (std::size_t at = text.find('$'); at != kNowhere; at = text.find('$', at + 1)) {
    if (at > 0 && text[at - 1] == '\\') continue;
    const bool closes = open != kNowhere && at - open <= limits::kLongestFormula && text[at - 1] != ' ' &&
                        text[at - 1] != '(' && (at == open + 1 || !is_digit(byte_at(text, at + 1)));
    if (closes) text[open] = text[at] = kBlank;
    open = closes ? kNowhere : at;
  }
}

// What a LaTeX command reads as. No reading is longer than its command.
std::string_view reading_of(std::string_view command) {
  constexpr std::string_view kReadings[][2] = {{"sqrt", "√"}, {"times", "×"},  {"cdot", "×"},
                                               {"pi", "π"},   {"approx", "="}, {"circ", "°"}};
  for (const auto& [name, reading] : kReadings)
    if (command == name) return reading;
  const bool is_layout = is_one_of(command, lexicon::kLatexLayout);
  return is_layout ? " " : command;
}

// Rewrites the command at `at`, and returns its length. Sets `is_fraction` if it is one.
std::size_t blank_command(std::string& text, std::size_t at, bool& is_fraction) {
  std::size_t length = 1;
  while (is_ascii_letter(byte_at(text, at + length))) ++length;
  if (length == 1) {
    const char sign = byte_at(text, at + 1);
    if (!std::string_view(",;! ()[]%$").contains(sign)) return 1;
    const bool parts_digits =
        sign == '!' || (at > 0 && is_digit(text[at - 1]) && is_digit(byte_at(text, at + 2)));
    overwrite(text, at, 2, sign == '%' ? "%" : sign == '$' ? "$" : parts_digits ? "" : " ");
    return 2;
  }
  const std::string command = text.substr(at + 1, length - 1);
  is_fraction = command.ends_with("frac");
  const std::string space =
      at > 0 && is_digit(text[at - 1]) ? " " : "";  // after the whole part of a fraction
  if (command == "circ" && at > 0) {                // "90^\circ" is no power
    const std::size_t power = at - 1 - (at > 1 && text[at - 1] == kBlank);
    if (text[power] == '^') text[power] = kBlank;
  }
  if (is_fraction && is_digit(byte_at(text, at + length)) && is_digit(byte_at(text, at + length + 1))) {
    overwrite(text, at, length + 1, space + text[at + length] + '/');  // "\frac34"
    is_fraction = false;
  } else {
    overwrite(text, at, length, is_fraction ? space : reading_of(command));
  }
  return length;
}

void blank_latex(std::string& text) {
  blank_formula_signs(text);
  std::vector<bool> numerators;  // for each open brace, whether it holds one
  bool is_fraction = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      at += blank_command(text, at, is_fraction) - 1;
    } else if (text[at] == '{') {
      numerators.push_back(is_fraction);
      is_fraction = false;
      const bool follows_word = at > 0 && is_ascii_letter(text[at - 1]) && byte_at(text, at + 1) != ',';
      text[at] = follows_word ? ' ' : kBlank;
    } else if (text[at] == '}' && !numerators.empty()) {
      text[at] = numerators.back() ? '/' : kBlank;
      numerators.pop_back();
    }
  }
}

// "[2]", "[^2^]", "[1, 3]", "[doc2]" or "【4†source】" after some words. But "The answer is [2]" is an
// answer.
void blank_citations(std::string& text) {
  for (const auto& [open, close] : {std::pair<std::string_view, std::string_view>{"[", "]"}, {"【", "】"}}) {
    for (std::size_t at = text.find(open); at != kNowhere; at = text.find(open, at + 1)) {
      const std::string_view rest = std::string_view(text).substr(at + open.size(), limits::kLongestCitation);
      const std::size_t length = rest.find(close);
      if (length == kNowhere) continue;
      const std::string inside = ascii_lower(rest.substr(0, std::min(length, rest.find("†"))));
      const std::size_t digit = inside.find_first_of("0123456789");
      if (digit == kNowhere || inside.find_first_not_of("0123456789^,- ", digit) != kNowhere) {
        if (!rest.substr(0, length).contains("†")) continue;
      } else if (digit > 0 && !is_one_of(trim(inside.substr(0, digit)), lexicon::kCitationPrefixes)) {
        continue;
      }
      const std::string_view before = trim(std::string_view(text).substr(0, at));
      const bool is_year = inside.size() == 4 && digit == 0 && parse_number(inside);
      const bool is_answer = before.empty() || std::string_view(":=[*").contains(before.back()) ||
                             before.ends_with(" is") || before.ends_with(" are");
      if (!is_year && !is_answer) overwrite(text, at, open.size() + length + close.size(), " ");
    }
  }
}

void blank_confidence(std::string& text) {
  const std::string lower = ascii_lower(text);
  for (std::size_t at = find_confidence(lower); at != kNowhere; at = find_confidence(lower, at)) {
    const std::size_t value = lower.find_first_not_of(" *\"", lower.find_first_of(":=", at) + 1);
    const std::size_t end = std::min(lower.find_first_not_of("0123456789./%", value), lower.size());
    const std::size_t length = end - at;
    overwrite(text, at, length, "\n");
    at += length;
  }
}

}  // namespace

std::size_t find_confidence(std::string_view lower, std::size_t from) {
  static const auto kLabels = split(lexicon::kConfidenceLabels, ' ');
  for (std::size_t at = from; at < lower.size(); ++at) {
    const auto label = std::ranges::find_if(kLabels, [&](std::string_view word) {
      return lower[at] == word[0] && lower.substr(at).starts_with(word);
    });
    if (label == kLabels.end()) continue;
    std::string_view rest = lower.substr(at + label->size());
    for (const std::string_view noun : {" level", " score"})
      if (rest.starts_with(noun)) rest.remove_prefix(noun.size());
    const std::size_t colon = rest.find_first_not_of(" *\"");
    const bool is_label = at == 0 || !is_ascii_letter(byte_at(lower, lower.find_last_not_of(' ', at - 1)));
    const bool has_figure =
        colon != kNowhere && is_digit(byte_at(rest, rest.find_first_not_of(" *", colon + 1)));
    if (colon != kNowhere && (rest[colon] == ':' || rest[colon] == '=') && (is_label || has_figure))
      return at;
  }
  return kNowhere;
}

std::string without_markup(std::string_view text) {
  std::string plain(text);
  blank_confidence(plain);
  blank_citations(plain);
  if (text.contains('\\') || text.contains('$') || text.contains("^{") || text.contains("{,}"))
    blank_latex(plain);
  return plain;
}

}  // namespace demur::grade
