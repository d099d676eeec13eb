// What a run of several results found, from paired comparisons of them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "report/report.hpp"
#include "report/summary.hpp"
#include "run/run.hpp"

namespace demur::report {

// Two results are compared as `demur compare` does it. Among more, the one that ranks first is held against
// each other, with the intervals of a choice. None where there is one result, or they cannot be compared.
std::optional<Verdicts> verdicts_on(const run::Run& run, const Report& report);

// How the reading of three results or more opens: "m ranks first on F1, at 50.0% (45.1% to 54.9%)".
inline constexpr std::string_view kRanksFirst = " ranks first on ";
std::string read_rank(std::string_view name, const benchmarks::Metric& headline);

}  // namespace demur::report
