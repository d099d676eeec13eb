// Margins in words, and where a run with `until` stands.
#pragma once

#include <string>

#include "report/report.hpp"

namespace demur::report {

// "0.10", or "5 points" for a rate. Rounded up, so that a near miss never reads as a hit.
std::string format_amount(double amount, bool is_rate);

// None without `until`. `report` needs its results.
std::optional<Stopping> stopping_of(const run::Run& run, const Report& report);

Json stopping_to_json(const Stopping& stopping);

// The margin that the page and the command offer first.
inline double usual_margin(const benchmarks::Metric& metric) { return metric.is_rate ? 0.05 : 0.1; }

}  // namespace demur::report
