#include "stats/concordance.hpp"

#include <algorithm>
#include <cmath>

namespace demur::stats {
namespace {

constexpr double kTie = 1e-9;

// From the middle rank, so that they add up to 0. Tied scores share the mean of their ranks.
double centred_rank(std::span<const double> row, double score) {
  double rank = 0;
  for (const double other : row)
    if (std::fabs(score - other) > kTie) rank += score > other ? 0.5 : -0.5;
  return rank;
}

}  // namespace

std::optional<Concordance> concordance_of(std::span<const std::vector<double>> scores) {
  if (scores.empty() || scores[0].empty()) return std::nullopt;
  const std::size_t models = scores[0].size();
  std::vector<double> rank_sums(models), wins(models);
  double squares = 0;
  Concordance result;
  for (const std::vector<double>& row : scores) {
    const double best = std::ranges::max(row);
    const auto leads = [&](double score) { return best - score <= kTie; };
    if (std::ranges::all_of(row, leads)) continue;
    ++result.settings;
    const auto leaders = static_cast<double>(std::ranges::count_if(row, leads));
    for (std::size_t model = 0; model < models; ++model) {
      const double rank = centred_rank(row, row[model]);
      rank_sums[model] += rank;
      squares += rank * rank;
      if (leads(row[model])) wins[model] += 1 / leaders;
    }
  }
  if (result.settings < 2) return std::nullopt;
  const auto settings = static_cast<double>(result.settings);
  for (std::size_t model = 0; model < models; ++model) {
    result.kendalls_w += rank_sums[model] * rank_sums[model];
    const double share = wins[model] / settings;
    if (share > 0)
      result.winner_entropy += share * std::log(1 / share) / std::log(static_cast<double>(models));
  }
  result.kendalls_w /= settings * squares;
  return result;
}

}  // namespace demur::stats
