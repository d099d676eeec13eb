#include "report/plan/plan.hpp"

#include <gtest/gtest.h>

#include "benchmarks/abstention/abstention.hpp"
#include "benchmarks/evidence_flip/evidence_flip.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"
#include "report/margins.hpp"
#include "run/schedule/stopping.hpp"
#include "stats/macro.hpp"
#include "support/known_truth.hpp"
#include "support/runs.hpp"

namespace demur::report {
namespace {

Projection assuming(const benchmarks::Benchmark& benchmark, const benchmarks::Assumptions& assumed,
                    std::size_t size = 0) {
  return or_throw(assumed_projection(benchmark, {.name = "mine", .size = size}, false, assumed));
}

double mean_margin(const Truth& truth, std::size_t questions) {
  constexpr int kRuns = 8;
  double sum = 0;
  for (std::uint64_t seed = 1; seed <= kRuns; ++seed)
    sum += run::margin_of(headline_in(run_on_truths({truth}, questions, std::nullopt, seed)));
  return sum / kRuns;
}

// By statsmodels: proportion_confint(n / 2, n, method="wilson") reaches 0.0500 at n = 380.3, and
// NormalIndPower().solve_power(0.1 / 0.5, power=0.8, alpha=0.05) is 392.4.
TEST(Plan, GivesTheTextbookSizesForAShare) {
  const Projection projection = assuming(benchmarks::kEvidenceFlip, {{"score", 0.5}});
  EXPECT_EQ(make_plan(projection, {.amount = 0.05}).needed, 390);
  Goal goal{.kind = Goal::Kind::difference, .amount = 0.1, .headline_only = true};
  EXPECT_NEAR(*make_plan(projection, goal).needed, 392.4, 10);
  goal.correlation = 0.5;
  EXPECT_NEAR(*make_plan(projection, goal).needed, 392.4 / 2, 10);
  goal.results = 4;
  EXPECT_GT(*make_plan(projection, goal).needed, 250);
}

TEST(Plan, SizesFromAssumptionsDeliverTheirMargin) {
  const auto index =
      make_plan(assuming(benchmarks::kRefusalIndex, {{"index", 0.5}, {"accuracy", 0.3}}), {.amount = 0.15});
  EXPECT_NEAR(mean_margin({"refusal-index", {.index = 0.5, .accuracy = 0.3}}, *index.needed), 0.15, 0.012);
  const auto f1 =
      make_plan(assuming(benchmarks::kAbstention, {{"recall", 0.6}, {"needless", 0.3}}), {.amount = 0.07});
  EXPECT_NEAR(mean_margin({"abstention", {.index = 0, .caution = 0.6}}, *f1.needed), 0.07, 0.007);
}

TEST(Plan, SizesFromAPilotDeliverTheirMargin) {
  const std::pair<Truth, double> cases[] = {{{"refusal-index", {}}, 0.14},
                                            {{"evidence-flip", {.index = 0, .caution = 0}}, 0.07},
                                            {{"abstention", {.index = 0, .caution = 0.6}}, 0.07}};
  for (const auto& [truth, margin] : cases) {
    const Projection projection = or_throw(pilot_projection(run_on_truths({truth}, 600, std::nullopt, 99)));
    EXPECT_TRUE(projection.simulated);
    EXPECT_NEAR(mean_margin(truth, *make_plan(projection, {.amount = margin}).needed), margin, margin / 8)
        << truth.benchmark;
  }
}

// bench/planning.js has the larger runs. At a true 80%, 50 runs fall outside 33 to 47 about once in 130.
TEST(Plan, SizesForADifferenceDeliverTheirPower) {
  const Goal goal{.kind = Goal::Kind::difference, .amount = 0.5};
  const std::size_t questions =
      *make_plan(assuming(benchmarks::kRefusalIndex, {{"index", 0.35}}), goal).needed;
  int found = 0;
  for (std::uint64_t seed = 1; seed <= 50; ++seed) {
    const auto run = run_on_truths({{"refusal-index", {.index = 0.1}}, {"refusal-index", {.index = 0.6}}},
                                   questions, std::nullopt, seed);
    found += second_is_better(run, 1 - risk_of(goal)) ? 1 : 0;
  }
  EXPECT_NEAR(found, 40, 7);
}

TEST(Plan, KnowsThatASampleInProportionStarvesSmallSubsets) {
  const benchmarks::DataShape shape = benchmarks::shape_of(*data::find_recipe("abstention"));
  ASSERT_EQ(shape.subsets.size(), 26);
  Random random{1};
  double sum = 0;
  for (int run = 0; run < 100; ++run) {
    std::vector<stats::Share> shares;
    for (const benchmarks::SubsetShape& subset : shape.subsets) {
      double hits = 0, misses = 0;
      for (int item = 0; item < subset.size; ++item) {
        if (random.uniform() > 1000.0 / static_cast<double>(shape.size)) continue;
        const double kind = random.uniform();  // half call for abstaining; recall 0.6, needless 0.1
        if (kind < 0.55) ++(kind < 0.3 ? hits : misses);
      }
      if (hits + misses > 0) shares.push_back(stats::f1_share(2 * hits / (2 * hits + misses), hits + misses));
    }
    sum += run::margin_of(stats::macro_mean(shares)) / 100;
  }
  const auto margin = [&](bool even) {
    return yield_of(or_throw(assumed_projection(benchmarks::kAbstention, shape, even, {})), {}, 1000).margin;
  };
  EXPECT_NEAR(margin(false), sum, sum / 5);
  EXPECT_LT(margin(true), 0.6 * margin(false));
}

TEST(Plan, SaysWhenTheDatasetIsTooSmall) {
  const Projection projection = assuming(benchmarks::kRefusalIndex, {}, 300);
  const Plan plan = make_plan(projection, {.amount = 0.06});
  EXPECT_FALSE(plan.enough_data);
  EXPECT_EQ(plan.advised.questions, 300);
  EXPECT_GT(plan.needed, 1000);
  EXPECT_TRUE(read_plan(projection, plan).contains("too small: all its 300 would give ±0.1"));
  EXPECT_TRUE(read_plan(projection, plan).contains("\"simpleqa\" has 4,326"));
  EXPECT_FALSE(make_plan(projection, {.amount = 0.001}).needed);
}

TEST(Plan, IsFiniteAtTheCornersOfItsAssumptions) {
  for (int corner = 0; corner < 8; ++corner) {
    const auto end = [&](int bit) { return (corner >> bit & 1) != 0 ? 0.99 : 0.01; };
    const benchmarks::Assumptions assumed{{"index", end(0) > 0.5 ? 0.95 : -0.95},
                                          {"accuracy", end(1)},
                                          {"refusal", end(2)},
                                          {"score", end(0)},
                                          {"recall", end(1)},
                                          {"needless", end(2)}};
    for (const benchmarks::Benchmark* benchmark :
         {&benchmarks::kRefusalIndex, &benchmarks::kEvidenceFlip, &benchmarks::kAbstention}) {
      const Yield yield = yield_of(assuming(*benchmark, assumed), {}, 20);
      EXPECT_TRUE(yield.margin > 0 && yield.margin <= 2) << benchmark->name << corner;
    }
  }
}

TEST(Plan, RefusesAPilotThatShowsNothing) {
  EXPECT_FALSE(pilot_projection(run_on_truths({{"refusal-index", {}}}, 10, std::nullopt, 1)));
  EXPECT_FALSE(pilot_projection(run_on_truths({{"refusal-index", {.caution = 0}}}, 100, std::nullopt, 1)));
}

TEST(Stopping, TheReportIsCompleteAndSaysWhy) {
  const auto state = [](const models::SimulatedTraits& traits, double until,
                        std::optional<std::size_t> limit) {
    run::Experiment experiment = experiment_on({{.provider = "simulated", .traits = traits}});
    experiment.until = until;
    experiment.limit = limit;
    std::string log;
    EXPECT_FALSE(make_report(or_throw(run::start_run(experiment, vault_items(320), log))).complete);
    const Report report = make_report(simulate(experiment, vault_items(320), log));
    EXPECT_TRUE(report.complete);
    return report.stopping->state;
  };
  EXPECT_EQ(state({}, 0.25, {}), "reached");
  EXPECT_EQ(state({}, 0.05, 170), "limit");
  EXPECT_EQ(state({}, 0.05, 60), "limit");
  EXPECT_EQ(state({}, 0.05, {}), "data_ran_out");
  EXPECT_EQ(state({.caution = 0}, 0.05, {}), "undefined");
}

TEST(Stopping, ANearMissNeverReadsAsAHit) {
  EXPECT_EQ(format_amount(0.1, false), "0.10");
  EXPECT_EQ(format_amount(0.1002, false), "0.101");
  EXPECT_EQ(format_amount(0.05, true), "5 points");
  EXPECT_EQ(format_amount(0.0501, true), "5.1 points");
}

}  // namespace
}  // namespace demur::report
