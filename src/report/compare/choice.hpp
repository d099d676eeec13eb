// Which of several results to choose, from paired comparisons of them all.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/compare/compare.hpp"

namespace demur::report {

// Positions among the contenders, the best first. Those that lack the figure come last.
std::vector<std::size_t> ranking_by(std::span<const Contender> all, const benchmarks::PairedFigure& figure);
std::vector<std::size_t> ranking_of(std::span<const stats::Estimate> estimates,
                                    benchmarks::Direction direction);

// What a choice rests on: every pair, on `headline`, and then on its counterweight if it has one.
CompareOptions choice_options(const benchmarks::Pairing& pairing, const benchmarks::PairedFigure& headline);

struct Choice {
  Comparison comparison;  // on the headline figure, and then on its counterweight if it has one
  std::size_t chosen = 0;
  std::string reading;  // one sentence, after any caution
  std::string grounds;
};

// There must be two contenders or more. It fails as `compare_contenders` does.
Result<Choice> choose_among(std::span<const NamedRun> runs, std::vector<Contender> contenders,
                            const benchmarks::PairedFigure& headline);

// Each other result against one of them, in the order of the ranking.
Comparison against(const Comparison& comparison, std::size_t baseline);

}  // namespace demur::report
