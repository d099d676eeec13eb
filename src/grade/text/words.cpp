#include "grade/text/words.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "grade/lexicon/english.hpp"
#include "grade/lexicon/names.hpp"
#include "grade/lexicon/units.hpp"

namespace demur::grade {
namespace {

using Synonyms = std::unordered_map<std::string_view, std::string_view>;

// Groups are split by commas, and each word stands for the first of its group.
Synonyms synonyms(std::string_view groups) {
  Synonyms table;
  for (const auto group : split(groups, ',')) {
    const auto words = split(group, ' ');
    for (const auto word : words) table[word] = words.front();
  }
  return table;
}

std::string_view look_up(const Synonyms& table, std::string_view word) {
  const auto found = table.find(word);
  return found == table.end() ? "" : found->second;
}

}  // namespace

Words::Words(std::string_view spaced) {
  for (const auto word : split(spaced, ' ')) set.insert(word);
}

bool is_one_of(std::string_view word, std::string_view spaced) {
  if (word.empty()) return false;
  for (auto at = spaced.find(word); at != std::string_view::npos; at = spaced.find(word, at + 1)) {
    const auto end = at + word.size();
    if ((at == 0 || spaced[at - 1] == ' ') && (end == spaced.size() || spaced[end] == ' ')) return true;
  }
  return false;
}

char32_t first_letter(const Token& token) {
  std::size_t offset = 0;
  return next_code_point(token.text, offset);
}

bool mentions(Tokens tokens, std::string_view spaced) {
  return std::ranges::any_of(tokens, [&](const Token& token) { return is_one_of(token.text, spaced); });
}

bool opens_conclusion(Tokens sentence) {
  return is_one_of(sentence[0].text, lexicon::kConclusionOpeners) ||
         mentions(sentence.first(std::min<std::size_t>(sentence.size(), 2)), lexicon::kConclusionNouns);
}

bool is_country(Tokens tokens) {
  const auto run_together = [](Tokens name) {
    std::string letters;
    for (const Token& token : name)
      if (!is_article(token.text) || token.gap == Gap::dot) letters += token.text;
    return letters;
  };
  static const auto kNames = [&] {
#include "grade/match/countries.inc"
    std::unordered_set<std::string> names = {"usa", "us", "uk", "england", "scotland", "wales", "turkey"};
    for (const auto name : kCountries) names.insert(run_together(tokenize(name)));
    return names;
  }();
  return kNames.contains(run_together(tokens));
}

bool is_article(std::string_view word) { return word == "a" || word == "an" || word == "the"; }

bool is_function_word(std::string_view word) {
  static const Words kWords(lexicon::kFunctionWords);
  return kWords.has(word);
}

bool is_title(std::string_view word) {
  static const Words kWords(lexicon::kTitles);
  return kWords.has(word);
}

std::string_view unit_named(std::string_view word) {
  static const auto kUnits = synonyms(lexicon::kUnitNames);
  return look_up(kUnits, word);
}

std::string_view abbreviated(std::string_view word) {
  static const auto kTable = synonyms(lexicon::kSpellings);
  const auto word_for = look_up(kTable, word);
  return word_for.empty() ? unit_named(word) : word_for;
}

std::string_view stem(const Token& token) {
  std::string_view word = token.text;
  if (token.number) return word;
  const auto drop = [&](std::string_view suffix, std::size_t keep) {
    const bool fits = word.size() >= suffix.size() + keep && word.ends_with(suffix);
    if (fits) word.remove_suffix(suffix.size());
    return fits;
  };
  if (!word.ends_with("ss")) drop("s", 3);
  if (!drop("ing", 3) && !drop("ied", 3) && !drop("ed", 3) && !drop("ie", 3) && !drop("e", 3)) drop("y", 3);
  return word;
}

}  // namespace demur::grade
