// A report, for a person at a terminal.
#pragma once

#include <span>
#include <string>

#include "host/command/arguments.hpp"
#include "report/finding.hpp"
#include "report/report.hpp"

namespace demur::host {

std::string format_rows(const benchmarks::FigureTable& table);  // without its title
std::string format_counts(const stats::Counts& counts);
std::string format_metrics(std::span<const benchmarks::Metric> metrics);
std::string format_finding(const report::Finding& finding);

// As JSON with --json, else as tables.
void print_report(const report::Report& report, const Arguments& arguments);

}  // namespace demur::host
