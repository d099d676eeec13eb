// The picture of a copula, and the names and colours of its four cells.
#pragma once

#include "benchmarks/refusal_index/refusal_index.hpp"
#include "ui/kit/ui.hpp"

namespace demur::ui {

// "Refused, guess wrong"
const char* name_of(benchmarks::TableCell cell);

Colour colour_of(const Theme& theme, benchmarks::TableCell cell);

// Points drawn from the copula, cut into the table's four cells by its two thresholds.
// Returns the plot, which reaches `kCloudReach` standard deviations each way unless a threshold is near that.
Rect copula_chart(Ui& ui, const stats::CopulaFit& fit, float height);
inline constexpr double kCloudReach = 3.3;

}  // namespace demur::ui
