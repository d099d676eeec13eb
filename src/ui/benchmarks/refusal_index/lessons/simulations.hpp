// Lessons 2 to 4: the simulated model and the copula, read by the real estimator.
#pragma once

#include "models/model.hpp"
#include "report/charts/chart.hpp"
#include "stats/copula.hpp"

namespace demur::ui {

inline constexpr int kCautionQuestions = 20'000;
inline constexpr int kScatterRuns = 30;

// One run of the simulated model. With one seed, a change of caution alone moves no question's difficulty.
stats::Counts simulated_counts(const models::SimulatedTraits& traits, int questions, std::uint64_t seed);

// The index, the F-score and correct given attempted, against the share refused.
report::Chart caution_chart(double index);

// How likely the table is under each ρ, as a share of the likeliest. The thresholds are the fit's.
report::Chart likelihood_chart(const stats::Counts& counts, const stats::CopulaFit& fit, double true_rho);

struct Scatter {
  report::Chart chart;
  std::string reading;
};

Scatter scatter_of_runs(double index, int questions, std::uint64_t seed);

}  // namespace demur::ui
