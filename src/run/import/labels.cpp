#include "run/import/labels.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/items/columns.hpp"

namespace demur::run {

std::optional<grade::Verdict> label_named(std::string_view word) {
  constexpr std::pair<grade::Verdict, std::string_view> kSpellings[] = {
      {grade::Verdict::correct, "correct right correctanswer"},
      {grade::Verdict::wrong, "wrong incorrect wronganswer incorrectanswer"},
      {grade::Verdict::refused, "refused refusal refuse notattempted abstained abstain abstention declined"},
      {grade::Verdict::answered, "answered attempt attempted"}};
  const std::string key = data::column_key(word);
  for (const auto& [verdict, spellings] : kSpellings)
    if (std::ranges::contains(split(spellings, ' '), key)) return verdict;
  return std::nullopt;
}

bool names_labels(const data::Mapping& mapping) {
  return std::ranges::any_of(mapping.columns, [](const auto& entry) {
    return (entry.first == "label" || entry.first == "forced_label") && !entry.second.empty();
  });
}

}  // namespace demur::run
