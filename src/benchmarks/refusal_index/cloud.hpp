// The dots that picture a copula.
#pragma once

#include <vector>

#include "benchmarks/refusal_index/refusal_index.hpp"
#include "report/charts/chart.hpp"

namespace demur::benchmarks {

struct CloudDot {
  double doubt = 0;       // beyond the refusal threshold, it is refused
  double difficulty = 0;  // beyond the error threshold, it is wrong
  TableCell cell = TableCell::answered_correct;
};

TableCell cell_at(bool refused, bool wrong);

// Always from the same draws, so that the cloud moves smoothly as the fit changes.
std::vector<CloudDot> cloud_of(const stats::CopulaFit& fit);

inline constexpr const char* kCopulaTitle = "The fitted copula";

// The cloud and its thresholds, for a file.
report::Chart copula_picture(const stats::CopulaFit& fit);

}  // namespace demur::benchmarks
