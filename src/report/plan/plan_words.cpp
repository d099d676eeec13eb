// A plan, for a person and for a script.
#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "report/margins.hpp"
#include "report/plan/plan.hpp"

namespace demur::report {
namespace {

std::string count_text(std::size_t count) { return with_commas(static_cast<std::int64_t>(count)); }

bool is_difference(const Goal& goal) { return goal.kind == Goal::Kind::difference; }

// The smallest recipe of this benchmark that would do.
std::string larger_dataset(const Projection& projection, std::size_t needed) {
  const data::Recipe* best = nullptr;
  for (const data::Recipe& recipe : data::all_recipes()) {
    // One subset of a benchmark measures something else than the whole.
    if (!suits(recipe, *projection.benchmark) || recipe.name.contains('/') || recipe.count < needed ||
        recipe.name == projection.data.name)
      continue;
    if (best == nullptr || recipe.count < best->count) best = &recipe;
  }
  return best == nullptr ? "" : fmt(" The dataset \"{}\" has {}.", best->name, count_text(best->count));
}

std::vector<Yield> other_sizes(const Projection& projection, const Plan& plan) {
  std::vector<std::size_t> sizes = {plan.advised.questions};
  const std::size_t most = projection.data.size > 0 ? projection.data.size : 5000;
  for (const std::size_t size : std::initializer_list<std::size_t>{100, 200, 500, 1000, 2000, 5000, most})
    if (size <= most && !std::ranges::contains(sizes, size)) sizes.push_back(size);
  std::ranges::sort(sizes);
  std::vector<Yield> yields;
  yields.reserve(sizes.size());
  for (const std::size_t size : sizes) yields.push_back(yield_of(projection, plan.goal, size));
  return yields;
}

Json yield_to_json(const Yield& yield, const Goal& goal) {
  Json object = {{"questions", yield.questions}, {"margin", yield.margin}, {"difference", yield.difference}};
  if (is_difference(goal)) object["power"] = yield.power;
  return object;
}

}  // namespace

std::string read_plan(const Projection& projection, const Plan& plan) {
  const benchmarks::Metric headline = benchmarks::headline_of(*projection.benchmark);
  const auto amount = [&](double value) { return format_amount(value, headline.is_rate); };
  const Goal& goal = plan.goal;
  const std::string aim = is_difference(goal)
                              ? fmt("For {:g}% power to find a difference of {} in {}", 100 * goal.power,
                                    amount(goal.amount), headline.title)
                              : fmt("For a margin of ±{} on {}", amount(goal.amount), headline.title);
  if (plan.enough_data) return fmt("{}, ask about {} questions.", aim, count_text(plan.advised.questions));
  std::string need = fmt("{}, you would need {} {} questions.", aim, plan.needed ? "about" : "over",
                         count_text(plan.needed.value_or(kMostPlanned)));
  if (projection.data.size == 0 || projection.data.size > kMostPlanned) return need;
  const std::string most = is_difference(goal)
                               ? fmt("{:.0f}% power, or find a difference of {}",
                                     std::floor(100 * plan.advised.power), amount(plan.advised.difference))
                               : "±" + amount(plan.advised.margin);
  return fmt("{} The dataset is too small: all its {} would give {}.{}", need,
             count_text(projection.data.size), most,
             plan.needed ? larger_dataset(projection, *plan.needed) : "");
}

std::string read_checks(const Projection& projection, const Plan& plan) {
  if (!plan.with_checks) return "";
  return fmt(
      "That takes every grade as right. To allow for the grader’s errors too, ask {} and check {} of each "
      "result’s grades, {}.",
      count_text(plan.with_checks->questions), count_text(plan.with_checks->checks),
      projection.unexplained ? "going by the pilot’s checks" : "if the grader is a middling one");
}

std::string plan_basis(const Projection& projection, const Goal& goal) {
  if (!is_difference(goal))
    return projection.basis + " The margin is a typical run’s 95% interval: about half of runs are wider.";
  const std::string link = goal.correlation == 0
                               ? "Models that find the same questions hard need fewer."
                               : fmt("The two figures are taken to correlate at {:g}.", goal.correlation);
  return fmt(
      "{} Each model gets the same questions, and the test is two-sided at {:.2g}%, as in a comparison. {}",
      projection.basis, 100 * risk_of(goal), link);
}

Finding plan_finding(const Projection& projection, const Plan& plan) {
  Finding finding{.title = fmt("Plan for {} on {}", projection.benchmark->title, projection.data.name),
                  .reading = read_plan(projection, plan),
                  .basis = plan_basis(projection, plan.goal),
                  .simulated = projection.simulated,
                  .warnings = projection.warnings};
  if (plan.usage && plan.usage->high.requests > 0) {
    finding.reading +=
        fmt(" For {} questions, expect {}.", count_text(plan.advised.questions), describe(*plan.usage));
  }
  if (plan.with_checks) finding.reading += " " + read_checks(projection, plan);
  const bool is_rate = benchmarks::headline_of(*projection.benchmark).is_rate;
  benchmarks::FigureTable table{
      "What each size gives",
      {{"Questions", "Margin", fmt("Difference found with {:g}% power", 100 * plan.goal.power)}}};
  for (const Yield& yield : other_sizes(projection, plan)) {
    table.rows.push_back({count_text(yield.questions), "±" + format_amount(yield.margin, is_rate),
                          format_amount(yield.difference, is_rate)});
  }
  finding.tables.push_back(std::move(table));
  return finding;
}

Json plan_to_json(const Projection& projection, const Plan& plan) {
  const Goal& goal = plan.goal;
  Json object = {{"benchmark", projection.benchmark->name},
                 {"metric", benchmarks::headline_of(*projection.benchmark).name}};
  object["goal"][is_difference(goal) ? "difference" : "margin"] = goal.amount;
  object["goal"]["power"] = goal.power;
  object["goal"]["correlation"] = goal.correlation;
  object["goal"]["risk"] = risk_of(goal);
  object["questions"] = plan.needed ? Json(*plan.needed) : Json();
  object["dataset"]["name"] = projection.data.name;
  object["dataset"]["size"] = projection.data.size > 0 ? Json(projection.data.size) : Json();
  object["enough_data"] = plan.enough_data;
  object["advised"] = yield_to_json(plan.advised, goal);
  if (plan.with_checks) {
    object["with_checks"] = {{"questions", plan.with_checks->questions},
                             {"checks", plan.with_checks->checks},
                             {"measured", projection.unexplained.has_value()}};
  }
  if (plan.usage) {
    object["usage"]["low"] = usage_to_json(plan.usage->low);
    object["usage"]["high"] = usage_to_json(plan.usage->high);
  }
  for (const Yield& yield : other_sizes(projection, plan))
    object["sizes"].push_back(yield_to_json(yield, goal));
  object["simulated"] = projection.simulated;
  object["reading"] = read_plan(projection, plan);
  object["basis"] = plan_basis(projection, goal);
  object["warnings"] = projection.warnings;
  return object;
}

}  // namespace demur::report
