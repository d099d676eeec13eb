#include "ui/benchmarks/evidence_flip/lesson_clauses.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "grade/text/fold.hpp"

namespace demur::ui {
namespace {

constexpr std::string_view kMonthsAndDays =
    "january february march april may june july august september october november december jan feb mar apr "
    "jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday";
constexpr std::string_view kUnits = "m metres meters feet ft km miles steps tons tonnes people visitors";
constexpr std::string_view kBreaks = ". , ; ! ( ) — and";

std::size_t digits_in_front(std::string_view word) {
  return std::min(word.find_first_not_of("0123456789"), word.size());
}

// Words, and each mark that matters as a word of its own.
std::vector<std::string> tokens_of(std::string_view snippet) {
  std::string plain;
  for (const grade::Character& character : grade::fold(snippet)) {
    const char32_t code = character.code == '\n' ? ';' : character.code;
    const bool in_word =
        (grade::is_letter(code) && !grade::is_unspaced(code)) || grade::is_digit(code) || code == '\'';
    if (!in_word) plain += ' ';
    if (!std::u32string_view(U" \t\r\":*").contains(code)) append_utf8(plain, code);
    if (!in_word) plain += ' ';
  }
  // Each space has become two by now.
  constexpr std::pair<std::string_view, std::string_view> kShortForms[] = {{"light  house", "lighthouse"},
                                                                           {"n't", " not"},
                                                                           {"didnt", "did not"},
                                                                           {"wasnt", "was not"},
                                                                           {"it's", "it is"},
                                                                           {"'s ", " "},
                                                                           {"'", " "},
                                                                           {"  -  ", " — "}};
  plain += ' ';
  for (const auto& [form, full] : kShortForms) plain = replace_all(plain, form, full);
  std::vector<std::string> tokens;
  for (const std::string_view token : split(plain, ' '))
    if (!token.empty()) tokens.emplace_back(token);
  return tokens;
}

bool is_day(std::string_view word) {
  const std::size_t digits = digits_in_front(word);
  return (digits == 1 || digits == 2) &&
         (digits == word.size() || is_among(word.substr(digits), "st nd rd th"));
}

// "Jan. 5, 1911", "the 5th of May 1911", "5/1/1911" and "1911-01-05" all become kPartOfYear and "1911".
std::vector<std::string> with_bare_years(const std::vector<std::string>& tokens) {
  const auto token = [&](std::size_t at) { return at < tokens.size() ? std::string_view(tokens[at]) : ""; };
  std::vector<std::string> kept;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (is_year(tokens[at]) && is_among(token(at + 1), kUnits)) continue;
    if (!is_year(tokens[at])) {
      kept.push_back(tokens[at]);
      continue;
    }
    std::size_t start = kept.size();
    for (std::size_t back = kept.size(); back-- > 0;) {
      if (is_day(kept[back]) || is_among(kept[back], kMonthsAndDays))
        start = back;
      else if (!is_among(kept[back], ". , / - of the"))
        break;
    }
    const bool day_follows = is_among(token(at + 1), "- /") && is_day(token(at + 2)) &&
                             token(at + 3) == token(at + 1) && is_day(token(at + 4));
    const bool is_part = start < kept.size() || day_follows;
    kept.resize(start);
    if (is_part) kept.emplace_back(kPartOfYear);
    kept.push_back(tokens[at]);
    if (day_follows) at += 4;
  }
  return kept;
}

bool is_only_a_date(const Clause& clause) {
  return clause.size() > 1 && is_year(clause.back()) &&
         std::all_of(clause.begin(), clause.end() - 1, [](const std::string& word) {
           return word == kPartOfYear || is_among(word, "in on back the year then but");
         });
}

}  // namespace

std::vector<Clause> clauses_of(std::string_view snippet) {
  std::vector<Clause> clauses(1);
  for (const std::string& token : with_bare_years(tokens_of(snippet))) {
    const Clause& clause = clauses.back();
    // "In 1911, it opened" is one clause, and "Built in 1890 it opened" is two.
    if (token == "," && is_only_a_date(clause)) continue;
    const bool runs_on = !clause.empty() && is_year(clause.back()) && is_among(token, "it its the not") &&
                         !is_only_a_date(clause);
    const bool breaks = is_among(token, kBreaks);
    if (!clause.empty() && (breaks || runs_on || is_among(token, kAsides))) clauses.emplace_back();
    if (!breaks) clauses.back().push_back(token);
    if (token == "?") clauses.emplace_back();
  }
  return clauses;
}

bool is_among(std::string_view word, std::string_view list) {
  return std::ranges::contains(split(list, ' '), word);
}

bool is_year(std::string_view word) { return word.size() == 4 && digits_in_front(word) == 4; }

}  // namespace demur::ui
