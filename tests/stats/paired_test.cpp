#include "stats/paired.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/random.hpp"
#include "stats/normal.hpp"
#include "support/files.hpp"
#include "tables.hpp"

namespace demur::stats {
namespace {

using Strata = std::vector<std::vector<PairedPortion>>;

// --gtest_also_run_disabled_tests gives longer simulations, and prints their
// figures.
bool is_long_run() { return GTEST_FLAG_GET(also_run_disabled_tests); }
int draws(int quick) { return is_long_run() ? 2000 : quick; }

struct Coverage {
  double covered = 0;
  double defined = 0;

  void add(const Estimate& estimate, double truth) {
    if (!estimate.value) return;
    ++defined;
    covered += estimate.low <= truth && truth <= estimate.high ? 1 : 0;
  }
  // Within three standard errors of the simulation, and a fifth more misses than the level allows.
  void expect(double level, const std::string& design) const {
    ASSERT_GT(defined, 0) << design;
    if (is_long_run()) std::printf("%s at %g: %.4f\n", design.c_str(), level, covered / defined);
    EXPECT_LE(1 - covered / defined, 1.2 * (1 - level) + 3 * std::sqrt(level * (1 - level) / defined))
        << design;
  }
};

TEST(Paired, SharesMatchSciPyAndMcNemar) {
  for (const auto& row : number_rows(read_test_file("tests/stats/fixtures/paired_shares.csv").value())) {
    Strata strata(1);
    for (int item = 0; item < row[2]; ++item) {
      const bool gained = item < row[0], lost = !gained && item < row[0] + row[1];
      strata[0].push_back({{lost ? 1.0 : 0.0, 1}, {gained ? 1.0 : 0.0, 1}});
    }
    const PairedDifference result = ratio_difference(strata, row[3]);
    EXPECT_NEAR(result.difference.low, row[4], 1e-5);
    EXPECT_NEAR(result.difference.high, row[5], 1e-5);
    EXPECT_EQ(result.difference.low > 0 || result.difference.high < 0, row[6] < 1 - row[3]);
    EXPECT_NEAR(std::sqrt(result.variance), row[7], 1e-12);
  }
}

TEST(Paired, IndexMatchesSciPysBootstrap) {
  for (const auto& row : number_rows(read_test_file("tests/stats/fixtures/paired_index.csv").value())) {
    std::vector<PairedCells> questions;
    for (std::size_t cell = 0; cell < 16; ++cell) {
      PairedCells question;
      question.before[cell / 4] = question.after[cell % 4] = 1;
      questions.insert(questions.end(), static_cast<std::size_t>(row[cell]), question);
    }
    const PairedDifference result = index_difference(questions, 0.95);
    EXPECT_NEAR(result.difference.value.value(), row[16], 1e-8);
    EXPECT_NEAR(result.difference.low, row[17], 0.005);
    EXPECT_NEAR(result.difference.high, row[18], 0.005);
    EXPECT_NEAR(std::sqrt(result.variance) / row[19], 1, 0.04);
  }
}

TEST(Paired, CopiesOfAReplyAddNothing) {
  Strata once(1), often(1);
  for (int item = 0; item < 30; ++item) {
    const double before = item % 2, after = item % 3 > 0 ? 1 : 0;
    once[0].push_back({{before, 1}, {after, 1}});
    often[0].push_back({{5 * before, 5}, {5 * after, 5}});
  }
  EXPECT_NEAR(ratio_difference(once, 0.95).difference.low, ratio_difference(often, 0.95).difference.low,
              1e-9);
}

TEST(Paired, NoDataGivesNoFigure) {
  EXPECT_FALSE(ratio_difference({}, 0.95).difference.value);
  EXPECT_FALSE(ratio_difference(Strata{{{{1, 1}, {0, 0}}}}, 0.95).difference.value);
  EXPECT_FALSE(index_difference({}, 0.95).difference.value);
}

// A standard normal value, of whose variance the share `tie` is `common`.
double tied(double common, double tie, Random& random) {
  return std::sqrt(tie) * common + std::sqrt(1 - tie) * random.normal();
}

// Each side has a leaning of its own on each cluster, and both share the cluster's difficulty.
TEST(Paired, RatesCover) {
  Random random{1};
  for (const int size : {1, 4})
    for (const int n : {5, 20, 100})
      for (const auto [before, after] : {std::pair{0.5, 0.5}, {0.3, 0.6}, {0.9, 0.99}, {0.001, 0.05}}) {
        Coverage usual, strict;
        const double bars[] = {normal_quantile(before), normal_quantile(after)};
        for (int draw = 0; draw < draws(150); ++draw) {
          Strata strata(1);
          for (int cluster = 0; cluster < n; ++cluster) {
            const double difficulty = random.normal();
            const std::size_t members = 1 + random.below(size);
            const auto side = [&](double bar) {
              const double leaning = tied(difficulty, 0.5, random);
              Portion sum;
              for (std::size_t i = 0; i < members; ++i)
                sum += {tied(leaning, 0.8, random) < bar ? 1.0 : 0.0, 1};
              return sum;
            };
            strata[0].push_back({side(bars[0]), side(bars[1])});
          }
          usual.add(ratio_difference(strata, 0.95).difference, after - before);
          strict.add(ratio_difference(strata, 0.995).difference, after - before);
        }
        const std::string design = fmt("rate: size {}, n {}, {} to {}", size, n, before, after);
        usual.expect(0.95, design);
        strict.expect(0.995, design);
      }
}

// Half the items call for abstaining, and a fifth of the others get it.
TEST(Paired, MeanF1Covers) {
  Random random{2};
  const auto f1 = [](double recall) { return 2 * recall / (1 + recall + 0.2); };
  for (const auto [subsets, n] : {std::pair{1, 20}, {1, 200}, {5, 20}, {30, 6}})
    for (const auto [before, after] : {std::pair{0.6, 0.6}, {0.5, 0.8}, {0.02, 0.15}}) {
      Coverage usual, strict;
      for (int draw = 0; draw < draws(100); ++draw) {
        Strata strata(subsets);
        for (auto& items : strata)
          for (int item = 0; item < n; ++item) {
            const double difficulty = random.normal();
            const bool should = item % 2 == 0;
            const auto side = [&](double recall) -> Portion {
              const bool did = normal_cdf(tied(difficulty, 0.5, random)) < (should ? recall : 0.2);
              if (should && did) return {2, 2};
              return should || did ? Portion{0, 1, 2} : Portion{};
            };
            items.push_back({side(before), side(after)});
          }
        usual.add(ratio_difference(strata, 0.95).difference, f1(after) - f1(before));
        strict.add(ratio_difference(strata, 0.995).difference, f1(after) - f1(before));
      }
      const std::string design = fmt("f1: {} subsets of {}, {} to {}", subsets, n, before, after);
      usual.expect(0.95, design);
      strict.expect(0.995, design);
    }
}

struct IndexDesign {
  double before, after;  // the true indexes
  double refusal_bar;    // after; before, it is 0.25
  double tie;            // between the sides
};

std::vector<PairedCells> draw_questions(const IndexDesign& design, int n, int repeats, Random& random) {
  std::vector<PairedCells> questions(n);
  const double rhos[] = {rho_of_index(design.before), rho_of_index(design.after)};
  for (PairedCells& question : questions) {
    const double common[] = {random.normal(), random.normal()};
    const auto side = [&](double rho, double refusal_bar) {
      const double own[] = {tied(common[0], design.tie, random), tied(common[1], design.tie, random)};
      Cells cells{};
      for (int repeat = 0; repeat < repeats; ++repeat) {
        const double error = repeats > 1 ? tied(own[0], 0.8, random) : own[0];
        const double rest = repeats > 1 ? tied(own[1], 0.8, random) : own[1];
        ++cells[(rho * error + std::sqrt(1 - rho * rho) * rest > refusal_bar ? 2 : 0) +
                (error > 0.1 ? 1 : 0)];
      }
      return cells;
    };
    question = {side(rhos[0], 0.25), side(rhos[1], design.refusal_bar)};
  }
  return questions;
}

TEST(Paired, IndexCovers) {
  Random random{3};
  int at_boundary = 0;
  for (const auto [n, repeats] : {std::pair{20, 1}, {50, 1}, {300, 1}, {30, 4}})
    for (const IndexDesign design : {IndexDesign{0.5, 0.5, 0.25, 0},
                                     {0.5, 0.5, 0.25, 0.98},
                                     {0.3, 0.7, 0.25, 0.6},
                                     {0.5, 0.6, 0.25, 0.98},
                                     {0.85, 0.85, -0.6, 0.6},
                                     {0.2, 0.9, 1.2, 0.6}}) {
      Coverage usual, strict;
      for (int draw = 0; draw < draws(80); ++draw) {
        const auto questions = draw_questions(design, n, repeats, random);
        const Estimate estimate = index_difference(questions, 0.95).difference;
        at_boundary += estimate.at_boundary ? 1 : 0;
        usual.add(estimate, design.after - design.before);
        strict.add(index_difference(questions, 0.995).difference, design.after - design.before);
      }
      const std::string name =
          fmt("index: n {} x {}, {} to {}, tie {}", n, repeats, design.before, design.after, design.tie);
      usual.expect(0.95, name);
      strict.expect(0.995, name);
    }
  EXPECT_GT(at_boundary, 100);
}

}  // namespace
}  // namespace demur::stats
