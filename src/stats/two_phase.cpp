#include "stats/two_phase.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/random.hpp"
#include "stats/normal.hpp"
#include "stats/paired.hpp"

namespace demur::stats {
namespace {

constexpr int kDraws = 2000;
constexpr int kDrawsOfSampling = 400;  // these only serve a plan

// What a stratum's checks start from: this much for the grader's cell, and as much again over all the others.
// It is near Jeffreys's ½ for "is the grader right?", however many cells there are.
constexpr double kPrior = 0.4;

using CellOrder = std::array<std::size_t, 4>;

bool holds(unsigned set, std::size_t cell) { return (set >> cell & 1U) != 0; }

Cells as_shares(Cells cells) {
  const double total = total_of(cells);
  for (double& cell : cells) cell /= total;
  return cells;
}

Cells prior_of(const CheckedStratum& stratum) {
  const auto others = static_cast<CellSet>(stratum.open & ~stratum.said);
  Cells prior{};
  for (std::size_t cell = 0; cell < prior.size(); ++cell)
    if (holds(stratum.open, cell))
      prior[cell] = kPrior / std::popcount(holds(stratum.said, cell) ? stratum.said : others);
  return prior;
}

// A check that leaves several cells is shared among them as the others fell. With no check, the grader
// stands.
Cells seen_shares(const CheckedStratum& stratum) {
  Cells leaning = prior_of(stratum), counts{};
  for (std::size_t cell = 0; cell < leaning.size(); ++cell) leaning[cell] += stratum.checks[1U << cell];
  const auto share_out = [&](unsigned set, double count) {
    double among = 0;
    for (std::size_t cell = 0; cell < counts.size(); ++cell) among += holds(set, cell) ? leaning[cell] : 0;
    for (std::size_t cell = 0; cell < counts.size(); ++cell)
      if (holds(set, cell)) counts[cell] += count * leaning[cell] / among;
  };
  for (unsigned set = 1; set < stratum.checks.size(); ++set)
    if (stratum.checks[set] > 0) share_out(set, stratum.checks[set]);
  if (total_of(counts) == 0) share_out(stratum.said, 1);
  return as_shares(counts);
}

// In one draw, every check that leaves several cells goes to the first of them in `order`. So the draws reach
// the extremes, whatever made those checks hard.
Cells drawn_shares(const CheckedStratum& stratum, const CellOrder& order, Random& random) {
  Cells counts = prior_of(stratum);
  for (unsigned set = 1; set < stratum.checks.size(); ++set)
    counts[*std::ranges::find_if(order, [&](std::size_t cell) { return holds(set, cell); })] +=
        stratum.checks[set];
  // A tiny count's draw can round to 0, and a stratum must not be left with no share at all.
  constexpr double kLeastDraw = 1e-12;
  for (double& count : counts)
    count = count > 0 ? kLeastDraw + random.gamma(count * stratum.check_weight) : 0;
  return as_shares(counts);
}

std::vector<Cells> tables_of(const TwoPhaseSample& sample, std::span<const Cells> shares, const auto& weigh) {
  std::vector<Cells> tables(sample.tables);
  for (const auto& [count, replies] : sample.questions) {
    const double weight = weigh(count);
    for (const auto& [table, stratum] : replies)
      for (std::size_t cell = 0; cell < shares[stratum].size(); ++cell)
        tables[table][cell] += weight * shares[stratum][cell];
  }
  return tables;
}

}  // namespace

std::vector<FigureDraws> draw_figures(const TwoPhaseSample& sample, const TableFigures& figures,
                                      Errors errors) {
  std::vector<Cells> shares(sample.strata.size());
  std::ranges::transform(sample.strata, shares.begin(), seen_shares);
  std::vector<FigureDraws> all;
  for (const double value : figures(tables_of(sample, shares, std::identity()))) all.push_back({value});

  Random random{1};
  CellOrder order = {0, 1, 2, 3};
  for (int draw = 0; draw < (errors == Errors::both ? kDraws : kDrawsOfSampling); ++draw) {
    shuffle(order, random);
    for (std::size_t at = 0; errors == Errors::both && at < shares.size(); ++at)
      shares[at] = drawn_shares(sample.strata[at], order, random);
    // Rubin's (1981) Bayesian bootstrap: each question's weight is exponential, and their sum is gamma.
    const std::vector<double> values =
        figures(tables_of(sample, shares, [&](double count) { return random.gamma(count); }));
    for (std::size_t at = 0; at < all.size(); ++at)
      if (!std::isnan(values[at])) all[at].draws.push_back(values[at]);
  }
  for (FigureDraws& figure : all) std::ranges::sort(figure.draws);
  return all;
}

Estimate estimate_from(const FigureDraws& figure, double level) {
  if (std::isnan(figure.value) || figure.draws.empty()) return {};
  const auto quantile = [&](double share) {
    return figure.draws[static_cast<std::size_t>(share * static_cast<double>(figure.draws.size()))];
  };
  const double stretch = reach_of_level(level) / kZ95, median = quantile(0.5);
  return {figure.value, std::min(figure.value, std::lerp(median, quantile(0.025), stretch)),
          std::max(figure.value, std::lerp(median, quantile(0.975), stretch))};
}

}  // namespace demur::stats
