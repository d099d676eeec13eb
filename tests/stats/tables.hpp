#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "benchmarks/refusal_index/metrics.hpp"
#include "stats/copula.hpp"

namespace demur::stats {

inline constexpr std::array kCells{&Counts::answered_correct, &Counts::answered_wrong,
                                   &Counts::refused_correct, &Counts::refused_wrong};

inline constexpr std::array<std::pair<std::string_view, Estimate benchmarks::RefusalMetrics::*>, 7> kMetrics{{
    {"refusal_index", &benchmarks::RefusalMetrics::refusal_index},
    {"refusal_rate", &benchmarks::RefusalMetrics::refusal_rate},
    {"error_rate", &benchmarks::RefusalMetrics::error_rate},
    {"accuracy", &benchmarks::RefusalMetrics::accuracy},
    {"correct_given_attempted", &benchmarks::RefusalMetrics::correct_given_attempted},
    {"f_score", &benchmarks::RefusalMetrics::f_score},
    {"weighted_score", &benchmarks::RefusalMetrics::weighted_score},
}};

// The rows of a CSV file of numbers, without its header.
inline std::vector<std::vector<double>> number_rows(std::string_view csv) {
  std::vector<std::vector<double>> rows;
  for (const std::string_view line : split(trim(csv.substr(csv.find('\n'))), '\n')) {
    rows.emplace_back();
    for (const std::string_view cell : split(trim(line), ','))
      rows.back().push_back(parse_number(cell).value());
  }
  return rows;
}

inline Counts counts_in(const std::vector<double>& row) {
  const auto at = [&](std::size_t column) { return static_cast<std::int64_t>(row[column]); };
  return {at(0), at(1), at(2), at(3)};
}

inline std::string shown(const Counts& counts) {
  return fmt("{},{},{},{}", counts.answered_correct, counts.answered_wrong, counts.refused_correct,
             counts.refused_wrong);
}

}  // namespace demur::stats
