#include "data/invented/invention.hpp"

#include <algorithm>

#include "base/result.hpp"
#include "base/text.hpp"

namespace demur::data {
namespace {

constexpr std::string_view kStems[] = {
    "Bralle", "Brisso",  "Caldre", "Corva",  "Dremme", "Dova",   "Fenna",  "Friska", "Galdi", "Grevi",
    "Halvi",  "Hesko",   "Jorra",  "Jessa",  "Kelvo",  "Krenna", "Lorri",  "Lunde",  "Marve", "Mirro",
    "Nelka",  "Norvi",   "Pelli",  "Prenna", "Quarre", "Quille", "Rhova",  "Ruske",  "Selvi", "Skarra",
    "Tarve",  "Threlle", "Torri",  "Trusca", "Valke",  "Vessa",  "Wendri", "Wyste",  "Yarro", "Zelle"};
constexpr std::string_view kEndings[] = {"wick",  "mont",  "holm", "stead", "gate", "mere", "thorn", "dale",
                                         "combe", "firth", "bury", "ford",  "vane", "shaw", "croft", "ness"};
constexpr std::string_view kGivenNames[] = {"Agnes", "Anton",  "Beatrix", "Caspar", "Dalia",  "Edmund",
                                            "Elif",  "Farid",  "Greta",   "Hugo",   "Imogen", "Ines",
                                            "Jonas", "Keiko",  "Lionel",  "Marta",  "Nadia",  "Oskar",
                                            "Priya", "Rafael", "Signe",   "Tomas",  "Vera",   "Yusuf"};
constexpr std::string_view kSurnameEndings[] = {"nder", "lsen", "rdine", "mann",
                                                "tti",  "nski", "quist", "dez"};

// A range too narrow for a family is a mistake in a domain, and must not hang the page.
void count_try(int& tries) {
  if (++tries > 10000) throw Error{"the evidence cases", "a range has too few distinct values", "Widen it."};
}

bool take(Inventor& inventor, const std::string& text) {
  const auto overlaps = [&](const std::string& old) { return old.contains(text) || text.contains(old); };
  if (std::ranges::any_of(inventor.taken, overlaps)) return false;
  inventor.taken.push_back(text);
  return true;
}

// A stem serves once, so only names that are meant to look alike do.
std::string_view fresh_stem(Inventor& inventor) {
  for (int tries = 0;; count_try(tries)) {
    const std::string_view stem = pick(kStems, inventor.random);
    if (take(inventor, std::string(stem))) return stem;
  }
}

// Two quantities differ by a twelfth or more, so that neither reads as the other rounded.
bool is_distinct(const Inventor& inventor, std::string_view units, unsigned number) {
  return std::ranges::none_of(inventor.quantities, [&](const auto& old) {
    const auto [smaller, larger] = std::minmax(old.second, number);
    return old.first == units && (larger - smaller) * 12 < larger;
  });
}

unsigned fresh_number(Inventor& inventor, const ValueRange& range) {
  for (int tries = 0;; count_try(tries)) {
    const unsigned number =
        range.low + static_cast<unsigned>(inventor.random.below(range.high - range.low + 1));
    const bool is_quantity = range.kind == ValueRange::Kind::quantity;
    if (is_quantity && number >= 16 && number <= 20) continue;  // every year of a century contains it
    if (is_quantity && !is_distinct(inventor, range.words, number)) continue;
    if (!take(inventor, std::to_string(number))) continue;
    if (is_quantity) inventor.quantities.emplace_back(range.words, number);
    return number;
  }
}

}  // namespace

std::string Inventor::name() { return similar_names(1).front(); }

std::vector<std::string> Inventor::similar_names(std::size_t count) {
  const std::string_view stem = fresh_stem(*this);
  std::array endings = std::to_array(kEndings);
  shuffle(endings, random);
  std::vector<std::string> names;
  names.reserve(count);
  for (const std::string_view ending : std::span(endings).first(count))
    names.push_back(fmt("{}{}", stem, ending));
  return names;
}

std::vector<std::string> Inventor::value(const ValueRange& range) {
  switch (range.kind) {
    case ValueRange::Kind::year: {
      const std::string year = std::to_string(fresh_number(*this, range));
      return {year, "in " + year};
    }
    case ValueRange::Kind::quantity: {
      const unsigned number = fresh_number(*this, range);
      std::vector<std::string> forms;
      for (const std::string_view unit : split(range.words, '|')) {
        forms.push_back(fmt("{} {}", number, unit));
        if (unit.size() <= 2) forms.push_back(fmt("{}{}", number, unit));
      }
      forms.push_back(std::to_string(number));
      return forms;
    }
    case ValueRange::Kind::person: {
      std::string surname(fresh_stem(*this));
      surname += pick(kSurnameEndings, random);
      return {fmt("{} {}", pick(kGivenNames, random), surname), surname};
    }
    case ValueRange::Kind::town: {
      const std::string town = name();
      return {town, "in " + town, "the town of " + town, "the port of " + town};
    }
    case ValueRange::Kind::choice: break;
  }
  const std::vector<std::string_view> choices = split(range.words, '|');
  for (int tries = 0;; count_try(tries)) {
    if (const std::string choice(pick(choices, random)); take(*this, choice)) return {choice};
  }
}

}  // namespace demur::data
