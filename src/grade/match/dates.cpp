#include "grade/match/dates.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "grade/lexicon/thresholds.hpp"

namespace demur::grade {
namespace {

int whole(std::string_view text, int most) {
  if (text.empty() || text.size() > 4) return 0;
  int value = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') return 0;
    value = value * 10 + (digit - '0');
  }
  return value <= most ? value : 0;
}

int month_named(std::string_view word) {
  constexpr std::array<std::string_view, 12> kMonths = {"january",   "february", "march",    "april",
                                                        "may",       "june",     "july",     "august",
                                                        "september", "october",  "november", "december"};
  for (std::size_t index = 0; index < kMonths.size(); ++index) {
    const bool is_short = (word.size() == 3 || word == "sept") && kMonths[index].starts_with(word);
    if (is_short || word == kMonths[index]) return static_cast<int>(index) + 1;
  }
  return 0;
}

int year_of(std::string_view text) { return text.size() >= 3 ? whole(text, 2999) : 0; }

// The text of the token at `at`, if it is in the same clause as the one before.
std::string_view following(Tokens tokens, std::size_t at) {
  return at < tokens.size() && tokens[at].gap <= Gap::comma ? std::string_view(tokens[at].text) : "";
}

// "2016-01-05", "5/1/2016" and "5.1.2016". Returns how many tokens it read.
std::size_t read_digits(Tokens tokens, std::size_t at, std::vector<Date>& dates) {
  std::vector<std::string_view> parts;
  const auto joined = [&](std::size_t next) {
    return next < tokens.size() && tokens[next].number &&
           (tokens[next].gap == Gap::hyphen || tokens[next].gap == Gap::slash);
  };
  std::size_t count = 1;
  if (std::ranges::count(tokens[at].text, '.') == 2) {
    parts = split(tokens[at].text, '.');
  } else {
    if (!joined(at + 1)) return 0;
    count = joined(at + 2) ? 3 : 2;
    for (const Token& token : tokens.subspan(at, count)) parts.emplace_back(token.text);
  }
  const std::size_t before = dates.size();
  const auto add = [&](std::string_view year, std::string_view month, std::string_view day) {
    const Date date{year_of(year), whole(month, 12), whole(day, 31), {at, at + count}};
    if (date.year && date.month && (date.day || day.empty())) dates.push_back(date);
  };
  if (parts.size() == 2) {
    add(parts[0], parts[1], "");
    add(parts[1], parts[0], "");
  } else {
    add(parts[0], parts[1], parts[2]);
    add(parts[2], parts[1], parts[0]);
    add(parts[2], parts[0], parts[1]);
  }
  return dates.size() > before ? count : 0;
}

// "the 5th of January, 2016", "Jan. 5 2016", "2016, January 5" and their parts.
std::size_t read_words(Tokens tokens, std::size_t at, std::vector<Date>& dates) {
  Date date;
  std::size_t end = at;
  for (std::size_t next = at; next < tokens.size(); ++next) {
    const std::string_view word = next == at ? tokens[at].text : following(tokens, next);
    if (next > at && next < end + 2 && (word == "of" || word == "the" || (date.month && word == "in")))
      continue;
    // After a month, digits beyond the year's four are footnote marks that lost their superscript.
    const int year = year_of(date.month ? word.substr(0, 4) : word);
    const bool has_room =
        date.month || month_named(following(tokens, next + 1)) || following(tokens, next + 1) == "of";
    if (!date.month && month_named(word))
      date.month = month_named(word);
    else if (!date.day && whole(word, 31) && has_room && !(date.year && year_of(tokens[next - 1].text)))
      date.day = whole(word, 31);
    else if (!date.year && year)
      date.year = year;
    else
      break;
    end = next + 1;
  }
  const bool is_verb =
      end == at + 1 && date.month && tokens[at].shape == Shape::lower && tokens.size() > 1;  // "may"
  if ((!date.month && (!date.year || date.day)) || is_verb) return 0;
  date.range = {at, end};
  dates.push_back(date);
  return end - at;
}

}  // namespace

bool is_year(const Token& token) {
  return token.text.size() == 4 && token.end - token.begin == 4 && token.before != '$' &&
         whole(token.text, limits::kLatestYear) >= limits::kEarliestYear;
}

std::vector<Date> find_dates(Tokens tokens) {
  std::vector<Date> dates;
  for (std::size_t at = 0; at < tokens.size();) {
    std::size_t count = tokens[at].number ? read_digits(tokens, at, dates) : 0;
    if (count == 0) count = read_words(tokens, at, dates);
    at += std::max<std::size_t>(count, 1);
  }
  return dates;
}

}  // namespace demur::grade
