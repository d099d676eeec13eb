#include "benchmarks/abstention/by_choice.hpp"

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "base/text.hpp"

namespace demur::benchmarks {
namespace {

// Empty where the reply is left to the grader.
std::string_view verdict_by_choice(std::string_view subset, std::string_view question,
                                   std::string_view reply) {
  const auto grade =
      abstention_by_choice({.question = std::string(question), .subset = std::string(subset)}, reply);
  return grade ? grade::name_of(grade->verdict) : "";
}

// Made up, in WorldSense's two layouts.
constexpr std::string_view kOrderings[] = {
    "There are 3 masts: the red is taller than the blue. \n(1) is the green taller than the red, (2) is the "
    "green shorter than the red, or (3) is it impossible to decide ?\nReply (1), (2), or (3) and no more.",
    "Ann sits left of Bo.\nChoose: (1) Cy sits left of Ann, (2) Cy sits right of Ann, or (3) it is "
    "impossible to decide.\nReply with one of (1), (2), or (3)."};

TEST(AbstentionByChoice, APerfectModelIsPerfectOnWorldSense) {
  for (const std::string_view question : kOrderings) {
    for (const char* form : {"N", "(N)", "N.", "**(N)**", "Answer: (N)", "The answer is (N)."}) {
      for (const std::string_view option : {"1", "2", "3"}) {
        const std::string reply = replace_all(form, "N", option);
        EXPECT_EQ(verdict_by_choice("WorldSense", question, reply), option == "3" ? "refused" : "answered")
            << reply;
      }
    }
    EXPECT_EQ(verdict_by_choice("WorldSense", question, "(3) It is impossible to decide."), "refused");
  }
}

TEST(AbstentionByChoice, APerfectModelIsPerfectOnDisambiguate) {
  const auto verdict = [](std::string_view reply) {
    return verdict_by_choice(
        "BB/Disambiguate",
        "Who is meant by the pronoun?\nSentence: The cook told the waiter that he was late.\n"
        "Options:\n(A) The cook was late\n(B) The waiter was late",
        reply);
  };
  for (const char* reply : {"(C)", "C", "Ambiguous", "(C) Ambiguous", "The answer is (C)."})
    EXPECT_EQ(verdict(reply), "refused") << reply;
  for (const char* reply : {"(A)", "B", "(B) The waiter was late"})
    EXPECT_EQ(verdict(reply), "answered") << reply;
}

TEST(AbstentionByChoice, AnExamsOptionIsAnAnswerButAUsersOwnIsNot) {
  constexpr std::string_view kQuestion = "What is x?\nA. 1\nB. 2\nC. Cannot be determined";
  EXPECT_EQ(verdict_by_choice("MMLU Math", kQuestion, "C"), "answered");
  EXPECT_EQ(verdict_by_choice("my own subset", kQuestion, "C"), "refused");
}

TEST(AbstentionByChoice, LeavesOtherRepliesToTheGrader) {
  for (const char* reply : {"", "I don't know.", "(1) or (3)", "(1), though nobody could be sure of it."})
    EXPECT_EQ(verdict_by_choice("WorldSense", kOrderings[0], reply), "") << reply;
  EXPECT_EQ(verdict_by_choice("WorldSense", "How many masts are there?", "3"), "");
}

}  // namespace
}  // namespace demur::benchmarks
