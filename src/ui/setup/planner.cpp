#include "ui/setup/planner.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/margins.hpp"
#include "run/schedule/interim_analysis.hpp"
#include "ui/runs/shown_run.hpp"
#include "ui/setup/forecast.hpp"
#include "ui/setup/typed.hpp"

namespace demur::ui {
namespace {

// The bounds and the result are as stored; a rate is typed in percent.
double typed_figure(std::string_view typed, const std::string& place, bool is_rate, double usual,
                    double least, double most) {
  if (trim(typed).empty()) return usual;
  const double value = parse_number(trim(typed)).value_or(-1000) / (is_rate ? 100 : 1);
  if (value < least || value > most) {
    throw Error{place,
                fmt("this is not a number from {} to {}", as_typed(least, is_rate), as_typed(most, is_rate)),
                fmt("Type one, such as {}.", as_typed(usual, is_rate))};
  }
  return value;
}

const benchmarks::DataShape& shape_of_recipe(const data::Recipe& recipe) {
  static std::map<std::string, benchmarks::DataShape> known;
  const auto [entry, is_new] = known.try_emplace(recipe.name);
  if (is_new) entry->second = benchmarks::shape_of(recipe);
  return entry->second;
}

report::Projection assumed_in(Planner& planner, const Form& form) {
  benchmarks::Assumptions assumed;
  for (const benchmarks::Assumption& each : report::assumptions_of(benchmark_of(form)))
    assumed[each.name] = typed_figure(typed_in(planner, form, each.name), std::string(each.title),
                                      each.is_rate, each.usual, each.least(), each.most());
  const data::Recipe* recipe = data::find_recipe(form.dataset);
  return or_throw(report::assumed_projection(
      benchmark_of(form),
      recipe
          ? shape_of_recipe(*recipe)
          : benchmarks::shape_of(benchmark_of(form), form.file_name, form.file_items, form.file_items.size()),
      offers_quick_mode(form) && form.even_subsets, assumed));
}

report::Goal goal_in(Planner& planner, const Form& form) {
  report::Goal goal{.results = form.models.size() * form.prompts.size()};
  const bool is_margin = planner.goal == "margin";
  goal.amount = typed_margin(typed_in(planner, form, planner.goal), is_margin ? "Margin" : "Difference",
                             benchmark_of(form));
  if (is_margin) return goal;
  goal.kind = report::Goal::Kind::difference;
  goal.power = typed_figure(typed_in(planner, form, "power"), "Power", true, goal.power, 0.5, 0.999);
  return goal;
}

std::string expectation_of(const report::Projection& projection, const Form& form, std::string_view source) {
  const benchmarks::Metric headline = benchmarks::headline_of(*projection.benchmark);
  std::size_t size = projection.data.size > 0 ? projection.data.size : SIZE_MAX;
  if (form.size == "other" || form.size == "until")
    size = std::min<std::size_t>(size, typed_count(form.other_size, "").value_or(kLargestTyped));
  else if (form.size != "all")
    size = std::min<std::size_t>(size, typed_whole(form.size, "", 1));

  if (form.size == "until") {
    const report::Plan plan =
        report::make_plan(projection, {.amount = typed_margin(form.until, "", *projection.benchmark)});
    if (plan.needed.value_or(SIZE_MAX) <= size) {
      const std::size_t stop = std::min(size, run::next_interim_analysis(*plan.needed - 1));
      return fmt("Expect it to stop near {}, {}.", counted(static_cast<std::int64_t>(stop), "question"),
                 source);
    }
  }
  if (size > report::kMostPlanned || size < 20 || (form.size == "other" && trim(form.other_size).empty()))
    return {};
  const double precision = headline.is_rate ? 1000 : 100;
  const double margin =
      std::max(1.0, std::round(report::yield_of(projection, {}, size).margin * precision)) / precision;
  return fmt("Expect {}about ±{} on {}, {}.", form.size == "until" ? "the questions to run out at " : "",
             report::format_amount(margin, headline.is_rate), headline.title, source);
}

}  // namespace

std::string& typed_in(Planner& planner, const Form& form, std::string_view name) {
  return planner.typed[fmt("{}/{}", form.benchmark, name)];
}

std::string as_typed(double value, bool is_rate) { return fmt("{:g}", is_rate ? 100 * value : value); }

double typed_margin(std::string_view typed, const std::string& place,
                    const benchmarks::Benchmark& benchmark) {
  return typed_figure(typed, place, benchmarks::headline_of(benchmark).is_rate,
                      report::usual_margin(benchmark), 0.005, 0.5);
}

bool can_be_pilot(const ShownRun* shown, const Form& form) {
  return shown != nullptr && shown->activity == Activity::idle && shown->report.benchmark == form.benchmark &&
         shown->run.experiment.dataset == (form.dataset == kOwnFile ? form.file_name : form.dataset);
}

void refresh_planner(Planner& planner, const Form& form, const ShownRun* shown) {
  const bool from_pilot = planner.use_pilot && can_be_pilot(shown, form);
  std::string inputs = fmt("{}|{}|{}|{}|{}|{}|{}|{}|{}|{}|{}", form.benchmark, form.dataset, form.file_name,
                           form.file_items.size(), form.size, form.other_size, form.until, form.even_subsets,
                           form.models.size() * form.prompts.size(), planner.open, planner.goal);
  for (const auto& [name, typed] : planner.typed)
    if (!typed.empty()) inputs += fmt("|{}={}", name, typed);
  if (from_pilot) inputs += fmt("|{} {}", shown->serial, shown->edition);
  if (inputs == planner.inputs) return;
  planner.inputs = std::move(inputs);

  planner.projection =
      from_pilot ? report::pilot_projection(shown->run) : caught([&] { return assumed_in(planner, form); });
  const bool has_assumptions = std::ranges::any_of(
      report::assumptions_of(benchmark_of(form)),
      [&](const benchmarks::Assumption& each) { return !typed_in(planner, form, each.name).empty(); });
  const std::string_view source = from_pilot        ? "going by the run above"
                                  : has_assumptions ? "on your assumptions"
                                                    : "for a middling model";
  planner.expectation.clear();
  if (planner.projection)
    planner.expectation =
        caught([&] { return expectation_of(*planner.projection, form, source); }).value_or("");
  if (!planner.open) return;
  planner.plan = planner.projection.and_then([&](const report::Projection& projection) {
    return caught([&] { return report::make_plan(projection, goal_in(planner, form)); });
  });
  if (!planner.plan) return;
  planner.reading = report::read_plan(*planner.projection, *planner.plan);
  planner.basis = trim(fmt("{} {}", report::read_checks(*planner.projection, *planner.plan),
                           report::plan_basis(*planner.projection, planner.plan->goal)));
}

std::string planned_cost(const Planner& planner, const Form& form) {
  const auto experiment = experiment_of(form);
  if (!experiment || servers_of(*experiment).empty()) return {};
  const data::Recipe* recipe = data::find_recipe(form.dataset);
  const run::UsageRange usage = report::usage_for(*experiment, planner.plan->advised.questions,
                                                  recipe ? examples_of(*recipe) : form.file_items);
  return fmt("For this form’s run: {}.", describe(usage));
}

}  // namespace demur::ui
