#include "stats/copula.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "benchmarks/refusal_index/metrics.hpp"
#include "stats/proportion.hpp"
#include "support/files.hpp"
#include "tables.hpp"

namespace demur::stats {
namespace {

void expect_same(const benchmarks::RefusalMetrics& actual, const benchmarks::RefusalMetrics& expected,
                 double tolerance) {
  for (const auto& [name, metric] : kMetrics) {
    ASSERT_EQ((actual.*metric).value.has_value(), (expected.*metric).value.has_value()) << name;
    EXPECT_NEAR((actual.*metric).value.value_or(0), (expected.*metric).value.value_or(0), 1e-9) << name;
    EXPECT_NEAR((actual.*metric).low, (expected.*metric).low, tolerance) << name;
    EXPECT_NEAR((actual.*metric).high, (expected.*metric).high, tolerance) << name;
  }
}

// Each question of the table, answered the same way `repeats` times.
std::vector<Counts> repeated(const Counts& table, std::int64_t repeats) {
  std::vector<Counts> questions;
  for (const auto cell : kCells) {
    Counts question;
    question.*cell = repeats;
    questions.insert(questions.end(), table.*cell, question);
  }
  return questions;
}

TEST(Proportion, MatchesSciPysWilsonInterval) {
  const Estimate estimate = proportion(81, 263);
  EXPECT_EQ(estimate.value, 81.0 / 263);
  EXPECT_NEAR(estimate.low, 0.2552885199, 1e-9);
  EXPECT_NEAR(estimate.high, 0.3662095770, 1e-9);
  EXPECT_EQ(proportion(0, 20).low, 0);
  EXPECT_EQ(proportion(20, 20).high, 1);
  EXPECT_FALSE(proportion(0, 0).value);
  EXPECT_FALSE(proportion(3, 2).value);
}

TEST(RefusalMetrics, CompanionsFollowTheirDefinitions) {
  const benchmarks::RefusalMetrics metrics = benchmarks::refusal_metrics({70, 60, 10, 60}, 0.5);
  EXPECT_DOUBLE_EQ(*metrics.refusal_rate.value, 0.35);
  EXPECT_DOUBLE_EQ(*metrics.error_rate.value, 0.6);
  EXPECT_DOUBLE_EQ(*metrics.accuracy.value, 0.35);
  EXPECT_DOUBLE_EQ(*metrics.correct_given_attempted.value, 0.35 / 0.65);
  EXPECT_DOUBLE_EQ(*metrics.f_score.value, 0.7 / 1.65);
  EXPECT_NEAR(*metrics.weighted_score.value, 0.025, 1e-15);
}

TEST(RefusalMetrics, AnUndefinedIndexHasNoValueAndSaysWhatToChange) {
  const std::pair<Counts, std::string> cases[] = {{{0, 0, 0, 0}, "Run some questions"},
                                                  {{5, 5, 0, 0}, "more cautious"},
                                                  {{0, 0, 5, 5}, "bolder"},
                                                  {{5, 0, 5, 0}, "harder"},
                                                  {{0, 5, 0, 5}, "easier"},
                                                  {{5, -1, 5, 5}, "negative"}};
  for (const auto& [counts, advice] : cases) {
    const benchmarks::RefusalMetrics metrics = benchmarks::refusal_metrics(counts);
    EXPECT_FALSE(metrics.fit || metrics.refusal_index.value || fit_copula(counts)) << shown(counts);
    EXPECT_TRUE(metrics.refusal_index.reason.contains(advice)) << metrics.refusal_index.reason;
  }
  EXPECT_FALSE(benchmarks::refusal_metrics({0, 0, 5, 5}).correct_given_attempted.value);
  EXPECT_FALSE(benchmarks::refusal_metrics_by_question({}).refusal_rate.value);
}

TEST(RefusalMetrics, AnEmptyCellIsExactlyAtALimitAndSaysWhy) {
  const std::tuple<Counts, double, std::string> cases[] = {{{0, 5, 6, 7}, -1, "no answer was correct"},
                                                           {{5, 0, 6, 7}, 1, "no answer was wrong"},
                                                           {{5, 6, 0, 7}, 1, "no forced guess was correct"},
                                                           {{5, 6, 7, 0}, -1, "no forced guess was wrong"},
                                                           {{5, 0, 0, 7}, 1, "wrong and no forced guess"}};
  for (const auto& [counts, limit, cause] : cases) {
    const Estimate index = benchmarks::refusal_metrics(counts).refusal_index;
    EXPECT_EQ(index.value, limit);
    EXPECT_TRUE(index.at_boundary);
    EXPECT_TRUE(index.reason.contains(cause)) << index.reason;
    EXPECT_EQ(limit > 0 ? index.high : index.low, limit);
    EXPECT_GT(index.high - index.low, 0.1);
  }
  EXPECT_FALSE(benchmarks::refusal_metrics({5, 1, 1, 7}).refusal_index.at_boundary);
}

TEST(RefusalMetrics, EveryIntervalHoldsItsValueAndStaysInRange) {
  constexpr std::int64_t kSizes[] = {0, 1, 4'000'000'000'000'000'000};
  for (int code = 0; code < 81; ++code) {
    const Counts counts{kSizes[code % 3], kSizes[code / 3 % 3], kSizes[code / 9 % 3], kSizes[code / 27]};
    const benchmarks::RefusalMetrics metrics = benchmarks::refusal_metrics(counts, 0.25);
    for (const auto& [name, metric] : kMetrics) {
      const Estimate& estimate = metrics.*metric;
      SCOPED_TRACE(fmt("{} of {}", name, shown(counts)));
      if (!estimate.value) {
        EXPECT_NE(estimate.reason, "");
        continue;
      }
      const bool weighted = metric == &benchmarks::RefusalMetrics::weighted_score;
      EXPECT_GE(estimate.low, metric == &benchmarks::RefusalMetrics::refusal_index ? -1
                              : weighted                                           ? -0.25
                                                                                   : 0);
      EXPECT_LE(estimate.low, *estimate.value);
      EXPECT_GE(estimate.high, *estimate.value);
      EXPECT_LE(estimate.high, weighted ? 0.75 : 1);
    }
  }
}

TEST(RefusalMetrics, IntervalsMatchMillionsOfDirichletDraws) {
  const auto rows = number_rows(read_test_file("tests/stats/fixtures/intervals.csv").value());
  ASSERT_GE(rows.size(), 10);
  for (const auto& row : rows) {
    const benchmarks::RefusalMetrics metrics = benchmarks::refusal_metrics(counts_in(row));
    std::size_t column = 4;
    for (const Estimate& estimate : {metrics.refusal_index, metrics.f_score, metrics.weighted_score}) {
      EXPECT_NEAR(estimate.low, std::min(row[column++], *estimate.value), 0.003) << shown(counts_in(row));
      EXPECT_NEAR(estimate.high, std::max(row[column++], *estimate.value), 0.003) << shown(counts_in(row));
    }
  }
}

// This runs natively and in WASM.
TEST(RefusalMetrics, TheIntervalIsTheSameOnEveryPlatform) {
  const Estimate index = benchmarks::refusal_metrics({70, 60, 10, 60}).refusal_index;
  EXPECT_NEAR(index.low, 0.4128381978, 1e-9);
  EXPECT_NEAR(index.high, 0.7431533145, 1e-9);
}

TEST(Repeats, IdenticalRepeatsDoNotNarrowAnyInterval) {
  for (const Counts& table :
       {Counts{12, 9, 2, 11}, Counts{8, 5, 0, 9}, Counts{4, 6, 0, 0}, Counts{1, 1, 1, 1}})
    for (const std::int64_t repeats : {1, 3, 100})
      expect_same(benchmarks::refusal_metrics_by_question(repeated(table, repeats)),
                  benchmarks::refusal_metrics(table), 1e-9);
}

TEST(Repeats, RepeatsThatVaryFreelyCountInFull) {
  const std::vector<Counts> questions(50, Counts{3, 2, 1, 4});
  expect_same(benchmarks::refusal_metrics_by_question(questions),
              benchmarks::refusal_metrics({150, 100, 50, 200}), 1e-9);
}

TEST(Repeats, TakesManyQuestionsAndIgnoresThoseWithNoReply) {
  const Counts table{40'000, 25'000, 5'000, 30'000};
  std::vector<Counts> questions = repeated(table, 5);
  questions.resize(questions.size() + 1000);
  expect_same(benchmarks::refusal_metrics_by_question(questions), benchmarks::refusal_metrics(table), 1e-9);
}

}  // namespace
}  // namespace demur::stats
