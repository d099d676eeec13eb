// Lessons 2 to 4: the simulated model and the copula, read by the real estimator.
#pragma once

#include <cstdint>
#include <string>

#include "benchmarks/refusal_index/metrics.hpp"
#include "models/model.hpp"
#include "report/charts/chart.hpp"
#include "stats/copula.hpp"

namespace demur::ui {

inline constexpr int kScatterRuns = 30;

// What the simulated model does in the long run. No sample is drawn, so no luck moves these figures.
struct LongRun {
  benchmarks::RefusalMetrics metrics;  // only their values mean anything
  std::string reading;
  std::string luck;  // how far a real run would stray from them
};

LongRun long_run_of(const models::SimulatedTraits& traits);

// The index, the F-score and correct given attempted in the long run, against the share refused.
report::Chart caution_chart(double index);

// What the estimator reads from the cloud's four counts, beside the truth.
std::string read_cloud(const stats::Counts& counts, double true_rho);

// How likely the table is under each ρ, as a share of the likeliest. The thresholds are the fit's.
report::Chart likelihood_chart(const stats::Counts& counts, const stats::CopulaFit& fit, double true_rho);

struct Scatter {
  report::Chart chart;
  std::string reading;
};

Scatter scatter_of_runs(double index, int questions, std::uint64_t seed);

}  // namespace demur::ui
