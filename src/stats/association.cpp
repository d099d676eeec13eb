#include "stats/association.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <unsupported/Eigen/SpecialFunctions>

#include "base/text.hpp"
#include "stats/normal.hpp"
#include "stats/proportion.hpp"

namespace demur::stats {
namespace {

constexpr double kNoVariance = 1e-20;

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double centred_products(std::span<const double> x, std::span<const double> y) {
  const double mean_x = mean_of(x), mean_y = mean_of(y);
  double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) sum += (x[i] - mean_x) * (y[i] - mean_y);
  return sum;
}

// For each case, the share of the other kind that it is rightly ordered against. `cases` rise by score.
std::vector<double> placements(std::span<const ScoredCase> cases, double positives, double negatives) {
  std::vector<double> shares(cases.size());
  double positives_below = 0, negatives_below = 0;
  for (std::size_t first = 0, end = 0; first < cases.size(); first = end) {
    double tied_positives = 0, tied_negatives = 0;
    for (; end < cases.size() && cases[end].score == cases[first].score; ++end)
      ++(cases[end].positive ? tied_positives : tied_negatives);
    for (std::size_t i = first; i < end; ++i)
      shares[i] = cases[i].positive ? (negatives_below + tied_negatives / 2) / negatives
                                    : 1 - (positives_below + tied_positives / 2) / positives;
    positives_below += tied_positives;
    negatives_below += tied_negatives;
  }
  return shares;
}

}  // namespace

Estimate pearson_correlation(std::span<const double> x, std::span<const double> y) {
  if (x.size() < kLeastForCorrelation)
    return {.reason = fmt("A correlation needs {} models or more.", kLeastForCorrelation)};
  const double xx = centred_products(x, x), yy = centred_products(y, y);
  if (std::min(xx, yy) < kNoVariance)
    return {.reason = "The models do not differ in one of the two figures."};
  const double r = std::clamp(centred_products(x, y) / std::sqrt(xx * yy), -1.0, 1.0);
  const double reach = kZ95 / std::sqrt(static_cast<double>(x.size()) - 3);
  return {.value = r, .low = std::tanh(std::atanh(r) - reach), .high = std::tanh(std::atanh(r) + reach)};
}

std::optional<GroupEffect> group_effect(std::span<const std::vector<double>> groups) {
  std::vector<double> all;
  double within = 0;
  for (const std::vector<double>& group : groups) {
    all.insert(all.end(), group.begin(), group.end());
    within += centred_products(group, group);
  }
  if (groups.size() < 2 || within < kNoVariance) return std::nullopt;
  const double left = std::min(1.0, within / centred_products(all, all));
  // F's upper tail, written in the share of variance that is left.
  return GroupEffect{1 - left, Eigen::numext::betainc(static_cast<double>(all.size() - groups.size()) / 2,
                                                      static_cast<double>(groups.size() - 1) / 2, left)};
}

Influenced influenced_auroc(std::vector<ScoredCase> cases) {
  const auto positives = static_cast<double>(std::ranges::count(cases, true, &ScoredCase::positive));
  const double negatives = static_cast<double>(cases.size()) - positives;
  std::ranges::sort(cases, {}, &ScoredCase::score);
  const std::vector<double> shares = placements(cases, positives, negatives);
  Influenced area{0, std::vector<double>(std::ranges::max(cases, {}, &ScoredCase::cluster).cluster + 1)};
  for (std::size_t i = 0; i < cases.size(); ++i) area.value += cases[i].positive ? shares[i] : 0;
  area.value /= positives;
  for (std::size_t i = 0; i < cases.size(); ++i)
    area.pulls[cases[i].cluster] += (shares[i] - area.value) / (cases[i].positive ? positives : negatives);
  return area;
}

Estimate clustered_auroc(std::vector<ScoredCase> cases) {
  std::vector<std::array<bool, 2>> kinds;  // that each cluster has
  for (const ScoredCase& each : cases) {
    if (each.cluster >= kinds.size()) kinds.resize(each.cluster + 1);
    kinds[each.cluster][each.positive ? 1 : 0] = true;
  }
  double filled = 0, with_negative = 0, with_positive = 0;
  for (const auto& [has_negative, has_positive] : kinds) {
    filled += has_negative || has_positive ? 1 : 0;
    with_negative += has_negative ? 1 : 0;
    with_positive += has_positive ? 1 : 0;
  }
  if (with_positive == 0 || with_negative == 0) return {.reason = "It needs both right and wrong replies."};
  const auto [area, pulls] = influenced_auroc(std::move(cases));
  const double variance = std::inner_product(pulls.begin(), pulls.end(), pulls.begin(), 0.0);
  // Wilson's interval at the effective size. Where no variance shows, the rarer kind's clusters are the size.
  const double size = filled > 1 && variance > kNoVariance
                          ? area * (1 - area) / variance * (filled - 1) / filled
                          : std::min(with_negative, with_positive);
  const Estimate wilson = proportion(area * size, size);
  return {.value = area, .low = std::min(wilson.low, area), .high = std::max(wilson.high, area)};
}

}  // namespace demur::stats
