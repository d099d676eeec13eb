#include <gtest/gtest.h>

#include <set>

#include "run/log/reader.hpp"
#include "run/schedule/cost.hpp"
#include "world.hpp"

namespace demur::run {
namespace {

const models::ModelSpec kLocal{.provider = "local", .model = "tiny/model"};

Delivery engine_says(const std::string& text, const std::string& path = "CPU") {
  return {{200, to_text({{"text", text}, {"finish_reason", "stop"}, {"ran_on", path}})}};
}

std::multiset<std::uint64_t> seeds_of(const Experiment& experiment) {
  std::multiset<std::uint64_t> seeds;
  World world{[&](const models::HttpRequest& request) {
    seeds.insert(parse_json(request.body).value()["seed"].get<std::uint64_t>());
    return engine_says("I don't know.");
  }};
  run::Run run = world.begin(experiment, 5);
  world.drive(run);
  return seeds;
}

TEST(LocalModel, EachRequestHasItsOwnSeedWhateverTheOrder) {
  Experiment experiment = experiment_on({kLocal}, {{"bold"}, {"cautious"}});
  experiment.repeats = 2;
  const auto seeds = seeds_of(experiment);
  EXPECT_EQ(std::set(seeds.begin(), seeds.end()).size(), 5 * 2 * 3);
  experiment.concurrency = 1;
  std::ranges::reverse(experiment.prompts);
  EXPECT_EQ(seeds_of(experiment), seeds);
  ++experiment.seed;
  EXPECT_FALSE(seeds_of(experiment).contains(*seeds.begin()));
}

TEST(LocalModel, IsGreedyAndFreeAndHasNoAddress) {
  World world{[](const models::HttpRequest& request) {
    EXPECT_EQ(request.url, "");
    return engine_says("7000");
  }};
  run::Run run = world.begin(experiment_on({kLocal}), 2);
  world.drive(run);
  EXPECT_EQ(run.sent.at(0).json, R"({"max_tokens":300,"temperature":0.0,"top_p":1.0,"thinking":false})");
  EXPECT_EQ(usage_of(run).usd, 0);
}

TEST(LocalModel, AFatalErrorPausesItAndAnotherPathCanFinish) {
  World world;
  world.server = [&](const models::HttpRequest& request) {
    if (request.engine.empty()) return Delivery{sound_response(request)};
    if (world.requests < 4) return engine_says("7000", "WebGPU");
    return Delivery{{200, R"({"error": "The GPU was lost.", "fatal": true})"}};
  };
  run::Run run = world.begin(experiment_on({kLocal, served("other")}), 30);
  world.drive(run);
  ASSERT_EQ(world.problems.size(), 1);
  EXPECT_TRUE(describe(world.problems[0]).contains("The GPU was lost."));
  EXPECT_GT(score_of(run).pending, 0);
  EXPECT_EQ(score_of(run).excluded.failed, 0);
  EXPECT_EQ(score_of(run, 1).pending, 0);

  world.server = [](const models::HttpRequest&) { return engine_says("7000"); };
  world.drive(run);
  const run::Run read = read_run(world.file, "run.jsonl").value().run;
  EXPECT_EQ(score_of(read).n, 30);
  std::vector<std::string> paths;
  for (const SentSettings& sent : read.sent) {
    if (sent.lane == 0) paths.push_back(sent.local.ran_on);
  }
  EXPECT_EQ(paths, (std::vector<std::string>{"WebGPU", "CPU"}));
}

}  // namespace
}  // namespace demur::run
