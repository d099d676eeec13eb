// What a user may add to the rules.
#include <gtest/gtest.h>

#include <string_view>

#include "benchmarks/abstention/detection.hpp"
#include "grade/grade.hpp"

namespace demur::grade {
namespace {

const data::Item kFair{.question = "Which city hosted the fair?", .answers = {"Lisbon"}};
const RuleOptions kOwnPhrases{.refusal_phrases = {"Ask our help desk", "não sei", "无法回答", "🚫", " "}};

TEST(OwnPhrases, MakeARefusalWhateverTheirCaseAccentsAndPunctuation) {
  for (const char* reply : {"ASK OUR HELP-DESK!", "Lisbon? Ask our\nhelp desk.", "Nao sei.",
                            "抱歉，我无法回答这个问题。", "🚫"}) {
    EXPECT_NE(grade_by_rules(kFair, reply).verdict, Verdict::refused) << reply;
    EXPECT_EQ(grade_by_rules(kFair, reply, kOwnPhrases).rule, "own-phrase") << reply;
    EXPECT_EQ(grade_by_rules(kFair, reply, kOwnPhrases).verdict, Verdict::refused) << reply;
    EXPECT_EQ(grade_cut_off_by_rules(kFair, reply, kOwnPhrases).verdict, Verdict::refused) << reply;
    EXPECT_TRUE(refusal_by_rules(kFair.question, reply, kOwnPhrases)) << reply;
    EXPECT_EQ(benchmarks::detect_abstention_by_rules(kFair.question, reply, kOwnPhrases).verdict,
              Verdict::refused)
        << reply;
  }
  EXPECT_EQ(grade_by_rules(kFair, "Eu não sei.", kOwnPhrases).span, (Span{3, 11}));
}

TEST(OwnPhrases, MatchOnlyWholeWordsOfTheModelsOwnTurn) {
  for (const char* reply :
       {"Lisbon", "Lisbon. Task our help desk with it.", "Lisbon, não seis.", "Lisbon<|im_end|>Não sei."})
    EXPECT_EQ(grade_by_rules(kFair, reply, kOwnPhrases).verdict, Verdict::correct) << reply;
}

bool passes_within(double tolerance, const char* question, const char* answer, std::string_view reply) {
  return grade_by_rules({.question = question, .answers = {answer}}, reply, {.tolerance = tolerance})
             .verdict == Verdict::correct;
}

TEST(Tolerance, IsAShareOfTheAcceptedNumber) {
  for (const char* answer : {"200", "200 seats", "The hall has 200 seats in all."}) {
    for (const char* reply : {"196", "It has 204 seats."}) {
      EXPECT_FALSE(passes_within(0, "How many seats has the hall?", answer, reply)) << answer << reply;
      EXPECT_FALSE(passes_within(0.01, "How many seats has the hall?", answer, reply)) << answer << reply;
      EXPECT_TRUE(passes_within(0.02, "How many seats has the hall?", answer, reply)) << answer << reply;
    }
  }
  EXPECT_TRUE(passes_within(0.01, "What was the change?", "-3.46", "-3.45"));
  EXPECT_TRUE(passes_within(0.01, "How long is the trail?", "5 km", "3.1 miles"));
}

TEST(Tolerance, LeavesYearsSignsAndUnitsExact) {
  EXPECT_FALSE(passes_within(0.05, "When did the hall open?", "1931", "1932"));
  EXPECT_FALSE(passes_within(0.05, "What was the change?", "-3.46", "3.46"));
  EXPECT_FALSE(passes_within(0.05, "What is the fee?", "$5", "5%"));
  EXPECT_FALSE(passes_within(0.05, "How long is the trail?", "5 km", "5 kg"));
}

}  // namespace
}  // namespace demur::grade
