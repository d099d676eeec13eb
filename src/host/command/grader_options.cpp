#include "host/command/grader_options.hpp"

#include "base/text.hpp"
#include "run/experiment/typed_grader.hpp"

namespace demur::host {

run::Grader grader_from(const Arguments& arguments, grade::RuleOptions rules) {
  const std::string name = arguments.get(kGraderOption.name).value_or("rules");
  if (const std::string names[] = {"rules", "reader"}; name != names[0] && name != names[1])
    throw Error{"--grader", fmt("there is no grader \"{}\"", shorten(name, 40)), suggest_name(name, names)};
  if (const auto phrases = arguments.get(kPhrasesOption.name))
    rules.refusal_phrases = run::typed_phrases(*phrases);
  if (const auto tolerance = arguments.get(kToleranceOption.name))
    rules.tolerance = run::typed_tolerance(*tolerance, "--tolerance");
  return {.by_reader = name == "reader", .rules = std::move(rules)};
}

}  // namespace demur::host
