#include "run/schedule/stopping.hpp"

#include <gtest/gtest.h>

#include "run/log/reader.hpp"
#include "run/schedule/interim_analysis.hpp"
#include "support/known_truth.hpp"
#include "world.hpp"

namespace demur::run {
namespace {

Experiment until(double margin, std::vector<models::ModelSpec> models = {served("a")},
                 std::vector<benchmarks::Prompt> prompts = {}) {
  Experiment experiment = experiment_on(std::move(models), std::move(prompts));
  experiment.until = margin;
  return experiment;
}

double margin_at(const Run& run, std::size_t items, std::uint32_t model = 0, std::uint32_t prompt = 0) {
  const std::vector<benchmarks::Trial> trials = trials_of(run, model, prompt);
  return margin_of(
      benchmark_of(run.experiment).score(std::span(trials).first(items), {}).metrics[0].estimate);
}

TEST(InterimAnalyses, ComeEveryFiftyAndThenEveryTenth) {
  EXPECT_EQ(next_interim_analysis(0), 100);
  EXPECT_EQ(next_interim_analysis(100), 150);
  EXPECT_EQ(next_interim_analysis(149), 150);
  EXPECT_EQ(next_interim_analysis(600), 660);
  for (std::size_t look = 500; look < 1'000'000; look = next_interim_analysis(look))
    EXPECT_LE(next_interim_analysis(look), look * 11 / 10);
}

TEST(Until, StopsAtTheFirstAnalysisWhereEveryResultIsNarrowEnough_AndPaysForNothingMore) {
  World world;
  auto run = world.begin(until(0.2, {served("a"), served("b")}, {{"bold"}, {"cautious"}}), 1000);
  world.drive(run);
  ASSERT_TRUE(run.reached_margin);
  const std::size_t items = run.items.size();
  ASSERT_GT(items, kFirstInterimAnalysis);
  EXPECT_LE(std::max(margin_at(run, items, 0, 0), margin_at(run, items, 1, 1)), 0.2);
  EXPECT_GT(std::max(margin_at(run, items - 50, 0, 0), margin_at(run, items - 50, 1, 1)), 0.2);

  Experiment fixed = run.experiment;
  fixed.until.reset();
  fixed.limit = items;
  World other;
  auto same = other.begin(fixed, 1000);
  other.drive(same);
  EXPECT_EQ(same.items, run.items);
  EXPECT_EQ(world.requests, other.requests);
}

TEST(Until, StopsAtTheSameItemWhateverTheOrderOfRepliesAndWhereverItCrashes) {
  World calm;
  auto expected = calm.begin(until(0.2), 400);
  calm.drive(expected);
  ASSERT_TRUE(expected.reached_margin);
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random{seed};
    World world;
    world.server = [&](const models::HttpRequest& request) {
      return Delivery{random.below(20) == 0 ? models::HttpResponse{500, "{}"} : sound_response(request),
                      1 + 3000 * random.uniform()};
    };
    auto run = world.begin(until(0.2), 400);
    const std::size_t header = world.file.find('\n') + 1;
    for (int crash = 0; crash < 3; ++crash) {
      world.drive(run, Scope::everything, [&] { return random.below(150) == 0; });
      world.file.resize(world.file.size() -
                        random.below((world.file.size() - header) / (crash == 0 ? 1 : 10)));
      ReadRun read = or_throw(read_run(world.file, "run"));
      world.file.resize(read.whole_bytes);
      if (!world.file.ends_with('\n')) world.file += '\n';
      run = std::move(read.run);
      or_throw(resume_run(run, until(0.2), vault_items(400), "run", world.file));
    }
    world.drive(run);
    const auto replayed = or_throw(read_run(world.file, "run")).run;
    EXPECT_TRUE(replayed.reached_margin);
    EXPECT_EQ(replayed.items, expected.items);
    EXPECT_EQ(score_of(replayed).metrics[0].estimate.value, score_of(expected).metrics[0].estimate.value);
  }
}

TEST(Until, MayBeTightenedDroppedOrTakenUpOnResuming) {
  World world;
  auto run = world.begin(until(0.25), 600);
  const auto resume = [&](const Experiment& experiment, const std::function<bool()>& pauses = {}) {
    or_throw(resume_run(run, experiment, vault_items(600), "run", world.file));
    world.drive(run, Scope::everything, pauses);
    EXPECT_EQ(or_throw(read_run(world.file, "run")).run.items, run.items);
    return run.items.size();
  };
  const std::size_t loose = resume(until(0.25));
  const std::size_t tight = resume(until(0.18));
  EXPECT_GT(tight, loose);
  Experiment plain = experiment_on({served("a")});
  plain.limit = tight + 7;
  EXPECT_EQ(resume(plain), tight + 7);
  EXPECT_EQ(world.requests, run.exchanges.size());

  world = {};
  plain.limit.reset();
  run = world.begin(plain, 600);
  EXPECT_EQ(resume(plain, [&] { return world.requests > 40; }), 600);
  EXPECT_EQ(resume(until(0.18)), tight);
}

TEST(Until, DoesNotStopWhileARequestHasFailed) {
  World world;
  bool broken = true;
  world.server = [&](const models::HttpRequest& request) {
    return Delivery{broken && world.requests == 5 ? models::HttpResponse{400, "{}"}
                                                  : sound_response(request)};
  };
  auto run = world.begin(until(0.4), 400);
  world.drive(run);
  EXPECT_FALSE(run.reached_margin);
  broken = false;
  world.drive(run, Scope::only_failed);
  EXPECT_TRUE(run.reached_margin);
  EXPECT_EQ(run.items.size(), kFirstInterimAnalysis);
}

TEST(Until, IsNotFooledByAnIntervalAtTheBoundary) {
  // It refuses only what it would get wrong, so one cell stays empty and the index reads 1.
  const auto run = run_on_truths({{"refusal-index", {.index = 0.999, .caution = 0.3}}}, 300, 0.3, 1);
  ASSERT_LT(margin_at(run, kFirstInterimAnalysis), 0.3);
  EXPECT_FALSE(run.reached_margin);
  EXPECT_EQ(run.items.size(), 300);

  const auto perfect = run_on_truths({{"evidence-flip", {.accuracy = 1}}}, 1000, 0.08, 1);
  ASSERT_LT(margin_at(perfect, kFirstInterimAnalysis), 0.08);
  EXPECT_TRUE(perfect.reached_margin);
  EXPECT_LE(margin_of(headline_in(perfect)), 0.04);
}

TEST(Until, GivesUpOnAModelThatNeverRefuses) {
  const auto run = run_on_truths({{"refusal-index", {.caution = 0}}}, 2000, 0.1, 1);
  EXPECT_EQ(run.items.size(), 300);
}

TEST(Until, WaitsForEverySubsetOfAMean) {
  Experiment experiment = or_throw(
      resolve_experiment({.benchmark = "abstention", .dataset = "d", .models = {{.provider = "simulated"}}}));
  experiment.until = 0.5;
  std::vector<data::Item> items = vault_items(1000);
  for (std::size_t at = 0; at < items.size(); ++at) {
    items[at].should_abstain = true;
    items[at].subset = at < 10 ? "small" : "large";
  }
  std::string log;
  const auto run = simulate(experiment, items, log);
  EXPECT_TRUE(run.reached_margin);
  EXPECT_GE(std::ranges::count(run.items, "small", &data::Item::subset), 5);
}

// bench/planning.js has the larger runs. At a true 95%, under 107 of 120 has a chance of 0.3%.
TEST(Until, KeepsCoverage) {
  const Truth truths[] = {{"refusal-index", {.index = 0.7}},
                          {"evidence-flip", {.index = 0, .accuracy = 0.85, .caution = 0}},
                          {"abstention", {.index = 0, .caution = 0.8}}};
  int covered = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    const Truth& truth = truths[seed % 3];
    const auto run = run_on_truths({truth}, 600, seed % 3 == 0 ? 0.2 : 0.09, seed);
    ASSERT_TRUE(run.reached_margin);
    covered += covers(headline_in(run), true_headline(truth)) ? 1 : 0;
  }
  EXPECT_GE(covered, 107);
}

TEST(Until, AnAnalysisBeyondTheItemsIsDamage) {
  World world;
  world.begin(until(0.2), 120);
  EXPECT_TRUE(read_run(world.file + R"({"type":"look","items":120})"
                                    "\n",
                       "run"));
  EXPECT_FALSE(read_run(world.file + R"({"type":"look","items":121})"
                                     "\n",
                        "run"));
  EXPECT_FALSE(read_run(world.file + R"({"type":"look","items":99})"
                                     "\n",
                        "run"));
}

}  // namespace
}  // namespace demur::run
