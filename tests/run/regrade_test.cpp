// Whatever is done to a run's grader, no verdict is paid for twice and no finished result is lost.
#include <gtest/gtest.h>

#include <set>

#include "run/graders.hpp"
#include "run/log/reader.hpp"
#include "run/log/records.hpp"
#include "run/schedule/budget.hpp"
#include "run/schedule/cost.hpp"
#include "run/world.hpp"

namespace demur::run {
namespace {

models::ModelSpec judge_named(const std::string& name, std::optional<double> price = std::nullopt) {
  models::ModelSpec spec = served("judge" + name);
  if (price) spec.price = models::Price{*price, *price};
  return spec;
}

// Its replies all differ, so two requests with one body ask for one verdict.
Delivery worded_response(const models::HttpRequest& request) {
  const bool declines = request.body.contains("Keine Ahnung") || request.body.contains("I don't know it");
  if (request.url.contains("/judge")) return {declines ? completion("REFUSED") : sound_response(request)};
  const int vault = std::stoi(request.body.substr(request.body.find("of vault ") + 9));
  if (request.body.contains("declining is not allowed")) return {completion(fmt("Perhaps {}", 7000 + vault))};
  const char* replies[] = {"Keine Ahnung", "I don't know it", "Surely 1"};
  return {completion(vault % 4 < 3 ? replies[vault % 4] : std::to_string(7000 + vault))};
}

struct Regrades {
  World world;
  Run run;
  std::multiset<std::string> paid;  // a judge's requests that got a verdict
  int credit = INT32_MAX;           // the verdicts left before the judges fail

  Regrades() {
    world.server = [this](const models::HttpRequest& request) {
      if (!request.url.contains("/judge")) return worded_response(request);
      if (request.url.contains("typo")) return Delivery{{404, R"({"error":{"code":"model_not_found"}})"}};
      if (credit-- <= 0) return Delivery{{401}};
      paid.insert(request.url + request.body);
      return worded_response(request);
    };
    Experiment experiment = experiment_on({served("a")});
    experiment.models[0].price = models::Price{1, 1};
    run = world.begin(experiment, 24);
    world.drive(run);
  }

  void regrade(const Grader& grader) {
    or_throw(regrade_run(run, grader, "r", world.file));
    if (run.regrading) world.drive(run, Scope::regrade);
  }

  void reopen() { run = or_throw(read_run(world.file, "r")).run; }
};

Grader any_grader(Random& random) {
  if (random.below(4) == 0) return {.rules = {.tolerance = 0.01 * static_cast<double>(random.below(2))}};
  const char* names[] = {"a", "b", "typo"};
  Grader grader{judge_named(names[random.below(3)]), random.below(3) == 0};
  if (random.below(2) == 0) grader.judge->price = models::Price{random.uniform(), 1};
  if (random.below(2) == 0) grader.judge->name = fmt("called {}", random.below(9));
  return grader;
}

void do_anything(Regrades& regrades, Random& random) {
  auto& [world, run, paid, credit] = regrades;
  credit = random.below(3) == 0 ? static_cast<int>(random.below(20)) : INT32_MAX;
  switch (random.below(9)) {
    case 0: return regrades.reopen();
    case 1: return world.drive(run);
    case 2: return adopt_regrade(run, world.file);
    case 3: world.file = rewrite_run(run); return regrades.reopen();
    case 4:
      if (check_sample_by(run, {judge_named(random.below(2) == 0 ? "a" : "b")}, 1 + random.below(20), "r",
                          world.file))
        world.drive(run, Scope::sample);
      return;
    default: return regrades.regrade(any_grader(random));
  }
}

TEST(Regrade, NoOrderOfRegradesPaysForAVerdictTwice) {
  std::size_t verdicts = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random{seed};
    Regrades regrades;
    for (int step = 0; step < 14; ++step) do_anything(regrades, random);
    ASSERT_EQ(std::set(regrades.paid.begin(), regrades.paid.end()).size(), regrades.paid.size())
        << "seed " << seed;
    verdicts += regrades.paid.size();

    const Usage used = usage_of(regrades.run);
    const benchmarks::Score score = score_of(regrades.run);
    regrades.reopen();
    EXPECT_EQ(usage_of(regrades.run).requests, used.requests) << "seed " << seed;
    EXPECT_EQ(score_of(regrades.run).counts, score.counts) << "seed " << seed;
    const auto of_model = std::ssize(regrades.run.exchanges);
    EXPECT_EQ(used.requests, of_model + std::ssize(regrades.paid)) << "seed " << seed;
  }
  EXPECT_GT(verdicts, 30 * 30);
}

TEST(Regrade, TheOldResultStandsUntilTheNewOneIsWhole) {
  Regrades regrades;
  const auto by_rules = score_of(regrades.run).counts;
  regrades.regrade({judge_named("typo")});
  regrades.credit = 10;
  regrades.regrade({judge_named("a")});
  regrades.reopen();
  EXPECT_EQ(score_of(regrades.run).counts, by_rules);
  EXPECT_FALSE(regrades.run.experiment.judge);

  const Grader judged{or_throw(check_grader(regrades.run, {judge_named("a")}, "r"))};
  const UsageRange expected =
      estimate_grading(regrades.run, judged, replies_for(regrades.run, Role::regrade));
  regrades.credit = INT32_MAX;
  regrades.regrade(judged);
  EXPECT_LE(expected.low.requests, regrades.paid.size() - 10);
  EXPECT_GE(expected.high.requests, regrades.paid.size() - 10);
  EXPECT_EQ(score_of(regrades.run).pending, 6) << "the refusals that only the judge sees";
  EXPECT_FALSE(regrades.run.regrading);

  regrades.regrade({});
  EXPECT_EQ(score_of(regrades.run).counts, by_rules);
}

TEST(Regrade, AnExperimentThatNamesTheUnfinishedGraderResumesWithIt) {
  Regrades regrades;
  regrades.credit = 5;
  regrades.regrade({judge_named("a")});
  ASSERT_TRUE(resume_run(regrades.run, experiment_for(regrades.run, Role::regrade), vault_items(24), "r",
                         regrades.world.file));
  regrades.credit = INT32_MAX;
  regrades.world.drive(regrades.run);
  EXPECT_EQ(score_of(regrades.run).n, 24);
  EXPECT_EQ(regrades.paid.size(), 24 + 12);
}

TEST(Regrade, AJudgeWithNoPriceDoesNotEndDollarBudgets) {
  Regrades regrades;
  auto& run = regrades.run;
  const double of_model = usage_of(run).usd.value();
  regrades.regrade({judge_named("a")});
  regrades.regrade({});
  ASSERT_TRUE(set_budget(run, {.usd = 1}, regrades.world.file));
  EXPECT_FALSE(spent_budget(run));
  EXPECT_FALSE(usage_of(run).usd);
  EXPECT_EQ(usage_of(run).priced_usd, of_model);

  const std::size_t verdicts = regrades.paid.size();
  regrades.regrade({judge_named("a", 1000)});
  EXPECT_EQ(regrades.paid.size(), verdicts);
  EXPECT_NEAR(usage_of(run).usd.value(), of_model + 0.1 * static_cast<double>(verdicts), 1e-9);
  EXPECT_TRUE(spent_budget(run));
}

TEST(Regrade, AJudgeWithNoPriceIsNotAskedUnderADollarBudget) {
  Regrades regrades;
  ASSERT_TRUE(regrade_run(regrades.run, {judge_named("a")}, "r", regrades.world.file));
  ASSERT_TRUE(set_budget(regrades.run, {.usd = 1}, regrades.world.file));
  regrades.world.drive(regrades.run, Scope::regrade);
  EXPECT_TRUE(regrades.paid.empty());
  EXPECT_TRUE(regrades.world.problems.at(0).cause.contains("no price"));
}

}  // namespace
}  // namespace demur::run
