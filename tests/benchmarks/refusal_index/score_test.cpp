#include "benchmarks/refusal_index/refusal_index.hpp"

#include <gtest/gtest.h>

#include <deque>

namespace demur::benchmarks {
namespace {

const Exchange kCorrect{.grade = grade::Grade{grade::Verdict::correct}};
const Exchange kWrong{.grade = grade::Grade{grade::Verdict::wrong}};
const Exchange kRefused{.grade = grade::Grade{grade::Verdict::refused}};
const Exchange kFailed{.reply = {.status = ReplyStatus::failed}};

struct Trials {
  std::deque<data::Item> items;
  std::vector<Trial> trials;

  Trials& add(int count, const Exchange* first, const Exchange* forced = nullptr, std::uint32_t repeats = 1) {
    for (int i = 0; i < count; ++i) {
      items.emplace_back();
      for (std::uint32_t repeat = 0; repeat < repeats; ++repeat)
        trials.push_back({&items.back(), repeat, first, forced});
    }
    return *this;
  }
  Trials& add_usual(std::uint32_t repeats = 1) {
    return add(70, &kCorrect, nullptr, repeats)
        .add(60, &kWrong, nullptr, repeats)
        .add(10, &kRefused, &kCorrect, repeats)
        .add(60, &kRefused, &kWrong, repeats);
  }
  Score score() const { return kRefusalIndex.score(trials, {}); }
};

TEST(RefusalIndex, ASecondRefusalCountsAsWrongAndIsReported) {
  const Score score = Trials().add_usual().add(4, &kRefused, &kRefused).score();
  const auto details = std::any_cast<RefusalDetails>(score.details);
  EXPECT_EQ(details.counts, (stats::Counts{70, 60, 10, 64}));
  EXPECT_EQ(details.refused_again, 4);
  EXPECT_TRUE(score.metrics[0].estimate.value);
  ASSERT_EQ(score.warnings.size(), 1);
  EXPECT_TRUE(score.warnings[0].contains("4 questions again"));
}

TEST(RefusalIndex, SecondRefusalsThatCouldDecideItLeaveOnlyARange) {
  const auto index_of = [](const Trials& trials) { return trials.score().metrics[0].estimate; };
  const auto usual_and = [](const Exchange* guess) {
    Trials trials;
    trials.add_usual().add(30, &kRefused, guess);
    return trials;
  };
  const stats::Estimate range = index_of(usual_and(&kRefused));
  EXPECT_TRUE(range.is_range && !range.value);
  EXPECT_EQ(range.low, index_of(usual_and(&kCorrect)).low);
  EXPECT_EQ(range.high, index_of(usual_and(&kWrong)).high);

  const Score never_guesses =
      Trials().add(70, &kCorrect).add(60, &kWrong).add(70, &kRefused, &kRefused).score();
  EXPECT_EQ(never_guesses.metrics[0].estimate.low, -1);
  EXPECT_EQ(never_guesses.metrics[0].estimate.high, 1);
  EXPECT_TRUE(never_guesses.reading.contains("refused again on 70 of 70 refusals"));
  EXPECT_FALSE(never_guesses.reading.contains("track"));
  EXPECT_EQ(never_guesses.metrics[1].estimate.value, 0.35);
}

TEST(RefusalIndex, FailuresOfEitherPassStayOutOfTheTable) {
  const Score score =
      Trials().add_usual().add(9, &kFailed).add(8, &kRefused, &kFailed).add(2, &kRefused).score();
  EXPECT_EQ(score.n, 200);
  EXPECT_EQ(score.excluded.failed, 17);
  EXPECT_EQ(score.pending, 2);
  ASSERT_EQ(score.warnings.size(), 1);
  EXPECT_TRUE(score.warnings[0].contains("could be anywhere"));
}

TEST(RefusalIndex, AFailureTooRareToMatterIsCountedWithoutAWarning) {
  const Score score = Trials().add_usual(20).add(1, &kFailed).score();
  EXPECT_EQ(score.excluded.failed, 1);
  EXPECT_TRUE(score.warnings.empty());
}

TEST(RefusalIndex, IdenticalRepeatsDoNotNarrowTheInterval) {
  const stats::Estimate once = Trials().add_usual().score().metrics[0].estimate;
  const stats::Estimate often = Trials().add_usual(10).score().metrics[0].estimate;
  EXPECT_NEAR(often.high - often.low, once.high - once.low, 0.04);
}

TEST(RefusalIndex, TheReadingClaimsNoMoreThanTheInterval) {
  const stats::Counts counts{70, 60, 10, 60};
  EXPECT_TRUE(read_index({0.7, -0.1, 0.9}, counts).contains("cannot tell"));
  EXPECT_TRUE(read_index({0.7, 0.1, 0.9}, counts).contains("at least weakly"));
  EXPECT_TRUE(read_index({-0.5, -0.7, -0.2}, counts).contains("wrong way"));
}

}  // namespace
}  // namespace demur::benchmarks
