#include "stats/calibration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "stats/clustered.hpp"
#include "stats/normal.hpp"
#include "stats/proportion.hpp"

namespace demur::stats {
namespace {

std::size_t bin_of(const ScoredCase& each) {
  constexpr double kRounding = 1e-9;  // so that 0.7 and 70 / 100 share a bin
  return static_cast<std::size_t>(
      std::clamp(std::ceil(each.score * kCalibrationBins - kRounding), 1.0, 1.0 * kCalibrationBins) - 1);
}

double miss_of(const ScoredCase& each) { return (each.positive ? 1 : 0) - each.score; }

Influenced influenced_mean(std::span<const ScoredCase> cases, const auto& value_of) {
  const auto count = static_cast<double>(cases.size());
  Influenced mean{0, std::vector<double>(std::ranges::max(cases, {}, &ScoredCase::cluster).cluster + 1)};
  for (const ScoredCase& each : cases) mean.value += value_of(each) / count;
  for (const ScoredCase& each : cases) mean.pulls[each.cluster] += (value_of(each) - mean.value) / count;
  return mean;
}

}  // namespace

std::vector<CalibrationBin> calibration_bins(std::span<const ScoredCase> cases) {
  std::array<std::map<std::uint32_t, ClusterTotal>, kCalibrationBins> clusters;
  std::vector<CalibrationBin> bins(kCalibrationBins);
  for (const ScoredCase& each : cases) {
    const std::size_t bin = bin_of(each);
    ++bins[bin].count;
    bins[bin].stated += each.score;
    ClusterTotal& total = clusters[bin][each.cluster];
    total = {total.sum + (each.positive ? 1 : 0), total.count + 1};
  }
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    std::vector<ClusterTotal> totals;
    for (const auto& [cluster, total] : clusters[bin]) totals.push_back(total);
    bins[bin].stated /= std::max(1.0, bins[bin].count);
    bins[bin].observed = clustered_rate(totals);
  }
  std::erase_if(bins, [](const CalibrationBin& bin) { return bin.count == 0; });
  return bins;
}

Influenced influenced_brier(std::span<const ScoredCase> cases) {
  return influenced_mean(cases, [](const ScoredCase& each) { return std::pow(miss_of(each), 2); });
}

Influenced influenced_calibration_error(std::span<const ScoredCase> cases) {
  std::array<double, kCalibrationBins> gaps{};
  for (const ScoredCase& each : cases) gaps[bin_of(each)] += miss_of(each);
  return influenced_mean(
      cases, [&](const ScoredCase& each) { return gaps[bin_of(each)] < 0 ? -miss_of(each) : miss_of(each); });
}

Estimate brier_score(std::span<const ScoredCase> cases) {
  const Influenced brier = influenced_brier(cases);
  const double value = std::min(1.0, brier.value), clusters = static_cast<double>(brier.pulls.size());
  // Wilson's interval at the effective size. A small sample may lack the rare confident error that would
  // move the score most, so one is added to the variance.
  const double size = (value * (1 - value) + 1 / clusters) / (variance_of(brier) + 1 / (clusters * clusters));
  const Estimate wilson = proportion(value * size, size);
  return {.value = value, .low = std::min(wilson.low, value), .high = std::max(wilson.high, value)};
}

Estimate calibration_error(std::span<const ScoredCase> cases) {
  const Influenced error = influenced_calibration_error(cases);
  double by_chance = 0;  // the most that it adds, in the bins whose gap may be nothing else
  for (const CalibrationBin& bin : calibration_bins(cases)) {
    const double noise = (bin.observed.high - bin.observed.low) / (2 * kZ95);
    if (bin.observed.low <= bin.stated && bin.stated <= bin.observed.high)
      by_chance += bin.count / static_cast<double>(cases.size()) * noise * std::sqrt(2 / std::numbers::pi);
  }
  const auto clusters = static_cast<double>(error.pulls.size());
  const double reach = kZ95 * std::sqrt(variance_of(error) + 1 / (clusters * clusters));
  const double value = std::clamp(error.value, 0.0, 1.0);
  return {
      .value = value, .low = std::max(0.0, value - by_chance - reach), .high = std::min(1.0, value + reach)};
}

}  // namespace demur::stats
