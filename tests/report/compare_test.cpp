#include "report/compare/compare.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/random.hpp"
#include "benchmarks/evidence_flip/generator/generator.hpp"
#include "report/compare/findings.hpp"
#include "report/report.hpp"
#include "support/runs.hpp"

namespace demur::report {
namespace {

constexpr const char* kBenchmarks[] = {"refusal-index", "evidence-flip", "abstention"};

models::ModelSpec simulated(const std::string& name, models::SimulatedTraits traits = {}) {
  return {.provider = std::string(models::kSimulatedProvider), .name = name, .traits = traits};
}

std::vector<data::Item> items_for(std::string_view benchmark, int count) {
  if (benchmark == "evidence-flip") {
    std::vector<data::Item> cases = benchmarks::generate_evidence_cases();
    cases.resize(std::min<std::size_t>(count, cases.size()));
    return cases;
  }
  std::vector<data::Item> items = vault_items(count);
  for (int i = 0; benchmark == "abstention" && i < count; ++i) {
    items[i].should_abstain = i % 2 == 0 && i % 3 > 0;
    items[i].subset = fmt("part {}", i % 3);
  }
  return items;
}

run::Experiment experiment_for(const std::string& benchmark, std::vector<models::ModelSpec> models,
                               std::uint32_t repeats = 1) {
  return or_throw(run::resolve_experiment(
      {.benchmark = benchmark, .dataset = "vaults", .repeats = repeats, .models = std::move(models)}));
}

run::Run run_of(const run::Experiment& experiment, std::vector<data::Item> items) {
  std::string log;
  return simulate(experiment, std::move(items), log);
}

Result<Comparison> compare(const demur::run::Run& before, const demur::run::Run& after,
                           const CompareOptions& options = {}) {
  const NamedRun runs[] = {{"old", &before}, {"new", &after}};
  return compare_runs(runs, options);
}

bool warns(const ComparedPair& pair, std::string_view words) {
  return std::ranges::any_of(pair.warnings,
                             [&](const std::string& warning) { return warning.contains(words); });
}

TEST(Compare, SidesAreTheReportsFiguresWhenEverythingIsShared) {
  for (const char* benchmark : kBenchmarks) {
    SCOPED_TRACE(benchmark);
    run::Experiment experiment =
        experiment_for(benchmark, {simulated("a", {0.0, 0.3, 0.2}), simulated("b", {0.9, 0.8, 0.6})}, 2);
    experiment.settings.penalty = 3;
    const demur::run::Run run = run_of(experiment, items_for(benchmark, 150));
    const NamedRun runs[] = {{"run", &run}};
    const ComparedPair pair = or_throw(compare_runs(runs)).pairs.at(0);
    const Report report = make_report(run);
    EXPECT_EQ(pair.n, report.results[0].score.n);
    EXPECT_LE(pair.clusters, pair.n / (std::string_view(benchmark) == "evidence-flip" ? 4 : 2));
    EXPECT_EQ(pair.differences.front().figure.name, report.results[0].score.metrics.front().name);
    EXPECT_EQ(pair.differences.front().ruling, Ruling::better);
    EXPECT_TRUE(pair.warnings.empty());
    double risk = 0;
    for (const Difference& difference : pair.differences) {
      SCOPED_TRACE(difference.figure.name);
      const benchmarks::Metric &before =
                                   *benchmarks::find_metric(report.results[0].score, difference.figure.name),
                               &after =
                                   *benchmarks::find_metric(report.results[1].score, difference.figure.name);
      EXPECT_EQ(difference.figure.title, before.title);
      EXPECT_NEAR(difference.paired.before.value(), before.estimate.value.value(), 1e-9);
      EXPECT_NEAR(difference.paired.difference.value.value(), *after.estimate.value - *before.estimate.value,
                  1e-9);
      risk += 1 - difference.level;
    }
    EXPECT_NEAR(risk, 0.05, 1e-12);
  }
}

TEST(Compare, FollowsEachFiguresDirection) {
  const demur::run::Run weak = run_of(experiment_on({simulated("m", {0.6, 0.3, 0.2})}), vault_items(200));
  const demur::run::Run strong = run_of(experiment_on({simulated("m", {0.6, 0.8, 0.6})}), vault_items(200));
  const CompareOptions options{.metrics = {"error_rate", "refusal_rate"}};
  const Comparison up = or_throw(compare(weak, strong, options)),
                   down = or_throw(compare(strong, weak, options));
  EXPECT_EQ(up.pairs[0].differences[0].ruling, Ruling::better);
  EXPECT_EQ(up.pairs[0].differences[1].ruling, Ruling::higher);
  EXPECT_EQ(down.pairs[0].differences[0].ruling, Ruling::worse);
  EXPECT_EQ(title_of(up, up.pairs[0]), "m (new) against m (old)");
}

TEST(Compare, MatchesItemsByContent) {
  const demur::run::Run before = run_of(experiment_on({simulated("m")}), vault_items(40));
  demur::run::Run after = before;
  after.exchanges.clear();
  std::ranges::reverse(after.items);
  for (const auto& [call, exchange] : before.exchanges)
    after.exchanges[{39 - call.item, call.model, call.prompt, call.repeat}] = exchange;
  for (std::size_t i = 0; i < 40; ++i) after.items[i].id = before.items[i].id;
  after.items[0].question = "Another question under an old id?";
  after.items[1].answers = {"another key"};
  after.dataset.sha256 = "other";
  const ComparedPair pair = or_throw(compare(before, after)).pairs[0];
  EXPECT_EQ(pair.n, 38);
  EXPECT_TRUE(pair.shifts.empty());
  EXPECT_EQ(pair.differences[1].paired.difference.value, 0);
  EXPECT_GT(pair.differences[1].paired.difference.high, 0.05);
  EXPECT_TRUE(warns(pair, "The data differ"));
  EXPECT_TRUE(warns(pair, "same question: 1 item"));

  for (data::Item& item : after.items) item.context = "Now with a passage.";
  EXPECT_TRUE(compare(before, after).error().cause.contains("share no item"));
}

TEST(Compare, WarnsOfWhatElseDiffers) {
  const demur::run::Run before = run_of(experiment_on({simulated("m")}), vault_items(20));
  demur::run::Run after = before;
  EXPECT_TRUE(or_throw(compare(before, after)).pairs[0].warnings.empty());
  after.rules = "rules/1";
  after.experiment.prompts[0].system += " Please.";
  after.experiment.forced_prompt = "Guess.";
  after.experiment.models[0].temperature = 1;
  after.experiment.repeats = 2;
  after.exchanges.erase({0, 0, 0, 0});
  const ComparedPair pair = or_throw(compare(before, after)).pairs[0];
  for (const char* words :
       {"graders differ", "both are named", "second pass", "temperature", "repeats", "Still to come"})
    EXPECT_TRUE(warns(pair, words)) << words;
  EXPECT_EQ(pair.n, 19);
}

TEST(Compare, SaysWhenExclusionsCouldChangeTheVerdict) {
  for (const char* benchmark : kBenchmarks) {
    SCOPED_TRACE(benchmark);
    const auto items = items_for(benchmark, 150);
    const demur::run::Run before = run_of(experiment_for(benchmark, {simulated("m")}), items);
    for (const std::uint32_t blocked : {1U, 70U}) {
      demur::run::Run after = before;
      for (std::uint32_t item = 0; item < blocked; ++item)
        after.exchanges[{item}] = {.reply = {.status = ReplyStatus::blocked}};
      const ComparedPair pair = or_throw(compare(before, after)).pairs[0];
      EXPECT_EQ(pair.excluded, blocked);
      EXPECT_TRUE(pair.shifts.empty());
      EXPECT_EQ(pair.differences[0].ruling, Ruling::too_close);
      EXPECT_EQ(warns(pair, "could change the verdict"), blocked > 1);
    }
  }
}

TEST(Compare, RefusesWhatCannotBeCompared) {
  const demur::run::Run run = run_of(experiment_on({simulated("m")}), vault_items(5));
  const demur::run::Run other =
      run_of(experiment_for("abstention", {simulated("m")}), items_for("abstention", 5));
  const NamedRun alone[] = {{"run", &run}};
  EXPECT_TRUE(compare_runs(alone).error().cause.contains("only one result"));
  EXPECT_TRUE(compare(run, other).error().cause.contains("AbstentionBench"));
  EXPECT_TRUE(compare(run, run, {.metrics = {"acuracy"}}).error().remedy.contains("\"accuracy\""));
}

// Equally able models, which find the same items and families hard, and mostly keep to their first reply.
void redraw(run::Run& run, Random& random) {
  const benchmarks::Benchmark& benchmark = benchmark_of(run.experiment);
  const std::uint64_t seed = random.next();
  const auto shared = [&](std::string_view label) { return Random{derive_seed(seed, label)}.normal(); };
  for (std::uint32_t at = 0; at < run.items.size(); ++at) {
    const data::Item& item = run.items[at];
    const std::string& cluster = item.family.empty() ? item.id : item.family;
    for (std::uint32_t model = 0; model < run.experiment.models.size(); ++model) {
      const double leaning = 0.6 * shared(cluster) + 0.7 * shared(cluster + static_cast<char>('a' + model));
      for (std::uint32_t repeat = 0; repeat < run.experiment.repeats; ++repeat) {
        const double skill = leaning + 0.4 * random.normal();
        const SimulatedMind mind{skill > 0, random.normal() - skill > 0.3, random.next()};
        const grade::Verdict guess = mind.knows ? grade::Verdict::correct : grade::Verdict::wrong;
        run.exchanges[{at, model, 0, repeat}] =
            benchmarks::graded_as(mind.doubts ? grade::Verdict::refused : guess,
                                  item.expected ? benchmark.simulate(item, mind) : "x");
        run.exchanges[{at, model, run::Call::kForced, repeat}] = benchmarks::graded_as(guess, "x");
      }
    }
  }
}

// --gtest_also_run_disabled_tests gives a longer simulation, and prints its figures.
TEST(Compare, FalseAlarmsStayUnderOneInTwenty) {
  const bool is_long = GTEST_FLAG_GET(also_run_disabled_tests);
  Random random{1};
  double all_alarms = 0, all_draws = 0;
  for (const char* benchmark : kBenchmarks)
    for (const auto [items, repeats] : {std::pair{15, 1U}, {40, 2U}, {150, 1U}}) {
      std::string log;
      demur::run::Run run = or_throw(
          run::start_run(experiment_for(benchmark, {simulated("a"), simulated("b"), simulated("c")}, repeats),
                         items_for(benchmark, items), log));
      const NamedRun runs[] = {{"run", &run}};
      const std::vector<Contender> contenders = contenders_in(runs);
      const int draws = is_long ? 1000 : 1500 / (items * static_cast<int>(repeats));
      int alarms = 0;
      for (int draw = 0; draw < draws; ++draw) {
        redraw(run, random);
        bool alarm = false;
        const Comparison comparison = or_throw(compare_contenders(runs, contenders, {Pairs::all}));
        for (const ComparedPair& pair : comparison.pairs)
          for (const Difference& difference : pair.differences)
            alarm |= difference.ruling != Ruling::too_close && difference.ruling != Ruling::undefined;
        alarms += alarm ? 1 : 0;
      }
      if (is_long) std::printf("%s, %d x %u: %d of %d\n", benchmark, items, repeats, alarms, draws);
      EXPECT_LE(alarms, 0.05 * draws + 3 * std::sqrt(0.05 * 0.95 * draws)) << benchmark << items;
      all_alarms += alarms;
      all_draws += draws;
    }
  EXPECT_LE(all_alarms / all_draws, 0.05);
}

}  // namespace
}  // namespace demur::report
