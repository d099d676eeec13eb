#pragma once

#include "report/charts/chart.hpp"

namespace demur::report {

// Black on white, with its title and caption. `basis` goes at its foot: the n and the grader.
std::string chart_svg(const Chart& chart, bool simulated, const std::string& basis);

// The `basis` of a chart of one result.
std::string chart_basis(std::string_view model, std::string_view prompt, std::int64_t n,
                        std::string_view grader);

}  // namespace demur::report
