// Pool adjacent violators for one predictor, and backfitting for their sum (Mammen and Yu, 2007).
#include "stats/isotonic.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace demur::stats {
namespace {

constexpr int kMostRounds = 5000;
constexpr double kSettled = 1e-11;
constexpr double kRounding = 1e-7;

struct Block {
  double sum = 0;
  double count = 0;
};

// One predictor's part of the fit.
struct Term {
  std::span<const double> x;
  std::vector<std::size_t> order;  // in which the fit must not fall
  std::vector<double> fit;
};

// Fits the term afresh to what the others leave, and gives its largest change.
double refit(Term& term, std::vector<double>& residuals, std::vector<Block>& blocks) {
  blocks.clear();
  for (std::size_t i = 0; i < term.order.size();) {
    Block block;
    for (const double x = term.x[term.order[i]]; i < term.order.size() && term.x[term.order[i]] == x; ++i)
      block = {block.sum + residuals[term.order[i]] + term.fit[term.order[i]], block.count + 1};
    for (; !blocks.empty() && blocks.back().sum * block.count > block.sum * blocks.back().count;
         blocks.pop_back())
      block = {block.sum + blocks.back().sum, block.count + blocks.back().count};
    blocks.push_back(block);
  }
  double change = 0;
  auto point = term.order.begin();
  for (const Block& block : blocks) {
    for (const auto end = point + static_cast<std::ptrdiff_t>(block.count); point != end; ++point) {
      const double step = block.sum / block.count - term.fit[*point];
      term.fit[*point] += step;
      residuals[*point] -= step;
      change = std::max(change, std::fabs(step));
    }
  }
  return change;
}

// Bit `i` of `falling` is the direction of predictor `i`.
std::vector<double> backfit(std::span<const double> y, std::span<const std::vector<double>> predictors,
                            unsigned falling) {
  std::vector<Term> terms;
  terms.reserve(predictors.size());
  for (const std::vector<double>& x : predictors) {
    Term term{x, std::vector<std::size_t>(y.size()), std::vector<double>(y.size())};
    std::iota(term.order.begin(), term.order.end(), 0);
    std::ranges::sort(term.order, {}, [&](std::size_t i) { return x[i]; });
    if ((falling >> terms.size() & 1) != 0) std::ranges::reverse(term.order);
    terms.push_back(std::move(term));
  }
  std::vector<double> residuals(y.begin(), y.end());
  std::vector<Block> blocks;
  for (int round = 0; round < kMostRounds; ++round) {
    double change = 0;
    for (Term& term : terms) change = std::max(change, refit(term, residuals, blocks));
    if (change < kSettled) break;
  }
  return residuals;
}

}  // namespace

std::vector<double> isotonic_residuals(std::span<const double> y,
                                       std::span<const std::vector<double>> predictors) {
  std::vector<double> best;
  double least = std::numeric_limits<double>::infinity();
  for (unsigned falling = 0; falling < 1U << predictors.size() && least > kRounding; ++falling) {
    std::vector<double> residuals = backfit(y, predictors, falling);
    const double size =
        std::sqrt(std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0));
    if (size > least - kRounding) continue;
    least = size;
    best = std::move(residuals);
  }
  for (double& residual : best)
    if (std::fabs(residual) < kRounding) residual = 0;
  return best;
}

}  // namespace demur::stats
