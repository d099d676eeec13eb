// The charts of one model's prompt sweep. Its `results` each have an index, and rise by refusal rate.
#pragma once

#include "benchmarks/refusal_index/studies/grid.hpp"

namespace demur::benchmarks {

// The curves take the sign of `common_index`.
report::Chart curves_chart(const ResultGrid& grid, const std::string& name,
                           std::span<const GridResult* const> results, double common_index);

report::Chart metrics_chart(const ResultGrid& grid, const std::string& name,
                            std::span<const GridResult* const> results);

}  // namespace demur::benchmarks
