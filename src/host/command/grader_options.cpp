#include "host/command/grader_options.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "run/experiment/typed_grader.hpp"

namespace demur::host {

run::Grader grader_from(const Arguments& arguments, grade::RuleOptions rules, bool has_labels) {
  const std::string name = arguments.get(kGraderOption.name).value_or("rules");
  std::vector<std::string> names = {"rules", "reader"};
  if (has_labels) names.emplace_back("labels");
  if (name == "labels" && !has_labels)
    throw Error{"--grader", "these replies have no labels", "Import them with --columns label=COLUMN."};
  if (!std::ranges::contains(names, name))
    throw Error{"--grader", fmt("there is no grader \"{}\"", shorten(name, 40)), suggest_name(name, names)};
  if (const auto phrases = arguments.get(kPhrasesOption.name))
    rules.refusal_phrases = run::typed_phrases(*phrases);
  if (const auto tolerance = arguments.get(kToleranceOption.name))
    rules.tolerance = run::typed_tolerance(*tolerance, "--tolerance");
  return {.by_reader = name == "reader", .rules = std::move(rules), .by_labels = name == "labels"};
}

}  // namespace demur::host
