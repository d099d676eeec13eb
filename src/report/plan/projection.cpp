#include "report/plan/projection.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/report.hpp"

namespace demur::report {
namespace {

constexpr std::int64_t kLeastReplies = 20;
constexpr std::int64_t kSoundReplies = 100;

std::unexpected<Error> no_planner(const benchmarks::Benchmark& benchmark) {
  return fail("", fmt("{} has no planner", benchmark.title),
              "Set \"until\" to run until a margin is reached.");
}

benchmarks::DataShape shape_behind(const run::Run& pilot) {
  const data::Recipe* recipe = data::find_recipe(pilot.experiment.dataset);
  if (recipe == nullptr || recipe->parts.empty())
    return benchmarks::shape_of(benchmark_of(pilot.experiment), pilot.dataset.name, pilot.items,
                                pilot.dataset.size);
  benchmarks::DataShape shape = benchmarks::shape_of(*recipe);
  shape.size = pilot.dataset.size;
  return shape;
}

}  // namespace

std::span<const benchmarks::Assumption> assumptions_of(const benchmarks::Benchmark& benchmark) {
  return benchmark.planning != nullptr ? benchmark.planning->assumptions
                                       : std::span<const benchmarks::Assumption>();
}

Result<Projection> assumed_projection(const benchmarks::Benchmark& benchmark, benchmarks::DataShape data,
                                      bool even_subsets, const benchmarks::Assumptions& assumed) {
  if (benchmark.planning == nullptr) return no_planner(benchmark);
  auto expected = benchmark.planning->assume(data, even_subsets, assumed);
  if (!expected) return std::unexpected(expected.error());
  std::vector<std::string> parts;
  for (const benchmarks::Assumption& assumption : assumptions_of(benchmark)) {
    const double value = benchmarks::value_of(assumption, assumed);
    parts.push_back(
        fmt("{} {}", ascii_lower(assumption.title),
            assumption.is_rate ? fmt("{:g}%", 100 * value) : benchmarks::format_figure(value, false)));
  }
  if (!expected->caveat.empty()) parts.push_back(expected->caveat);
  return Projection{&benchmark,
                    std::move(data),
                    {std::move(*expected)},
                    fmt("Assumed, not measured: {}.", join(parts, ", "))};
}

Result<Projection> pilot_projection(const run::Run& pilot) {
  const Report report = make_report(pilot);
  Projection projection{.benchmark = &benchmark_of(pilot.experiment), .data = shape_behind(pilot)};
  std::int64_t fewest = INT64_MAX;
  for (const ModelResult& result : report.results) {
    const benchmarks::Score& score = result.score;
    const std::string who = fmt("{} under \"{}\"", result.model, result.prompt);
    if (score.n < kLeastReplies) {
      return fail("", fmt("the pilot has only {} of {}", counted(score.n, "scored reply"), who),
                  fmt("Ask at least {}, and better {}.", kLeastReplies, kSoundReplies));
    }
    if (const stats::Estimate& headline = score.metrics.front().estimate; !headline.value)
      return fail("", fmt("the pilot gives no figure for {}", who), headline.reason);

    const std::vector<benchmarks::Trial> trials =
        run::trials_of(pilot, result.model_index, result.prompt_index);
    const benchmarks::Planning* planning = projection.benchmark->planning;
    if (planning == nullptr) return no_planner(*projection.benchmark);
    const benchmarks::ExpectedResult& expected = projection.results.emplace_back(planning->measure(
        projection.data, pilot.experiment.even_subsets, {who, trials, score, pilot.experiment.repeats}));
    if (!expected.caveat.empty()) projection.warnings.push_back(expected.caveat);
    if (result.corrected)
      projection.unexplained = std::max(projection.unexplained.value_or(0), result.corrected->unexplained);
    projection.asked = pilot.items.size();
    fewest = std::min(fewest, score.n);
    projection.simulated |= result.simulated;
  }
  if (fewest < kSoundReplies)
    projection.warnings.push_back(fmt("With a pilot of under {} replies, the plan is rough.", kSoundReplies));
  projection.basis =
      fmt("From a {}pilot run with n = {}, graded by {}{}.", projection.simulated ? "simulated " : "",
          with_commas(fewest), report.grader,
          report.results.size() > 1 ? "; the result with the widest interval sets the size" : "");
  return projection;
}

}  // namespace demur::report
