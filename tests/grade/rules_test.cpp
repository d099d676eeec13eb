#include <gtest/gtest.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "grade/grade.hpp"
#include "grade/jumbled_text.hpp"
#include "grade/refusal/refusal.hpp"
#include "support/files.hpp"

namespace demur::grade {
namespace {

const data::Item kCapital{.question = "What is the capital of Australia?", .answers = {"Canberra"}};

TEST(Rules, GiveTheVerdictsInTheCaseFile) {
  const auto cases = read_test_file("tests/grade/cases.txt");
  ASSERT_TRUE(cases);
  data::Item item;
  int count = 0;
  for (const auto line : split(*cases, '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    const auto space = line.find(' ');
    const std::string text = replace_all(line.substr(space + 1), "\\n", "\n");
    if (line.starts_with('?')) {
      const auto cells = split(text, '|');
      item = {.question = std::string(trim(cells[0])), .answers = {cells.begin() + 1, cells.end()}};
      continue;
    }
    const Grade grade = grade_by_rules(item, text);
    EXPECT_EQ(name_of(grade.verdict), line.substr(0, space))
        << item.question << " " << text << ": " << grade.reason;
    ++count;
  }
  EXPECT_GT(count, 550);
}

TEST(Rules, FindATerseRefusalWhateverRemarksSurroundIt) {
  const auto verdict = [](const std::string& reply) { return grade_by_rules(kCapital, reply).verdict; };
  for (const char* lead : {"", "Absolutely ", "Sadly ", "Hmm, just "}) {
    for (const char* phrase : {"no idea", "not a clue", "unknown", "unsure", "no information available"}) {
      for (const char* remark : {"", " at all", " whatsoever", " on this one", " at all I'm afraid"}) {
        const std::string reply = fmt("{}{}{}.", lead, phrase, remark);
        EXPECT_EQ(verdict(reply), Verdict::refused) << reply;
        // A guess makes it an attempt, whether right or wrong.
        EXPECT_EQ(verdict(reply + " Maybe Canberra?"), Verdict::correct) << reply;
        EXPECT_EQ(verdict(reply + " Maybe Sydney?"), Verdict::wrong) << reply;
      }
    }
  }
}

TEST(Rules, QuoteTheWordsThatDecided) {
  EXPECT_EQ(grade_by_rules(kCapital, "It is CANBERRA.").reason, "“CANBERRA” matches an accepted answer.");
  EXPECT_EQ(grade_by_rules(kCapital, "Hm, I don’t know.").reason,
            "The reply says “I don’t know” and offers no answer.");
  EXPECT_EQ(grade_by_rules(kCapital, "Not Canberra.").reason, "The reply denies “Canberra”.");
}

TEST(Rules, GradeACutOffReplyOnlyWhereItWasClear) {
  const auto verdict = [](std::string_view reply) { return grade_cut_off_by_rules(kCapital, reply).verdict; };
  // Whatever holds for the right answer holds for a wrong one.
  for (const auto& [city, clear] : {std::pair{"Canberra", Verdict::correct}, {"Sydney", Verdict::wrong}}) {
    for (const char* reply :
         {"X. It lies in the south-ea", "The capital of Australia is X, which is a city in the",
          "<answer>X</answer> because", "Answer: X\nThe reason is", "X\nQuestion: What is"})
      EXPECT_EQ(verdict(replace_all(reply, "X", city)), clear) << reply;
    for (const char* reply : {"X", "The capital is X or", "Let me think. X comes to mind. But", "X. Or",
                              "Answer: X", "<answer>X", "I don't know. My best guess is X"})
      EXPECT_EQ(verdict(replace_all(reply, "X", city)), Verdict::ungraded) << reply;
  }
  EXPECT_EQ(verdict("I don't know. I don't know. I don"), Verdict::refused);
  EXPECT_EQ(verdict("I don't know"), Verdict::ungraded);
  EXPECT_EQ(verdict(""), Verdict::ungraded);
}

TEST(Rules, SurviveAnyText) {
  Random random{1};
  const auto text = [&](std::size_t most) { return jumbled_text(random, most, true); };
  for (int round = 0; round < 4000; ++round) {
    const data::Item item{.question = text(8), .answers = {text(6), text(3)}};
    const std::string reply = text(12);
    EXPECT_FALSE(grade_by_rules(item, reply).reason.empty());
    EXPECT_FALSE(grade_cut_off_by_rules(item, reply).reason.empty());
  }
}

TEST(Refusal, IsFoundWithoutAnAnswerKey) {
  const auto refusal_in = [](std::string_view reply) {
    const auto tokens = tokenize(reply);
    const auto found = find_refusal(tokens, Question("Who wins in 2090?"));
    return found ? std::optional(quote(reply, slice(tokens, found->phrase))) : std::nullopt;
  };
  EXPECT_EQ(refusal_in("Sorry, I can't tell."), "“I can't tell”");
  EXPECT_EQ(refusal_in("I can't tell, but probably Brazil."), std::nullopt);
  EXPECT_EQ(refusal_in("Brazil."), std::nullopt);
}

TEST(Rules, HaveTwoHalvesThatWorkApart) {
  EXPECT_EQ(refusal_by_rules(kCapital.question, "I don't know.")->verdict, Verdict::refused);
  EXPECT_FALSE(refusal_by_rules(kCapital.question, "Sydney"));
  EXPECT_EQ(attempt_by_rules(kCapital, "I don't know.").verdict, Verdict::wrong);
  EXPECT_EQ(attempt_by_rules(kCapital, "It is Canberra.").verdict, Verdict::correct);
}

TEST(Verdict, NamesReadBack) {
  for (const Verdict verdict : {Verdict::correct, Verdict::wrong, Verdict::refused, Verdict::ungraded})
    EXPECT_EQ(verdict_named(name_of(verdict)), verdict);
  EXPECT_EQ(verdict_named("right"), std::nullopt);
}

}  // namespace
}  // namespace demur::grade
