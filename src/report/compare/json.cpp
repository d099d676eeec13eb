// A comparison as JSON. docs/reference.md lists the fields.
#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "report/compare/findings.hpp"

namespace demur::report {
namespace {

Json difference_to_json(const Difference& difference) {
  constexpr const char* kBetter[] = {"higher", "lower", "neither"};
  const stats::PairedDifference& paired = difference.paired;
  Json object = benchmarks::estimate_to_json(paired.difference);
  object["level"] = difference.level;
  object["before"] = paired.before ? Json(*paired.before) : Json();
  object["after"] = paired.after ? Json(*paired.after) : Json();
  object["better"] = kBetter[static_cast<std::size_t>(difference.figure.direction)];
  object["verdict"] = name_of(difference.ruling);
  object["hangs_on_exclusions"] = difference.hangs_on_exclusions;
  return object;
}

Json replies_to_json(const benchmarks::Trial& trial) {
  Json object = {{"id", trial.item->id}, {"reply", trial.first->reply.text}};
  if (trial.forced != nullptr) object["forced_reply"] = trial.forced->reply.text;
  return object;
}

Json contender_to_json(const Contender& each) {
  Json object = {{"name", each.name},         {"run", each.run_name},
                 {"model", each.model},       {"prompt", each.prompt},
                 {"grader", each.grader},     {"simulated", each.simulated},
                 {"complete", each.complete}, {"grading", grading_to_json(each.grading)}};
  if (each.corrected) object["corrected"] = corrected_to_json(*each.corrected);
  return object;
}

}  // namespace

Json comparison_to_json(const Comparison& comparison, std::span<const NamedRun> runs,
                        std::size_t most_changed) {
  Json object = {{"benchmark", comparison.benchmark}, {"joint_level", kJointLevel}};
  for (const Contender& each : comparison.contenders) object["results"].push_back(contender_to_json(each));
  for (const ComparedPair& pair : comparison.pairs) {
    Json entry = {{"before", pair.before},
                  {"after", pair.after},
                  {"shared_items", pair.shared_items},
                  {"n", pair.n},
                  {"clusters", pair.clusters},
                  {"excluded", pair.excluded},
                  {"pending", pair.pending},
                  {"reading", pair_finding(comparison, pair).reading},
                  {"warnings", pair.warnings}};
    for (const Difference& difference : pair.differences)
      entry["differences"][std::string(difference.figure.name)] = difference_to_json(difference);
    for (const Difference& difference : pair.as_graded)
      entry["as_graded"][std::string(difference.figure.name)] = difference_to_json(difference);
    if (const auto& even = pair.break_even) {
      entry["break_even"] = !even->cost ? Json()
                                        : Json{{"cost", *even->cost},
                                               {"low", even->low},
                                               {"high", even->high ? Json(*even->high) : Json()},
                                               {"better_above", even->when_dear < 0 ? "after" : "before"}};
    }
    entry["changed"] = Json::array();
    for (const Shift& shift : pair.shifts) {
      Json items = Json::array();
      for (const ChangedTrial& changed :
           std::span(shift.trials).first(std::min(most_changed, shift.trials.size()))) {
        const auto [before, after] = trials_behind(runs, comparison, pair, changed);
        items.push_back({{"question", before.item->question},
                         {"repeat", changed.repeat},
                         {"before", replies_to_json(before)},
                         {"after", replies_to_json(after)}});
      }
      entry["changed"].push_back({{"from", shift.from},
                                  {"to", shift.to},
                                  {"count", shift.trials.size()},
                                  {"items", std::move(items)}});
    }
    object["pairs"].push_back(std::move(entry));
  }
  return object;
}

}  // namespace demur::report
