// Seeded simulations of how often each 95% interval holds the truth. Runs where a metric is undefined
// show no interval, and are left out for that metric.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/random.hpp"
#include "benchmarks/refusal_index/metrics.hpp"
#include "stats/normal.hpp"
#include "tables.hpp"

namespace demur::stats {
namespace {

struct Model {
  double rho, refusal_rate, error_rate;
};

constexpr Model kModels[] = {{-0.5, 0.4, 0.5}, {0, 0.5, 0.5},    {0, 0.2, 0.7},   {0.3, 0.7, 0.8},
                             {0.3, 0.15, 0.4}, {0.5, 0.35, 0.6}, {0.7, 0.5, 0.7}, {0.9, 0.3, 0.35}};

struct Design {
  int questions = 0;
  int repeats = 1;
  double likeness = 0;  // the correlation of the latent values of two replies to one question
};

constexpr Design kSingles[] = {{30}, {50}, {100}, {300}, {1000}};
constexpr Design kRepeats[] = {{30, 3, 0.5}, {30, 10, 0.9}, {30, 10, 0}, {100, 5, 0.7}, {300, 3, 0.9}};

#ifdef __EMSCRIPTEN__
constexpr int kQuickRuns = 25;
#else
constexpr int kQuickRuns = 12;  // sanitizers are slow
#endif

std::array<double, kMetrics.size()> truths(const Model& model) {
  const auto [rho, r, mu] = model;
  const double c = bivariate_upper_tail(normal_quantile(r), normal_quantile(mu), rho);
  return {
      index_of_rho(rho), r, mu, c, c / (1 - r), 2 * c / (2 - r), c - benchmarks::kDefaultPenalty * (1 - r)};
}

std::vector<Counts> simulate(const Model& model, const Design& design, Random& random) {
  const double h = -normal_quantile(model.refusal_rate);
  const double k = -normal_quantile(model.error_rate);
  std::vector<Counts> questions(design.questions);
  for (Counts& question : questions) {
    const std::array lasting{random.normal(), random.normal()};
    const auto latent = [&](int which) {
      return std::sqrt(design.likeness) * lasting[which] + std::sqrt(1 - design.likeness) * random.normal();
    };
    for (int repeat = 0; repeat < design.repeats; ++repeat) {
      const double refusal = latent(0);
      const double error = model.rho * refusal + std::sqrt(1 - model.rho * model.rho) * latent(1);
      ++(question.*kCells[2 * (refusal > h) + (error > k)]);
    }
  }
  return questions;
}

struct Tally {
  double covered = 0;
  double runs = 0;

  void add(const Estimate& estimate, double truth) {
    if (!estimate.value) return;
    ++runs;
    covered += estimate.low <= truth && truth <= estimate.high;
  }
  double percent() const { return 100 * covered / runs; }
};

// Each metric must cover 93–98% over all the designs, and in each one as far as its runs can tell.
void expect_coverage(std::span<const Design> designs, int runs) {
  std::array<Tally, kMetrics.size()> overall{};
  Random random{1};
  for (const Design& design : designs) {
    std::array<Tally, kMetrics.size()> pooled{};
    std::string line =
        fmt("n {} x {}, likeness {}; index by model:", design.questions, design.repeats, design.likeness);
    for (const Model& model : kModels) {
      const auto truth = truths(model);
      Tally index;
      for (int run = 0; run < runs; ++run) {
        const benchmarks::RefusalMetrics metrics =
            benchmarks::refusal_metrics_by_question(simulate(model, design, random));
        index.add(metrics.refusal_index, truth[0]);
        for (std::size_t i = 0; i < kMetrics.size(); ++i)
          for (Tally* tally : {&pooled[i], &overall[i]}) tally->add(metrics.*kMetrics[i].second, truth[i]);
      }
      line += fmt(" {:.1f}", index.percent());
    }
    line += "; each metric:";
    for (const Tally& tally : pooled) line += fmt(" {:.1f}", tally.percent());
    if (runs > kQuickRuns) std::puts(line.c_str());
    for (const Tally& tally : pooled)
      EXPECT_NEAR(tally.percent(), 95.5, std::max(2.5, 300 * std::sqrt(0.05 * 0.95 / tally.runs) + 0.5))
          << line;
  }
  for (std::size_t i = 0; i < kMetrics.size(); ++i)
    EXPECT_NEAR(overall[i].percent(), 95.5, 2.5) << kMetrics[i].first;
}

TEST(Coverage, OneReplyToEachQuestion) { expect_coverage(kSingles, kQuickRuns); }

TEST(Coverage, CorrelatedRepeats) { expect_coverage(kRepeats, kQuickRuns); }

// Takes minutes, and prints the figures in docs/validation.md, which gives the command.
TEST(Coverage, DISABLED_Study) {
  expect_coverage(kSingles, 1000);
  expect_coverage(kRepeats, 500);
}

}  // namespace
}  // namespace demur::stats
