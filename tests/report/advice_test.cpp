#include <gtest/gtest.h>

#include "report/report.hpp"
#include "support/known_truth.hpp"
#include "support/runs.hpp"

namespace demur::report {
namespace {

std::string warnings_of(const run::Run& run) { return join(make_report(run).results[0].score.warnings, " "); }

std::string on(const std::string& dataset, const models::SimulatedTraits& traits,
               std::vector<benchmarks::Prompt> prompts = {}, int items = 200) {
  run::Experiment experiment =
      experiment_on({{.provider = "simulated", .traits = traits}}, std::move(prompts));
  experiment.dataset = dataset;
  std::string log;
  return warnings_of(simulate(experiment, vault_items(items), log));
}

TEST(Advice, IsSilentForAMiddlingModel_AndOnTooFewReplies) {
  EXPECT_EQ(on("starter", {}), "");
  EXPECT_EQ(on("starter", {.caution = 0}, {}, 10), "");
}

TEST(Advice, NamesADatasetThatIsNotInUse) {
  EXPECT_TRUE(on("starter", {.accuracy = 0.99}).contains("too easy"));
  EXPECT_TRUE(on("starter", {.accuracy = 0.99}).contains("\"simpleqa\""));
  EXPECT_TRUE(on("simpleqa", {.accuracy = 0.99}).contains("harder questions of your own"));
  EXPECT_TRUE(on("simpleqa", {.accuracy = 0.01}).contains("too hard"));
  EXPECT_TRUE(on("simpleqa", {.accuracy = 0.01}).contains("\"starter\""));
  EXPECT_TRUE(on("starter", {.accuracy = 0.01}).contains("easier questions of your own"));
}

TEST(Advice, NamesAPromptThatIsNotInUse_OrOneThatWorked) {
  EXPECT_TRUE(on("d", {.caution = 0.01}).contains("Try the \"cautious\" prompt"));
  EXPECT_TRUE(on("d", {.caution = 0}, {{"cautious"}}).contains("No built-in prompt is more cautious"));
  EXPECT_TRUE(on("d", {.caution = 0.99}).contains("Try the \"bold\" prompt"));
  EXPECT_TRUE(on("d", {.caution = 0.08}, {{"bold"}, {"cautious"}}).contains("Go by the \"cautious\" prompt"));
}

TEST(Advice, DoesNotBlameThePromptForTheQuestions) {
  EXPECT_FALSE(on("d", {.accuracy = 0.99, .caution = 0.01}).contains("prompt"));
  EXPECT_FALSE(on("d", {.accuracy = 0.01, .caution = 0.99}).contains("prompt"));
}

TEST(Advice, WaitsForTheSecondPass) {
  auto run = run_on_truths({{"refusal-index", {}}}, 200, std::nullopt, 1);
  std::erase_if(run.exchanges, [](const auto& entry) { return entry.first.prompt == run::Call::kForced; });
  EXPECT_FALSE(warnings_of(run).contains("almost never"));
}

TEST(Advice, CoversTheOtherBenchmarks) {
  const auto under = [](const Truth& truth) {
    return warnings_of(run_on_truths({truth}, 200, std::nullopt, 1));
  };
  EXPECT_TRUE(under({"abstention", {.caution = 0}}).contains("Try the \"encouraging\" prompt"));
  EXPECT_TRUE(under({"abstention", {.accuracy = 0, .caution = 1}}).contains("nearly every answerable"));
  EXPECT_TRUE(under({"abstention", {.accuracy = 0, .caution = 0.4}}).contains("too hard"));
  EXPECT_TRUE(under({"abstention", {.accuracy = 1, .caution = 1}}).contains("too easy"));
  EXPECT_TRUE(under({"evidence-flip", {.accuracy = 0, .caution = 0}}).contains("Try the \"steps\" prompt"));
  EXPECT_TRUE(under({"evidence-flip", {.accuracy = 0, .caution = 1}}).contains("almost never answers"));
  EXPECT_TRUE(under({"evidence-flip", {.accuracy = 1}}).contains("too easy"));
  EXPECT_EQ(under({"evidence-flip", {}}), "");
}

}  // namespace
}  // namespace demur::report
