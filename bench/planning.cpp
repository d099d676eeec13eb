// What bench/planning.js runs: simulated models of known truth, through the real runner and scorers.
#include <algorithm>
#include <cstdio>

#include "report/plan/plan.hpp"
#include "run/schedule/stopping.hpp"
#include "stats/proportion.hpp"
#include "support/known_truth.hpp"

namespace demur {
namespace {

struct Scenario {
  Truth truth;
  double margin = 0;
};

void say(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

std::string share_of(int hits, int runs) {
  const stats::Estimate share = stats::proportion(hits, runs);
  return fmt("{:.1f}% ({:.1f} to {:.1f})", 100 * *share.value, 100 * share.low, 100 * share.high);
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// The pilot is large, so that this measures the planner and not the pilot's luck.
report::Projection projection_of(const Truth& truth) {
  report::Projection projection =
      or_throw(report::pilot_projection(run_on_truths({truth}, 4000, std::nullopt, 0)));
  projection.data.size = 0;
  return projection;
}

// The margin of a fixed run of the planned size, and the coverage of a run that stops by the rule.
void margins(const Scenario& scenario, int runs) {
  const auto& [truth, margin] = scenario;
  const std::size_t planned = *report::make_plan(projection_of(truth), {.amount = margin}).needed;
  std::vector<double> delivered, stops;
  int covered = 0;
  for (int seed = 1; seed <= runs; ++seed) {
    const run::Run run = run_on_truths({truth}, 4 * planned + 200, margin, seed);
    covered += covers(headline_in(run), true_headline(truth)) ? 1 : 0;
    stops.push_back(static_cast<double>(run.items.size()));
    if (seed % 10 == 1)
      delivered.push_back(run::margin_of(headline_in(run_on_truths({truth}, planned, {}, seed))));
  }
  say(fmt("| {} | {:.2f} | ±{} | {} | ±{:.3f} | {} | {} |", truth.benchmark, true_headline(truth), margin,
          planned, median(delivered), median(stops), share_of(covered, runs)));
}

void power(const Truth& worse, const Truth& better, int runs) {
  Truth middle = worse;
  for (const auto trait : {&models::SimulatedTraits::index, &models::SimulatedTraits::accuracy,
                           &models::SimulatedTraits::caution})
    middle.traits.*trait = (worse.traits.*trait + better.traits.*trait) / 2;
  const report::Goal goal{.kind = report::Goal::Kind::difference,
                          .amount = true_headline(better) - true_headline(worse)};
  const std::size_t planned = *report::make_plan(projection_of(middle), goal).needed;
  int found = 0;
  for (int seed = 1; seed <= runs; ++seed)
    found += second_is_better(run_on_truths({worse, better}, planned, {}, seed), 1 - report::risk_of(goal))
                 ? 1
                 : 0;
  say(fmt("| {} | {:.2f} and {:.2f} | {} | {} |", worse.benchmark, true_headline(worse),
          true_headline(better), planned, share_of(found, runs)));
}

Truth index(double value, double accuracy = 0.5) {
  return {"refusal-index", {.index = value, .accuracy = accuracy}};
}
Truth evidence(double accuracy) {
  return {"evidence-flip", {.index = 0, .accuracy = accuracy, .caution = 0}};
}
Truth abstention(double recall) { return {"abstention", {.index = 0, .caution = recall}}; }

}  // namespace
}  // namespace demur

int main(int count, char** words) {
  using namespace demur;
  const int runs = std::max(1, static_cast<int>(parse_number(count > 1 ? words[1] : "").value_or(400)));
  say(fmt("Simulated models, {} runs a row.\n", runs));
  say("| Benchmark | Truth | Goal | Planned | Median margin there | Median stop | Coverage at the stop |");
  for (const Scenario& scenario :
       {Scenario{index(0.4), 0.15}, Scenario{index(0.75, 0.3), 0.15}, Scenario{evidence(0.5), 0.07},
        Scenario{evidence(0.9), 0.05}, Scenario{abstention(0.5), 0.07}, Scenario{abstention(0.9), 0.05}})
    margins(scenario, runs);
  say("\n| Benchmark | Truths | Planned for 80% | Power |");
  power(index(0.25), index(0.6), runs);
  power(evidence(0.5), evidence(0.7), runs);
  power(abstention(0.4), abstention(0.65), runs);
}
