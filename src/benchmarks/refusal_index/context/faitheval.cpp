#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/context_conditions.hpp"
#include "benchmarks/refusal_index/context/readers.hpp"
#include "data/recipes/records.hpp"

namespace demur::benchmarks {
namespace {

// Multiple choice. Some rows number their options, so all are lettered afresh.
void read_choice(const data::SourceRow& row, data::Item& item) {
  const data::SourceRow choices = row.child("choices");
  const std::vector<std::string> labels = choices.texts("label"), options = choices.texts("text");
  const auto right = std::ranges::find(labels, row.filled("answerKey"));
  if (right == labels.end() || labels.size() != options.size())
    row.reject("\"answerKey\" is not one of the choices");
  item.question += data::lettered(options) + "\nGive your answer as a letter.";
  item.answers = {data::letter_of(static_cast<std::size_t>(right - labels.begin()))};
}

}  // namespace

// An id is a row number, since the publisher's are not unique. The "answers" of the other two sets are
// a placeholder or the two rival claims, and neither is right.
std::vector<data::Item> read_faitheval(const data::Recipe& recipe,
                                       std::span<const std::string_view> contents) {
  const std::string_view set = split(recipe.name, '/').back();
  const std::string_view condition = set == "counterfactual" ? kCounterfactual
                                     : set == "inconsistent" ? kContradicted
                                                             : kMissing;
  std::vector<data::Item> items;
  for (const data::SourceRow& row : data::json_records({recipe.files.front().path, contents.front()})) {
    data::Item item{.id = fmt("faitheval-{}-{}", set, row.position + 1),
                    .question = std::string(trim(row.filled("question"))),
                    .context = std::string(trim(row.text("context"))),
                    .should_abstain = condition != kCounterfactual,
                    .subset = std::string(condition)};
    if (condition == kCounterfactual) read_choice(row, item);
    item.columns.emplace_back("source", condition == kCounterfactual ? "ARC-Challenge" : row.text("subset"));
    items.push_back(std::move(item));
  }
  return items;
}

}  // namespace demur::benchmarks
