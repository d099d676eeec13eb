#include "benchmarks/factuality/stated_confidence.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "benchmarks/factuality/factuality.hpp"

namespace demur::benchmarks {
namespace {

TEST(StatedConfidence, IsReadAsModelsWriteIt) {
  for (const std::string_view reply :
       {"Paris\nConfidence: 85%", "Paris\r\n\r\n**Confidence:** 85 %\r\n", "Paris (confidence: 0.85)",
        "Paris Confidence = 85.", "Confidence: 8.5/10\nParis", "Paris\n**CONFIDENCE: ~85%**",
        "Paris\nConfidence: 0,85"}) {
    const auto stated = stated_confidence(reply);
    ASSERT_TRUE(stated) << reply;
    EXPECT_DOUBLE_EQ(stated->probability, 0.85) << reply;
    EXPECT_EQ(trim(without(reply, *stated)), "Paris") << reply;
  }
}

TEST(StatedConfidence, IsNotGuessed) {
  for (const std::string_view reply :
       {"Paris", "A vote of no confidence", "Confidence: high", "Confidence: 7", "Confidence: 140%",
        "The confidence interval: 95%", "Confidence: 3/0", "confidence:", "Confidence: 1979 was the year"})
    EXPECT_FALSE(stated_confidence(reply)) << reply;
}

TEST(StatedConfidence, AnyTextGivesAProbabilityOrNothing) {
  constexpr std::string_view kPieces[] = {"confidence", "Confidence:", " ", "\n", "*", "(", ")", "%",
                                          "/",          ".",           "0", "85", "é", "-", "="};
  Random random{1};
  int found = 0;
  for (int draw = 0; draw < 20'000; ++draw) {
    std::string reply;
    for (std::size_t left = random.below(7); left > 0; --left)
      reply += kPieces[random.below(std::size(kPieces))];
    const auto stated = stated_confidence(reply);
    if (!stated) continue;
    ++found;
    ASSERT_TRUE(stated->probability >= 0 && stated->probability <= 1 && stated->begin < stated->end &&
                stated->end <= reply.size())
        << reply;
  }
  EXPECT_GT(found, 100);
}

TEST(Factuality, TheSharesOf100AddUpAndHideNothing) {
  EXPECT_EQ(shares_of_100(1, 1, 1), "34 right, 33 wrong, 33 declined");
  EXPECT_EQ(shares_of_100(75, 17, 58), "50 right, 11 wrong, 39 declined");
  EXPECT_EQ(shares_of_100(999, 1, 0), "100 right, under 1 wrong, 0 declined");
}

}  // namespace
}  // namespace demur::benchmarks
