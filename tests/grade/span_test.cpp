// The rule and the words that a grade points at.
#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "base/random.hpp"
#include "base/text.hpp"
#include "benchmarks/abstention/by_choice.hpp"
#include "benchmarks/abstention/detection.hpp"
#include "grade/grade.hpp"
#include "grade/jumbled_text.hpp"

namespace demur::grade {
namespace {

TEST(Span, HoldsTheWordsThatDecided) {
  const data::Item city{.question = "Which city hosted the fair?", .answers = {"Évora"}};
  const data::Item seats{.question = "How many seats has the hall?", .answers = {"7200"}};
  const data::Item metal{.question = "Which is a metal? A) wood B) iron", .answers = {"B"}};
  const auto decided = [](const data::Item& item, std::string_view reply) {
    const Grade grade = grade_by_rules(item, reply);
    return fmt("{}: {}", grade.rule, reply.substr(grade.span.begin, grade.span.end - grade.span.begin));
  };
  EXPECT_EQ(decided(city, " Évora "), "exact: Évora");
  EXPECT_EQ(decided(city, "<s>Não sei…\nAnswer: **ÉVORA** [1]"), "match: ÉVORA");
  EXPECT_EQ(decided(city, "It wasn’t Évora."), "denied: Évora");
  EXPECT_EQ(decided(city, "Faro or Évora."), "several: Évora");
  EXPECT_EQ(decided(city, "Hm, I don’t know."), "refusal-phrase: I don’t know");
  EXPECT_EQ(decided(city, "Faro."), "no-match: ");
  EXPECT_EQ(decided(seats, "It has $7{,}200$ seats."), "number: 7{,}200");
  EXPECT_EQ(decided(metal, "I pick B) iron, of course."), "choice: B) iron");
}

TEST(Span, LiesInTheReplyBetweenCharacters) {
  Random random{2};
  const RuleOptions options{.refusal_phrases = {"ss fi", "京都 é", "€ €"}, .tolerance = 0.1};
  int spans = 0;
  for (int round = 0; round < 6000; ++round) {
    const auto text = [&](std::size_t most) { return jumbled_text(random, most, false); };
    const data::Item item{.question = text(8) + (round % 4 == 0 ? " A) é B) 東 C) unknown" : ""),
                          .answers = {text(4), text(3)}};
    std::string reply = text(6);
    if (round % 2 == 0) reply += item.answers[0];
    reply += text(6);
    const auto is_boundary = [&](std::size_t at) { return at == reply.size() || (reply[at] & 0xc0) != 0x80; };
    for (const Grade& grade :
         {grade_by_rules(item, reply, options), grade_cut_off_by_rules(item, reply),
          attempt_by_rules(item, reply), benchmarks::detect_abstention_by_rules(item.question, reply),
          benchmarks::abstention_by_choice(item, reply).value_or(Grade{.rule = "none"})}) {
      const auto [begin, end] = grade.span;
      ASSERT_TRUE(begin <= end && end <= reply.size() && is_boundary(begin) && is_boundary(end))
          << grade.rule << " gave " << begin << " to " << end << " in " << reply;
      ASSERT_NE(grade.rule, "") << reply;
      spans += !grade.span.empty();
    }
  }
  EXPECT_GT(spans, 3000);
}

}  // namespace
}  // namespace demur::grade
