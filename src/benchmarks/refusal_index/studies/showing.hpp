// How the studies write and plot their figures.
#pragma once

#include <string>

#include "benchmarks/figures.hpp"
#include "report/charts/chart.hpp"

namespace demur::benchmarks {

// "p = 0.034", or "p < 0.001"
std::string p_text(double p);

// "rises with", "falls with" or "shows no clear link with", as the interval allows.
const char* link_text(const stats::Estimate& correlation);

// Both must be defined.
report::ChartPoint point_of(const stats::Estimate& x, const stats::Estimate& y, std::string label = {});
report::ChartPoint point_at(double x, const stats::Estimate& y, std::string label = {});

// Narrows a linear axis to the tenths that hold the chart's points and intervals.
void fit_axis(report::Chart& chart, report::Axis report::Chart::* axis);

}  // namespace demur::benchmarks
