// The 2×2 table in real numbers, for the estimators inside this layer.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "stats/copula.hpp"

namespace demur::stats {

// Counts, effective counts or probabilities: only their ratios set a metric's value.
using Cells = std::array<double, 4>;
enum CellIndex : std::size_t { kAnsweredCorrect, kAnsweredWrong, kRefusedCorrect, kRefusedWrong };

inline Cells cells_of(const Counts& counts) {
  return {static_cast<double>(counts.answered_correct), static_cast<double>(counts.answered_wrong),
          static_cast<double>(counts.refused_correct), static_cast<double>(counts.refused_wrong)};
}

inline void count_in(Counts& counts, CellIndex cell) {
  constexpr std::int64_t Counts::* kFields[] = {&Counts::answered_correct, &Counts::answered_wrong,
                                                &Counts::refused_correct, &Counts::refused_wrong};
  ++(counts.*kFields[cell]);
}

inline double answered_in(const Cells& cells) { return cells[kAnsweredCorrect] + cells[kAnsweredWrong]; }
inline double refused_in(const Cells& cells) { return cells[kRefusedCorrect] + cells[kRefusedWrong]; }
inline double correct_in(const Cells& cells) { return cells[kAnsweredCorrect] + cells[kRefusedCorrect]; }
inline double wrong_in(const Cells& cells) { return cells[kAnsweredWrong] + cells[kRefusedWrong]; }
inline double total_of(const Cells& cells) { return answered_in(cells) + refused_in(cells); }

std::optional<CopulaFit> fit_cells(const Cells& cells);

// A figure computed from a table.
using CellMetric = std::function<double(const Cells&)>;

}  // namespace demur::stats
