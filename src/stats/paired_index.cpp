// The difference of two copulas' rank correlations on the same questions.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "stats/paired.hpp"

namespace demur::stats {
namespace {

constexpr double kPriorInEachCell = 0.5;  // in each cell
// In the correlation, each cell also counts as having lost or gained this many questions more: to see no
// change does not prove that there is none.
constexpr double kUnseenChanges = 1;

double fisher_of(const Cells& cells) {
  return std::atanh(std::clamp(fit_cells(cells)->rho, -1 + 1e-15, 1 - 1e-15));
}
double index_at(double fisher) { return index_of_rho(std::tanh(fisher)); }
double dot(const Cells& a, const Cells& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

// One side, on Fisher's scale.
struct Side {
  Cells counts{};
  double centre = 0;
  Cells slopes{};       // how far one more reply in each cell moves the centre
  double one_each = 0;  // the variance that one more question in each cell would add
  double variance = 0;
};

Side side_of(std::span<const PairedCells> questions, Cells PairedCells::* which) {
  Side side;
  for (const PairedCells& question : questions)
    for (std::size_t cell = 0; cell < side.counts.size(); ++cell)
      side.counts[cell] += (question.*which)[cell];
  if (total_of(side.counts) == 0) return side;
  const double replies = total_of(side.counts) / static_cast<double>(questions.size());
  Cells smoothed = side.counts;
  for (double& count : smoothed) count += kPriorInEachCell * replies;
  side.centre = fisher_of(smoothed);
  for (std::size_t cell = 0; cell < smoothed.size(); ++cell) {
    const double step = 1e-3 * smoothed[cell];
    Cells more = smoothed, fewer = smoothed;
    more[cell] += step;
    fewer[cell] -= step;
    side.slopes[cell] = (fisher_of(more) - fisher_of(fewer)) / (2 * step);
  }
  side.one_each = replies * replies * dot(side.slopes, side.slopes);
  side.variance = kPriorInEachCell * side.one_each;
  for (const PairedCells& question : questions)
    side.variance += std::pow(dot(side.slopes, question.*which), 2);
  return side;
}

struct Move {
  double from = 0;
  double by = 0;
};

// To one end of the side's own interval. Where the index reads ±1, that end is ±1: the added half question
// would otherwise rule out an index that truly is near it.
Move move_of(const Side& side, double index, double errors) {
  if (index == std::copysign(1.0, errors)) return {index, 0};
  const double from = index_at(side.centre);
  return {from, std::abs(index_at(side.centre + errors * std::sqrt(side.variance)) - from)};
}

std::optional<double> index_of(const Side& side) {
  const auto fit = fit_cells(side.counts);
  return fit ? std::optional(index_of_rho(fit->rho)) : std::nullopt;
}

}  // namespace

PairedDifference index_difference(std::span<const PairedCells> questions, double level) {
  const Side before = side_of(questions, &PairedCells::before);
  const Side after = side_of(questions, &PairedCells::after);
  PairedDifference result{index_of(before), index_of(after)};
  if (!result.before || !result.after) {
    result.difference.reason =
        "The index needs answers and refusals, right and wrong, on both sides of the shared questions.";
    return result;
  }
  double covariance = 0;
  for (const PairedCells& question : questions)
    covariance += dot(before.slopes, question.before) * dot(after.slopes, question.after);
  const double unseen = covariance > 0 ? kUnseenChanges : 0;
  const double correlation = covariance / std::sqrt((before.variance + unseen * before.one_each) *
                                                    (after.variance + unseen * after.one_each));

  const auto joined = [&](double a, double b) { return std::sqrt(a * a + b * b - 2 * correlation * a * b); };
  // The sides move this many standard errors, in opposite ways.
  const auto limit = [&](double errors) {
    const Move rise = move_of(after, *result.after, errors), fall = move_of(before, *result.before, -errors);
    return rise.from - fall.from + std::copysign(joined(rise.by, fall.by), errors);
  };
  const double reach = reach_of_level(level);
  const double value = *result.after - *result.before;
  result.difference = {value, std::min(value, limit(-reach)), std::max(value, limit(reach))};
  constexpr double kStep = 1e-4;
  result.variance = std::pow(joined(move_of(after, 0, kStep).by, move_of(before, 0, kStep).by) / kStep, 2);
  if (std::ranges::min(before.counts) == 0 || std::ranges::min(after.counts) == 0) {
    result.difference.at_boundary = true;
    result.difference.reason =
        "An empty cell puts an index at its limit. Quote the interval, and run more questions to narrow it.";
  }
  return result;
}

}  // namespace demur::stats
