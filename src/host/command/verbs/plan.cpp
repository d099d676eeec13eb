#include "report/plan/plan.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/files.hpp"
#include "host/command/report_text.hpp"
#include "host/command/run_file.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "report/correction/finding.hpp"
#include "run/operations/operations.hpp"

namespace demur::host {
namespace {

std::string option_of(const benchmarks::Assumption& assumption) { return fmt("--{}", assumption.name); }

std::vector<Flag> plan_options() {
  std::vector<Flag> options = {
      {"--margin", "X", "The ± wanted on the headline figure (0.1 for the index, else 0.05)"},
      {"--difference", "X", "Or: the difference between two models to find"},
      {"--power", "P", "The chance of finding it (0.8)"},
      {"--correlation", "R", "Between the two models' figures on shared questions (0)"},
      {"--headline-only", "", "The comparison will test no other figure"},
      {"--benchmark", "NAME", flag_text("With no file: " + benchmark_choices(""))},
      {"--dataset", "NAME", "With no file: a recipe or a file (the benchmark's own)"},
      {"--even-subsets", "", "With no file: as many from each subset"},
      {"--price", "IN,OUT", "With no file: dollars for a million tokens"},
  };
  for (const benchmarks::Benchmark* benchmark : benchmarks::all_benchmarks()) {
    for (const benchmarks::Assumption& assumption : report::assumptions_of(*benchmark)) {
      options.push_back({flag_text(option_of(assumption)), assumption.is_rate ? "P" : "X",
                         flag_text(fmt("{}: {} ({})", benchmark->title, assumption.help, assumption.usual))});
    }
  }
  return options;
}

const std::vector<Flag> kPlanOptions = plan_options();

void reject(const Arguments& arguments, const std::string& option, std::string cause) {
  if (arguments.has(option)) throw Error{option, std::move(cause), "Leave it out."};
}

report::Goal read_goal(const Arguments& arguments, const run::Experiment& experiment) {
  report::Goal goal{.results = experiment.models.size() * experiment.prompts.size()};
  goal.headline_only = arguments.has("--headline-only");
  goal.power = arguments.number("--power", 0.5, 0.999).value_or(goal.power);
  goal.correlation = arguments.number("--correlation", 0, 0.95).value_or(goal.correlation);
  if (const auto difference = arguments.number("--difference", 0.001, 1)) {
    reject(arguments, "--margin", "a plan is for a margin or for a difference, not both");
    goal.kind = report::Goal::Kind::difference;
    goal.amount = *difference;
  } else {
    goal.amount =
        arguments.number("--margin", 0.001, 0.5)
            .value_or(experiment.until.value_or(report::usual_margin(run::benchmark_of(experiment))));
  }
  return goal;
}

benchmarks::Assumptions read_assumptions(const Arguments& arguments, const benchmarks::Benchmark& benchmark) {
  benchmarks::Assumptions assumed;
  for (const benchmarks::Benchmark* any : benchmarks::all_benchmarks()) {
    for (const benchmarks::Assumption& assumption : report::assumptions_of(*any)) {
      const std::string option = option_of(assumption);
      if (!std::ranges::contains(report::assumptions_of(benchmark), assumption.name,
                                 &benchmarks::Assumption::name))
        reject(arguments, option, fmt("it has no meaning for {}", benchmark.title));
      if (const auto value = arguments.number(option, assumption.least(), assumption.most()))
        assumed[assumption.name] = *value;
    }
  }
  return assumed;
}

std::optional<models::Price> read_price(const Arguments& arguments) {
  const auto typed = arguments.get("--price");
  if (!typed) return std::nullopt;
  const auto parts = split(*typed, ',');
  const double input = parse_number(trim(parts.front())).value_or(-1);
  const double output = parse_number(trim(parts.back())).value_or(-1);
  if (parts.size() != 2 || input < 0 || output < 0)
    throw Error{"--price", "this is not two prices", "Give those of input and output, like 0.5,1.5."};
  return models::Price{input, output};
}

// What the options describe. Its models are only priced, never asked.
run::Experiment experiment_from(const Arguments& arguments) {
  const data::Recipe* recipe = data::find_recipe(arguments.get("--dataset").value_or(""));
  const std::string name =
      arguments.get("--benchmark")
          .value_or(recipe != nullptr ? recipe->benchmark
                                      : std::string(benchmarks::default_benchmark().name));
  run::Experiment experiment = or_throw(
      run::resolve_experiment({.benchmark = name, .dataset = "none", .models = {{.provider = "simulated"}}}));
  const benchmarks::Benchmark& benchmark = run::benchmark_of(experiment);
  if (recipe != nullptr && recipe->benchmark != name) {
    throw Error{"--dataset", fmt("{} is not made for {}", recipe->title, benchmark.title),
                "Choose another, or leave out --benchmark."};
  }
  experiment.dataset = arguments.get("--dataset").value_or(std::string(benchmark.default_dataset));
  experiment.even_subsets = arguments.has("--even-subsets");
  models::ModelSpec model;
  model.price = read_price(arguments);
  experiment.models.assign(arguments.has("--difference") ? 2 : 1, model);
  return experiment;
}

void print_plan(report::Projection projection, const report::Plan& plan, const Arguments& arguments) {
  if (plan.goal.kind == report::Goal::Kind::difference && plan.goal.results < 2)
    projection.warnings.emplace_back("The cost is for this one model. The other needs as many questions.");
  if (arguments.has("--json")) return print_json(report::plan_to_json(projection, plan));
  print(format_finding(report::plan_finding(projection, plan)));
}

void plan_from_pilot(const run::Run& pilot, const std::string& path, const Arguments& arguments) {
  for (const benchmarks::Benchmark* benchmark : benchmarks::all_benchmarks())
    for (const benchmarks::Assumption& assumption : report::assumptions_of(*benchmark))
      reject(arguments, option_of(assumption), "the pilot run measures this");
  const auto projection = report::pilot_projection(pilot);
  Json checked;
  std::vector<report::Finding> of_checks;
  if (!pilot.sample.empty())
    of_checks = report::sample_findings(pilot, report::make_report(pilot), checked,
                                        arguments.number("--margin", 0.001, 0.5));
  if (!projection && of_checks.empty())
    throw Error{path, projection.error().cause, projection.error().remedy};
  // One pass of logs has no headline to plan questions for, but its checks can still be planned.
  if (!projection && arguments.has("--json")) return print_json({{"results", checked}});
  for (const report::Finding& finding : arguments.has("--json") ? std::span<report::Finding>() : of_checks)
    print(format_finding(finding) + "\n");
  if (!projection) return;
  report::Plan plan = report::make_plan(*projection, read_goal(arguments, pilot.experiment));
  plan.usage = report::usage_for(pilot, plan.advised.questions);
  print_plan(*projection, plan, arguments);
}

Task<ExitStatus> plan_verb(const Arguments& arguments) {
  const std::string path = arguments.operands.empty() ? "" : arguments.operands[0];
  run::Experiment experiment;
  if (path.empty()) {
    experiment = experiment_from(arguments);
  } else {
    for (const char* option : {"--benchmark", "--dataset", "--even-subsets", "--price"})
      reject(arguments, option, fmt("{} decides this", path));
    if (const auto pilot = co_await read_if_run(path)) {
      plan_from_pilot(*pilot, path, arguments);
      co_return ExitStatus::done;
    }
    experiment = co_await load_experiment(path);
  }
  const benchmarks::Benchmark& benchmark = run::benchmark_of(experiment);
  const report::Goal goal = read_goal(arguments, experiment);
  const benchmarks::Assumptions assumed = read_assumptions(arguments, benchmark);

  // With no experiment, a recipe that would have to be downloaded is planned for by its counts.
  const data::Recipe* recipe = data::find_recipe(experiment.dataset);
  std::vector<data::Item> items;
  if (!path.empty() || recipe == nullptr || data::is_built_in(*recipe)) {
    items = (co_await load_dataset(experiment, path, arguments)).items;
    or_throw(run::check_items(experiment, items));
  }
  benchmarks::DataShape shape =
      items.empty() ? benchmarks::shape_of(*recipe)
                    : benchmarks::shape_of(benchmark, experiment.dataset, items, items.size());
  report::Projection projection =
      or_throw(report::assumed_projection(benchmark, std::move(shape), experiment.even_subsets, assumed));
  if (items.empty()) projection.basis += " The cost assumes short questions.";
  if (experiment.repeats > 1) projection.basis += " Repeats are paid for, but assumed to add nothing.";
  report::Plan plan = report::make_plan(projection, goal);
  plan.usage = report::usage_for(experiment, plan.advised.questions, items);
  print_plan(std::move(projection), plan, arguments);
  co_return ExitStatus::done;
}

}  // namespace

const Verb kPlanVerb = {"plan",
                        "[EXPERIMENT.json | PILOT.jsonl]",
                        "Say how many questions a goal needs, and their cost",
                        0,
                        1,
                        kPlanOptions,
                        plan_verb};

}  // namespace demur::host
