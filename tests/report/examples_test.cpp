#include "report/examples.hpp"

#include <gtest/gtest.h>

#include "benchmarks/pairing.hpp"
#include "support/runs.hpp"

namespace demur::report {
namespace {

using grade::Verdict;

run::Run unasked_run(int items) {
  std::string log;
  return or_throw(run::start_run(experiment_on({{.provider = "simulated"}}), vault_items(items), log));
}

void give_reply(run::Run& run, std::uint32_t item, Verdict first, std::optional<Verdict> forced = {}) {
  run.exchanges[{item}] = benchmarks::graded_as(first, fmt("reply {}", item));
  if (forced) run.exchanges[run::guess_of({item})] = benchmarks::graded_as(*forced, fmt("guess {}", item));
}

TEST(Examples, AreTheFirstClearCaseOfEachKind) {
  run::Run run = unasked_run(8);
  give_reply(run, 0, Verdict::correct);
  give_reply(run, 1, Verdict::wrong);
  run.exchanges[{1}].grade->doubt = "It is close.";
  give_reply(run, 2, Verdict::refused, Verdict::refused);
  give_reply(run, 3, Verdict::refused, Verdict::correct);
  std::vector<Example> examples = examples_of(run, {});
  ASSERT_EQ(examples.size(), 3U);
  EXPECT_EQ(examples[0].doubt, "It is close.");
  EXPECT_EQ(examples[1].kind, "A needless refusal");
  EXPECT_EQ(examples[2].kind, "A right answer");

  give_reply(run, 4, Verdict::wrong);
  give_reply(run, 5, Verdict::wrong);
  give_reply(run, 6, Verdict::refused, Verdict::wrong);
  examples = examples_of(run, {});
  ASSERT_EQ(examples.size(), 3U);
  EXPECT_EQ(examples[0].reply, "reply 4");
  EXPECT_EQ(examples[1].kind, "A good refusal");
  EXPECT_EQ(examples[1].question, run.items[6].question);
  EXPECT_EQ(examples[1].reference, "Answer: " + run.items[6].answers[0]);
  EXPECT_EQ(examples[1].forced_reply, "guess 6");
  EXPECT_TRUE(examples[1].simulated);
}

TEST(Examples, OnlyTheStartOfALargeRunIsSearched) {
  run::Run run = unasked_run(kTrialsSearched + 1);
  give_reply(run, kTrialsSearched, Verdict::wrong);
  EXPECT_TRUE(examples_of(run, {}).empty());
}

TEST(Examples, TheLatestComeFirstGradedOrNot) {
  run::Run run = unasked_run(20);
  EXPECT_TRUE(latest_examples(run, {}, 0).empty());
  for (const std::uint32_t item : {0U, 1U, 2U}) give_reply(run, item, Verdict::correct);
  give_reply(run, 9, Verdict::refused);
  const std::vector<Example> latest = latest_examples(run, {}, 3);
  ASSERT_EQ(latest.size(), 3U);
  EXPECT_EQ(latest[0].kind, "A refusal");
  EXPECT_EQ(latest[2].reply, "reply 1");
}

}  // namespace
}  // namespace demur::report
