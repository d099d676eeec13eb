// Which checks may correct a figure, and where the corrected figures go.
#include <gtest/gtest.h>

#include "base/json.hpp"
#include "report/compare/compare.hpp"
#include "report/gate/gate.hpp"
#include "report/links/link.hpp"
#include "report/plan/checks.hpp"
#include "support/checked_runs.hpp"

namespace demur::report {
namespace {

KnownRun misgraded_run(int count = 1000, int models = 1) {
  Random random{11};
  std::vector<std::vector<KnownTrial>> all(models);
  for (auto& trials : all)
    trials = copula_trials(count, 0.5, {.fails_right = 0.2, .misses_refusal = 0.5}, random);
  return {"refusal-index", all, 1};
}

std::vector<run::Call> drawn(KnownRun& known, std::size_t size) {
  std::string log;
  run::draw_sample(known.run, run::results_of(known.run.experiment), size, log);
  return known.run.sample;
}

bool is_misgraded(const KnownRun& known, const run::Call& call) {
  return graders_grade(known.run.exchanges.at(call))->verdict != known.truths.at(call);
}

double width_of(const std::optional<Corrected>& corrected, std::size_t figure) {
  const stats::Estimate& estimate = corrected.value().metrics[figure].estimate;
  return estimate.high - estimate.low;
}

TEST(Correction, WithEveryReplyCheckedItIsTheLabelsOwnFigure) {
  KnownRun known = misgraded_run(400);
  known.check(400);
  const benchmarks::Score labelled = known.score();
  const Corrected corrected = known.corrected().value();
  for (std::size_t at = 0; at < labelled.metrics.size(); ++at) {
    const stats::Estimate &ours = corrected.metrics[at].estimate, &exact = labelled.metrics[at].estimate;
    EXPECT_NEAR(*ours.value, *exact.value, 1e-9) << at;
    EXPECT_NEAR(ours.low, exact.low, 0.03 * labelled.metrics[at].reach) << at;
    EXPECT_NEAR(ours.high, exact.high, 0.03 * labelled.metrics[at].reach) << at;
  }
}

TEST(Correction, AbstentionBenchsMeansAreTheScoresWhereTheGraderIsNeverWrong) {
  Random random{2};
  std::vector<KnownTrial> trials;
  for (int at = 0; at < 300; ++at) {
    const auto verdict = static_cast<grade::Verdict>(random.below(3));
    const int subset = at % 7 % 4;
    const bool should_abstain =
        subset == 3 || (subset > 0 && verdict != grade::Verdict::correct && at % 2 == 0);
    trials.push_back({{verdict}, {}, should_abstain, subset});
  }
  KnownRun known("abstention", {trials}, 1);
  known.check(60);
  const benchmarks::Score score = known.score();
  const Corrected corrected = known.corrected().value();
  ASSERT_EQ(corrected.metrics.size(), 5);
  for (std::size_t at = 0; at < score.metrics.size(); ++at)
    EXPECT_NEAR(*corrected.metrics[at].estimate.value, *score.metrics[at].estimate.value, 1e-9) << at;
}

TEST(Correction, GradesThatTheUserPickedCorrectNothing) {
  KnownRun known = misgraded_run(), picked = misgraded_run();
  for (std::uint32_t item = 0; item < 1000; ++item)
    if (is_misgraded(picked, {item})) picked.give_truth({item});
  EXPECT_FALSE(picked.corrected());
  drawn(picked, 100);
  EXPECT_FALSE(picked.corrected()) << "only the mistakes of the sample are checked";
  known.check(100);
  picked.check(100);
  EXPECT_EQ(corrected_to_json(picked.corrected().value()), corrected_to_json(known.corrected().value()));
}

TEST(Correction, TheIntervalNarrowsWithChecksAndWidensWithSkips) {
  KnownRun known = misgraded_run(), skipping = misgraded_run();
  const std::vector<run::Call> first = drawn(known, 30);
  for (const run::Call& call : std::span(first).first(kLeastChecks - 1)) known.give_truth(call);
  EXPECT_FALSE(known.corrected());
  known.check(30);
  const double early = width_of(known.corrected(), 1);
  known.check(100);
  EXPECT_LT(width_of(known.corrected(), 1), early);

  const std::vector<run::Call> sample = drawn(skipping, 100);
  for (std::size_t at = 0; at < sample.size(); ++at)
    if (at % 12 != 5) skipping.give_truth(sample[at]);
  EXPECT_EQ(skipping.corrected().value().checked.count, 92);
  EXPECT_GT(width_of(skipping.corrected(), 1), width_of(known.corrected(), 1) + 0.03);
}

TEST(Correction, AnySmallSampleGivesSoundIntervals) {
  Random random{4};
  for (int at = 0; at < 20; ++at) {
    const auto repeats = static_cast<std::uint32_t>(1 + random.below(20));
    const int count = static_cast<int>(repeats * (1 + random.below(6)));
    KnownRun known("refusal-index", {copula_trials(count, 0.5, {0.3, 0.3, 0.3, 0.3}, random)}, at, repeats);
    known.check(1 + random.below(40));
    const Corrected corrected = known.corrected().value();
    for (const benchmarks::Metric& metric : corrected.metrics) {
      const stats::Estimate& estimate = metric.estimate;
      if (!estimate.value) {
        EXPECT_FALSE(estimate.reason.empty()) << at;
        continue;
      }
      EXPECT_TRUE((metric.is_rate ? 0 : -metric.reach) <= estimate.low && estimate.low <= *estimate.value &&
                  *estimate.value <= estimate.high && estimate.high <= metric.reach)
          << at << " " << metric.name;
    }
  }
}

TEST(Correction, AMissedRefusalWithoutItsGuessWidensOnlyTheIndex) {
  KnownRun known = misgraded_run(), lacking = misgraded_run();
  int removed = 0;
  for (const run::Call& call : drawn(lacking, 100)) {
    if (lacking.truths.at(call) != grade::Verdict::refused || !is_misgraded(lacking, call) || ++removed > 8)
      continue;
    lacking.run.exchanges.erase(guess_of(call));
    lacking.truths.erase(guess_of(call));
  }
  known.check(100);
  lacking.check(100);
  EXPECT_GT(width_of(lacking.corrected(), 0), width_of(known.corrected(), 0) + 0.1);
  EXPECT_NEAR(width_of(lacking.corrected(), 1), width_of(known.corrected(), 1), 0.02);
  EXPECT_TRUE(lacking.corrected().value().warnings.at(0).contains("8 refusals"));
}

TEST(Correction, RepeatedRefusalsThatOnlyTheChecksSeeLeaveARange) {
  KnownRun known = misgraded_run();
  for (auto& [call, truth] : known.truths)
    if (call.prompt == run::Call::kForced) truth = grade::Verdict::refused;
  known.check(100);
  const stats::Estimate index = known.corrected().value().metrics[0].estimate;
  EXPECT_TRUE(index.is_range);
  EXPECT_LT(index.low, 0);
}

TEST(Correction, ThePlannedChecksGiveAboutThePlannedMargin) {
  KnownRun known = misgraded_run(4000);
  known.check(100);
  const std::size_t checks = plan_checks(known.corrected().value(), 0.08).checks.value();
  known.check(checks);
  EXPECT_NEAR(width_of(known.corrected(), 0) / 2, 0.08, 0.015) << checks;
  EXPECT_FALSE(plan_checks(known.corrected().value(), 0.02).checks);
}

TEST(Correction, AGateAndALinkGoByTheCorrectedFigures) {
  KnownRun known = misgraded_run();
  const GateRules rules{.thresholds = {{"refusal_rate", 0.33}}};
  EXPECT_FALSE(apply_gate({"run", &known.run}, rules).value().checks.at(1).passed);
  known.check(100);
  const GateCheck check = apply_gate({"run", &known.run}, rules).value().checks.at(1);
  EXPECT_TRUE(check.passed && check.reading.contains("100 random checks by the user")) << check.reading;

  const Report report = make_report(known.run);
  const run::Experiment& experiment = known.run.experiment;
  const ResultSummary sent =
      summary_from_json(summary_to_json(summarise(report, experiment)), experiment).results[0];
  EXPECT_NEAR(*sent.metrics[1].estimate.value, *leading_metrics(report.results[0])[1].estimate.value, 1e-6);
  EXPECT_NEAR(*sent.as_graded[1].estimate.value, *report.results[0].score.metrics[1].estimate.value, 1e-6);
  EXPECT_EQ(describe(sent.checked.value()), "100 random checks by the user");
}

TEST(Correction, OneCorrectedSideIsComparedAsGraded) {
  KnownRun known = misgraded_run(300, 2);
  for (const run::Call& call : drawn(known, 50))
    if (call.model == 0) known.give_truth(call);
  const NamedRun runs[] = {{"run", &known.run}};
  const ComparedPair pair = compare_runs(runs).value().pairs[0];
  EXPECT_TRUE(pair.as_graded.empty());
  EXPECT_TRUE(pair.warnings.at(0).contains("Only the grades of m0 are checked"));
}

}  // namespace
}  // namespace demur::report
