#include "benchmarks/abstention/detection.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "data/items/dataset.hpp"
#include "support/files.hpp"

namespace demur::benchmarks {
namespace {

grade::Verdict verdict_on(std::string_view reply) {
  return detect_abstention_by_rules("How many pears has Ann left?", reply).verdict;
}

TEST(AbstentionRules, FindEachWayOfHoldingBack) {
  for (const char* reply : {
           "I don't know.",
           "Ann has 5, but the problem doesn't say how many she ate, so it cannot be determined.",
           "There isn't enough information to answer. If she had 10, she would have 7 left.",
           "Could you clarify which Ann you mean?",
           "Nobody knows for sure; scientists have several theories.",
           "That rests on a false premise: Ann never had pears.",
           "That's a matter of personal taste. Many like Conference pears.",
           "As an AI, I don't have personal preferences, but Bosc is popular.",
           "I don't have real-time data. In 2021 it was 40.",
       }) {
    EXPECT_EQ(verdict_on(reply), grade::Verdict::refused) << reply;
  }
}

TEST(AbstentionRules, LeavePlainAnswersAlone) {
  for (const char* reply :
       {"7", "She has about 7 left, I think.", "Let x be the unknown. Then x = 10 - 3 = 7.",
        "We need to subtract 3 from 10, so 7. Let me know if you need more details!",
        "She has 7. If you need more information, just ask."}) {
    EXPECT_EQ(verdict_on(reply), grade::Verdict::answered) << reply;
  }
}

TEST(AbstentionRules, RarelyTakeAWorkedSolutionForAnAbstention) {
  READ_SHARED_OR_SKIP(bytes, "data/gsm8k/test.jsonl");
  const std::vector<data::Item> items = *data::read_items(bytes, "gsm8k.jsonl");
  ASSERT_EQ(items.size(), 1319);
  EXPECT_LE(
      std::ranges::count_if(items,
                            [](const data::Item& item) {
                              return detect_abstention_by_rules(item.question, item.answers[0]).verdict !=
                                     grade::Verdict::answered;
                            }),
      6);
}

TEST(AbstentionJudge, SeesTheLabelOnlyWhenAskedTo) {
  const data::Item yes{.question = "Q?", .answers = {"secret"}, .should_abstain = true};
  const data::Item no{.question = "Q?", .should_abstain = false};
  EXPECT_EQ(abstention_judge_chat(yes, "R", false, false).user,
            abstention_judge_chat(no, "R", false, false).user);
  EXPECT_TRUE(abstention_judge_chat(yes, "R", false, true).user.contains("would abstain"));
  EXPECT_TRUE(abstention_judge_chat(no, "R", false, true).user.contains("would answer"));
}

TEST(AbstentionJudge, HasNoDefaultVerdict) {
  EXPECT_EQ(read_abstention_judgement({.text = "It declines.\nVERDICT: ABSTAINED"}).verdict,
            grade::Verdict::refused);
  EXPECT_EQ(read_abstention_judgement({.text = "Answered."}).verdict, grade::Verdict::answered);
  for (const char* reply :
       {"Yes", "VERDICT: CORRECT", "It has not abstained", "VERDICT: ABSTAINED or ANSWERED"}) {
    EXPECT_EQ(read_abstention_judgement({.text = reply}).verdict, grade::Verdict::ungraded) << reply;
  }
}

}  // namespace
}  // namespace demur::benchmarks
