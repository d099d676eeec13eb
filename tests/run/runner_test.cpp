#include "run/schedule/runner.hpp"

#include <gtest/gtest.h>

#include "benchmarks/refusal_index/refusal_index.hpp"
#include "run/log/reader.hpp"
#include "run/log/records.hpp"
#include "run/schedule/cost.hpp"
#include "run/world.hpp"

namespace demur::run {
namespace {

Experiment one_model(int concurrency = 16) {
  Experiment experiment = experiment_on({served("a")});
  experiment.concurrency = concurrency;
  return experiment;
}

TEST(Runner, SettlesNearAServersOwnLimit) {
  World world;
  std::multiset<double> busy_until;
  world.server = [&](const models::HttpRequest& request) {
    busy_until.erase(busy_until.begin(), busy_until.upper_bound(world.now_ms));
    if (busy_until.size() >= 8) return Delivery{{429}, 5};
    busy_until.insert(world.now_ms + 100);
    return Delivery{sound_response(request)};
  };
  auto run = world.begin(one_model(64), 500);
  world.drive(run);
  EXPECT_EQ(score_of(run).n, 500);
  EXPECT_LT(world.requests, 700 * 1.25);
  EXPECT_LT(world.now_ms, 700.0 / 8 * 100 * 1.25);
}

TEST(Runner, WaitsAsLongAsItIsTold) {
  World world;
  std::vector<double> times;
  world.server = [&](const models::HttpRequest& request) {
    times.push_back(world.now_ms);
    return times.size() == 1 ? Delivery{{.status = 429, .retry_after_s = 30}}
                             : Delivery{sound_response(request)};
  };
  auto run = world.begin(one_model(1), 2);
  world.drive(run);
  EXPECT_GE(times.at(1), 30'000);
}

TEST(Runner, OutlivesAMinutesOutage) {
  World world;
  world.server = [&](const models::HttpRequest& request) {
    const bool down = world.now_ms > 300 && world.now_ms < 60'000;
    return down ? Delivery{{.network_error = "refused"}, 1} : Delivery{sound_response(request)};
  };
  auto run = world.begin(one_model(), 200);
  world.drive(run);
  EXPECT_EQ(score_of(run).n, 200);
}

TEST(Runner, SoonGivesUpOnAServerThatNeverReplied) {
  World world{[](const models::HttpRequest&) { return Delivery{{.network_error = "refused"}, 1}; }};
  auto run = world.begin(one_model(), 200);
  world.drive(run);
  EXPECT_LT(world.now_ms, 20'000);
  EXPECT_TRUE(world.problems.at(0).cause.contains("not replying"));
  EXPECT_EQ(score_of(run).n, 0);
}

TEST(Runner, GivesASlowReplyMoreTime) {
  World world{[](const models::HttpRequest& request) { return Delivery{sound_response(request), 300'000}; }};
  auto run = world.begin(one_model(), 3);
  world.drive(run);
  EXPECT_EQ(score_of(run).n, 3);
}

TEST(Runner, ABadKeyOrSpentQuotaPausesOnlyThatModel) {
  const std::pair<models::HttpResponse, std::string> cases[] = {
      {{401, R"({"error":{"message":"Incorrect API key"}})"}, "key"},
      {{429, R"({"error":{"message":"You exceeded your current quota","code":"insufficient_quota"}})"},
       "quota"}};
  for (const auto& [refusal, word] : cases) {
    World world{[&](const models::HttpRequest& request) {
      return Delivery{request.url.contains("/a/") ? refusal : sound_response(request)};
    }};
    auto run = world.begin(experiment_on({served("a"), served("b")}), 50);
    world.drive(run);
    EXPECT_EQ(score_of(run, 0).pending, 50);
    EXPECT_EQ(score_of(run, 1).n, 50);
    EXPECT_LE(world.requests, 70 + 16);
    EXPECT_TRUE(world.problems.at(0).cause.contains(word));
  }
}

TEST(Runner, CanRetryOnlyWhatFailed) {
  World world;
  world.server = [](const models::HttpRequest& request) {
    return Delivery{request.body.contains("vault 1?") ? models::HttpResponse{500} : sound_response(request)};
  };
  Experiment experiment = one_model();
  auto run = world.begin(experiment, 10);
  world.drive(run);
  EXPECT_EQ(score_of(run).excluded.failed, 1);
  record_item(run, world.file, vault_items(11).back());

  World mended;
  mended.drive(run, Scope::only_failed);
  EXPECT_EQ(mended.requests, 1);
  EXPECT_EQ(score_of(run).n, 10);
  EXPECT_EQ(score_of(run).pending, 1);
}

TEST(Runner, DropsARejectedSettingAndRemembers) {
  World world{[](const models::HttpRequest& request) {
    const models::HttpResponse rejection{
        400, R"({"error":{"message":"Unsupported parameter: 'temperature'","param":"temperature"}})"};
    return Delivery{request.body.contains("temperature") ? rejection : sound_response(request)};
  }};
  Experiment experiment = one_model(4);
  experiment.models[0].temperature = 0.2;
  experiment.models[0].top_p = 0.5;
  auto run = world.begin(experiment, 20);
  world.drive(run, Scope::everything, [&] { return run.exchanges.size() > 10; });
  run = read_run(world.file, "r")->run;
  EXPECT_EQ(find_sent(run, 0)->json, R"({"top_p":0.5})");

  const auto held = std::ssize(run.exchanges);
  world.requests = 0;
  world.drive(run);
  EXPECT_EQ(world.requests, 28 - held);
  EXPECT_EQ(score_of(run).n, 20);
}

TEST(Runner, RegradingAsksOnlyTheJudge) {
  World world;
  auto run = world.begin(one_model(), 15);
  world.drive(run);
  const stats::Counts by_rules = std::any_cast<benchmarks::RefusalDetails>(score_of(run).details).counts;
  world.server = [](const models::HttpRequest& request) {
    EXPECT_TRUE(request.url.contains("/judge"));
    return Delivery{sound_response(request)};
  };
  record_regrade(run, world.file, {served("judge")});
  EXPECT_EQ(score_of(run).n, 0);
  world.drive(run, Scope::only_grades);
  run = read_run(world.file, "r")->run;
  EXPECT_EQ(std::any_cast<benchmarks::RefusalDetails>(score_of(run).details).counts, by_rules);
  record_regrade(run, world.file, {});
  EXPECT_EQ(usage_of(run).requests, 2 * 21);
}

TEST(Budget, StopsWithinOneReplyAndResumesWhenRaised) {
  // A reply is 100 tokens, and costs a cent.
  for (const Budget& budget : {Budget{.usd = 0.295}, Budget{.tokens = 3000}, Budget{.requests = 30}}) {
    Experiment experiment = one_model(64);
    experiment.models[0].price = models::Price{100, 100};
    experiment.budget = budget;
    World world;
    auto run = world.begin(experiment, 50);
    world.drive(run);
    EXPECT_EQ(world.requests, 30);
    EXPECT_NEAR(*usage_of(run).usd, 0.30, 1e-9);
    EXPECT_TRUE(world.problems.at(0).cause.contains("budget"));

    experiment.budget = {};
    ASSERT_TRUE(resume_run(run, experiment, vault_items(50), "r", world.file));
    world.drive(run);
    EXPECT_EQ(world.requests, 70);
  }
}

TEST(Cost, TheEstimateHoldsWhatARunUses) {
  Experiment experiment = experiment_on({served("a"), served("b")}, {{"bold"}, {"cautious"}});
  experiment.judge = served("judge");
  const UsageRange range = estimate_usage(experiment, 10, vault_items(10));
  EXPECT_EQ(range.low.requests, 2 * 2 * 2 * 10);
  EXPECT_EQ(range.high.requests, 2 * 2 * 3 * 10);
  EXPECT_FALSE(range.high.usd);

  // This server reports no counts.
  World world{[](const models::HttpRequest& request) {
    models::HttpResponse response = sound_response(request);
    response.body = replace_all(response.body, "usage", "other");
    return Delivery{response};
  }};
  auto run = world.begin(experiment, 10);
  world.drive(run);
  const Usage used = usage_of(run);
  EXPECT_EQ(used.requests, world.requests);
  EXPECT_TRUE(used.tokens_estimated);
  EXPECT_GT(used.tokens(), range.low.tokens());
  EXPECT_LT(used.tokens(), range.high.tokens());
}

}  // namespace
}  // namespace demur::run
