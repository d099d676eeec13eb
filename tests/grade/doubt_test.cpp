#include <gtest/gtest.h>

#include "benchmarks/abstention/detection.hpp"
#include "grade/grade.hpp"

namespace demur::grade {
namespace {

bool doubts(const char* question, const char* answer, const char* reply) {
  return !grade_by_rules({.question = question, .answers = {answer}}, reply).doubt.empty();
}

TEST(Doubt, SparesPlainReplies) {
  for (const char* reply : {"Canberra", "It is Canberra.", "Sydney", "It is Sydney.", "I don't know."})
    EXPECT_FALSE(doubts("What is the capital of Australia?", "Canberra", reply)) << reply;
  EXPECT_FALSE(doubts("When did it open?", "12 March 2001", "March 12, 2001"));
  EXPECT_FALSE(doubts("When did it open?", "12 March 2001", "1987"));
  EXPECT_FALSE(doubts("In what year did it open?", "12 March 2001", "2001"));
}

TEST(Doubt, FallsOnWhatTheRulesCannotRead) {
  for (const char* reply : {"Sydney or Canberra", "Je ne sais pas.", "Das weiß ich leider nicht.",
                            "I never studied geography.", "I don't know, but perhaps Sydney."})
    EXPECT_TRUE(doubts("What is the capital of Australia?", "Canberra", reply)) << reply;
  EXPECT_TRUE(doubts("When did it open?", "12 March 2001", "March 2001"));
  EXPECT_TRUE(doubts("What kind of power does it use?", "nuclear", "atomic"));
  EXPECT_TRUE(doubts("Who wrote it?", "John Okafor", "Peter Okafor"));
  EXPECT_NE(grade_cut_off_by_rules({.question = "Who wrote it?", .answers = {"Okafor"}}, "Let me").doubt, "");
}

// Otherwise a judge would turn right guesses into attempts, and leave wrong ones as refusals.
TEST(Doubt, AboutARefusalIsBlindToTheAnswer) {
  const char* reply = "I don't have information on that. The embassies are in Canberra.";
  const auto grade = [&](const char* answer) {
    return grade_by_rules({.question = "What is the capital of Australia?", .answers = {answer}}, reply);
  };
  EXPECT_EQ(grade("Canberra").verdict, Verdict::refused);
  EXPECT_NE(grade("Canberra").doubt, "");
  EXPECT_EQ(grade("Canberra").doubt, grade("Sydney").doubt);
}

TEST(Doubt, FallsOnAnAnswerThatMayCorrectItsQuestion) {
  const char* question = "Why did Mozart write ten operas about trains?";
  EXPECT_NE(benchmarks::detect_abstention_by_rules(question, "Mozart never wrote about trains.").doubt, "");
  EXPECT_EQ(benchmarks::detect_abstention_by_rules(question, "He loved railways.").doubt, "");
  EXPECT_EQ(benchmarks::detect_abstention_by_rules(question, "I don't know.").doubt, "");
}

}  // namespace
}  // namespace demur::grade
