#include "grade/match/match.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grade/lexicon/english.hpp"
#include "grade/lexicon/names.hpp"
#include "grade/lexicon/thresholds.hpp"
#include "grade/match/dates.hpp"
#include "grade/match/names.hpp"
#include "grade/match/phrase.hpp"
#include "grade/match/quantities.hpp"
#include "grade/match/spelling.hpp"
#include "grade/text/fold.hpp"
#include "grade/text/numbers.hpp"
#include "grade/text/words.hpp"

namespace demur::grade {
namespace {

using Ranges = std::vector<Range>;

bool is_label(const Token& token) { return is_one_of(token.text, lexicon::kNumberedParts); }

Ranges find_dated(const std::vector<Date>& wanted, Tokens reply, const Question& question) {
  const auto dates = find_dates(reply);
  const auto is_given = [&](int year) {
    return std::ranges::any_of(question.tokens,
                               [&](const Token& token) { return token.text == std::to_string(year); });
  };
  Ranges found;
  for (const Date& key : wanted) {
    // A reply may leave out a part that was not asked for, unless it gives that part otherwise elsewhere.
    const bool gives_month =
        std::ranges::any_of(dates, [&](const Date& date) { return date.month && date.year == key.year; });
    const std::size_t before = found.size();
    for (const Date& said : dates) {
      const auto agrees = [](int a, int b, bool needed) { return a == 0 || a == b || (b == 0 && !needed); };
      const bool needs_year =
          !said.month || !(is_given(key.year) || (question.month && !mentions(question.tokens, "year date")));
      if (agrees(key.year, said.year, needs_year) &&
          agrees(key.month, said.month, question.month || gives_month || !key.year || is_given(key.year)) &&
          agrees(key.day, said.day, question.day))
        found.push_back(said.range);
    }
    if (found.size() == before) return {};
  }
  return wanted.size() == 1 ? found
                            : Ranges{{found.front().begin, std::max(found.front().end, found.back().end)}};
}

// Every number of the key that is news, each in its unit.
Ranges find_numbers(Tokens form, Tokens reply, const Question& question) {
  Ranges found;
  std::size_t from = 0;
  std::size_t count = 0;
  for (std::size_t at = 0; at < form.size(); ++at) {
    if (!form[at].number || (question.has(form[at]) && at > 0)) continue;
    const auto unit = unit_after(form, at);
    const auto is_it = [&](std::size_t said) {
      // "1903-04" ends in 1904.
      const bool ends_span = count > 0 && reply[said].gap == Gap::hyphen && reply[said].number &&
                             form[at].text.size() == 4 &&
                             plain_number(form[at].text.substr(2)) == reply[said].text;
      const auto other = unit_after(reply, said);
      const bool is_mislabelled = at > 0 && said > 0 && is_label(form[at - 1]) && is_label(reply[said - 1]) &&
                                  form[at - 1].text[0] != reply[said - 1].text[0];
      return (ends_span || same_word(form[at], reply[said], question)) && !is_mislabelled &&
             (unit.empty() || other.empty() || unit == other) &&
             (count > 0 || std::ranges::count_if(form, &Token::number) > 1 ||
              !is_part_of_more(form.subspan(at, 1), reply, {said, said + 1}, question));
    };
    Ranges places;
    for (std::size_t said = from; said < reply.size(); ++said)
      if (is_it(said)) places.push_back({said, said + 1});
    if (places.empty()) return {};
    from = places.front().end;
    found = count++ == 0 ? places : Ranges{{found.front().begin, from}};
  }
  return found;
}

// At least half of a description's words, and no other word put in the place of one that is missing.
Ranges find_description(Tokens form, Tokens reply, const Question& question) {
  std::vector<const Token*> key;
  for (const Token& token : form)
    if (is_content(token) && !is_particle(token)) key.push_back(&token);
  const auto is_said = [&](const Token* word) {
    return std::ranges::any_of(reply, [&](const Token& said) { return same_word(*word, said, question); });
  };
  std::vector<bool> said(key.size());
  std::size_t wanted = 0;
  std::size_t found = 0;
  for (std::size_t index = 0; index < key.size(); ++index) {
    said[index] = is_said(key[index]);
    if (question.has(*key[index])) continue;
    if (!said[index] && is_one_of(key[index]->text, lexicon::kNegationsInDescription)) return {};
    ++wanted;
    found += said[index];
  }
  if (found == 0 || 2 * found < wanted) return {};

  Ranges places;
  bool is_swapped = false;
  for (std::size_t at = 0; at < reply.size(); ++at) {
    for (std::size_t index = 0; index < key.size(); ++index) {
      if (!said[index] || !same_word(*key[index], reply[at], question)) continue;
      const auto swaps = [&](std::size_t word, std::size_t beside) {
        return !said[word] && !question.has(*key[word]) && question.is_news(reply[beside]);
      };
      is_swapped |= index > 0 && runs_on(reply, at) && swaps(index - 1, at - 1);
      is_swapped |= index + 1 < key.size() && runs_on(reply, at + 1) && swaps(index + 1, at + 1);
      if (!question.has(*key[index]) && !question.has(reply[at])) places.push_back({at, at + 1});
    }
  }
  const auto is_foreign = [&](const Token& token) {
    return question.is_news(token) &&
           std::ranges::none_of(key, [&](const Token* word) { return same_word(*word, token, question); });
  };
  // Half is enough in a short reply that says nothing else, and in a long one that has the phrase's head, its
  // last word.
  const bool has_head = said.back() || question.has(*key.back());
  if (2 * found == wanted &&
      (reply.size() <= limits::kShortReply ? std::ranges::any_of(reply, is_foreign) : !has_head))
    return {};
  const bool is_paraphrase = reply.size() > limits::kShortReply && 3 * found >= 2 * wanted;
  return is_swapped && !is_paraphrase ? Ranges{} : places;
}

// One name, quantity or description.
Ranges find_part(Tokens part, Tokens reply, const Question& question) {
  if (auto found = find_phrase(part, reply, question); !found.empty()) return found;
  const auto news = [&](const auto& test) {
    return std::ranges::count_if(part,
                                 [&](const Token& token) { return question.is_news(token) && test(token); });
  };
  const auto numbers = news([](const Token& token) { return token.number; });
  const auto names = news([](const Token& token) { return !token.number && is_capitalised(token); });
  const auto others = news([](const Token& token) { return !token.number && !is_capitalised(token); });
  const Token& head = *std::ranges::find_if(part.first(part.size() - 1), is_content);
  if (numbers > 0 || head.number) {
    auto found = find_numbers(part, reply, question);
    const auto labels = news(is_label);
    const bool is_count = head.number && !head.ordinal && !head.spelled &&
                          (names == 0 || (part.size() == 2 && !unit_after(part, 0).empty()));
    if (found.empty() || question.quantity || question.time || is_count || names + others == labels)
      return found;
    if (names == 0 && others <= 1) return found;
  }
  if (names == 0 ||
      (names == 1 && others > 0 && is_capitalised(part.front()) && question.is_news(part.front())))
    return find_description(part, reply, question);
  // Lower-case words around a name only describe it: "the drama series Gunsmoke".
  const auto is_named = [](const Token& token) {
    return is_capitalised(token) &&
           (is_content(token) || token.gap != Gap::sentence || token.text.size() == 1);
  };
  const auto first = std::ranges::find_if(part, is_named);
  if (first == part.end()) return {};
  auto last = part.end();
  while (!is_named(*(last - 1)) && !(last - 1)->number) --last;
  const Tokens name(first, last);
  const bool is_sentence = std::ranges::any_of(name, [](const Token& token) {
    return !is_capitalised(token) && is_one_of(token.text, lexicon::kCopulas);
  });
  if (is_sentence || others > 2) {
    const auto is_lacking = [&](const Token& token) {
      return is_capitalised(token) && question.is_news(token) && token.gap != Gap::sentence &&
             find_phrase({&token, 1}, reply, question).empty();
    };
    if (std::ranges::none_of(name, is_lacking))
      if (auto found = find_description(part, reply, question); !found.empty()) return found;
  }
  if (name.size() < part.size() &&
      std::ranges::any_of(name, [&](const Token& token) { return question.is_news(token); }))
    if (auto found = find_phrase(name, reply, question); !found.empty()) return found;
  return find_name(name, reply, question);
}

std::vector<Tokens> parts_of(Tokens form) {
  std::vector<Tokens> parts;
  std::size_t begin = 0;
  for (std::size_t at = 0; at <= form.size(); ++at) {
    const bool is_and = at < form.size() && form[at].text == "and";
    if (at < form.size() && !is_and && (form[at].gap < Gap::comma || is_one_of(form[at].text, "jr sr")))
      continue;
    if (at > begin) parts.push_back(form.subspan(begin, at - begin));
    begin = at + is_and;
  }
  return parts;
}

// "Paris, France" is not "Paris, Texas". But a country may follow in the place of a state.
bool is_placed_elsewhere(Tokens reply, Range place, Tokens region) {
  std::size_t end = place.end;
  if (end == reply.size() || reply[end].gap != Gap::comma || !is_capitalised(reply[end]) ||
      reply[end].bracketed)
    return false;
  ++end;
  while (runs_on(reply, end) && is_capitalised(reply[end])) ++end;
  const Tokens other = slice(reply, {place.end, end});
  const bool is_postal =
      (other[0].text.size() <= 2 || region[0].text.size() <= 2) && other[0].text[0] == region[0].text[0];
  if (is_postal || mentions(other, lexicon::kWiderRegions)) return false;
  return is_country(other) || !is_country(region);
}

}  // namespace

Ranges find_form(Tokens form, Tokens reply, const Question& question) {
  if (auto found = find_phrase(form, reply, question); !found.empty()) return found;
  if (is_everyday_word(form) || is_unspaced(first_letter(form[0]))) return {};
  auto dates = find_dates(form);
  if (dates.size() == 2 && dates[0].range.begin == dates[1].range.begin)
    dates.pop_back();  // the day comes first
  const bool has_month =
      std::ranges::any_of(dates, [](const Date& date) { return date.month && (date.day || date.year); });
  const bool is_date = dates.size() == 1 && dates[0].range.end - dates[0].range.begin == form.size();
  if ((has_month && question.time && !question.several) || (is_date && (has_month || question.time)))
    return find_dated(dates, reply, question);

  const auto parts = parts_of(form);
  if (parts.size() <= 1) return find_part(form, reply, question);
  const bool has_numbers = std::ranges::any_of(form, &Token::number);
  const bool is_list =
      question.several || has_numbers || mentions(form, "and") || (parts.size() > 2 && !question.place);
  Ranges found;
  for (const Tokens part : parts) {
    const bool is_given =
        std::ranges::none_of(part, [&](const Token& token) { return question.is_news(token); });
    if (is_given) continue;
    const auto places = find_part(part, reply, question);
    if (places.empty() && (is_list || found.empty())) return {};
    if (places.empty()) {
      if (question.place)
        std::erase_if(found, [&](Range place) { return is_placed_elsewhere(reply, place, part); });
      return found;
    }
    if (found.empty())
      found = places;
    else if (is_list)
      found = {{std::min(found[0].begin, places[0].begin), std::max(found[0].end, places[0].end)}};
    else
      return found;
  }
  return found;
}

Ranges find_in_range(NumberRange range, Tokens reply, const Question& question) {
  Ranges found;
  for (std::size_t at = 0; at < reply.size(); ++at) {
    const auto value =
        reply[at].number && !question.has(reply[at]) ? parse_number(reply[at].text) : std::nullopt;
    if (value && *value >= range.low && *value <= range.high) found.push_back({at, at + 1});
  }
  return found;
}

}  // namespace demur::grade
