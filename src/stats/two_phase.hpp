// Two-phase sampling (Neyman, 1938), known for model graders as prediction-powered inference (Angelopoulos et
// al., 2023). A grader sorts every reply into a stratum, and a random sample is checked. A cell's true share
// is the sum, over strata, of the stratum's share times the cell's share among its checks.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "stats/cells.hpp"

namespace demur::stats {

// Some of a table's four cells, a bit for each.
using CellSet = std::uint8_t;
constexpr CellSet only(CellIndex cell) { return static_cast<CellSet>(1U << cell); }

struct CheckedStratum {
  CellSet open = 0;  // where its replies can be
  CellSet said = 0;  // where the grader put them
  // By where a check put the reply. A check that was passed over, or lacks its guess, leaves several cells.
  std::array<double, 16> checks{};
  double check_weight = 1;  // below 1 where checks are worth fewer independent ones
};

// A reply, which counts towards one of several tables, such as that of its subset.
struct Placing {
  std::uint32_t table = 0;
  std::uint32_t stratum = 0;

  auto operator<=>(const Placing&) const = default;
};

// Questions whose replies are all placed alike. Questions are resampled whole, with their repeats and with
// both sides of a comparison.
struct LikeQuestions {
  double count = 0;
  std::vector<Placing> replies;
};

struct TwoPhaseSample {
  std::size_t tables = 0;
  std::vector<CheckedStratum> strata;
  std::vector<LikeQuestions> questions;
};

// Any number of figures from the tables of true counts. NaN stands for undefined.
using TableFigures = std::function<std::vector<double>(std::span<const Cells> tables)>;

struct FigureDraws {
  double value = 0;           // from the shares as they were seen; may be NaN
  std::vector<double> draws;  // from the posterior, in rising order
};

// Which of the two errors the draws count.
enum class Errors { both, sampling_only };

// One for each figure. The same sample always gives the same draws.
std::vector<FigureDraws> draw_figures(const TwoPhaseSample& sample, const TableFigures& figures,
                                      Errors errors = Errors::both);

// The central 95% of the draws. Any other level stretches that as a normal curve would, since the draws are
// too few to show a far tail.
Estimate estimate_from(const FigureDraws& figure, double level = 0.95);

}  // namespace demur::stats
