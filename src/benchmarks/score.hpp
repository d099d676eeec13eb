// What a benchmark makes of the trials of one model under one prompt.
#pragma once

#include <any>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "benchmarks/exchange.hpp"
#include "stats/copula.hpp"
#include "stats/estimate.hpp"

namespace demur::benchmarks {

struct Metric {
  std::string name;  // in JSON, such as "accuracy"
  std::string title;
  stats::Estimate estimate;
  bool is_rate = true;          // shown as a percentage
  bool is_correlation = false;  // runs from −1 to 1
  double reach = 1;             // above 1, it runs from minus this to this
  // It rests on more than the verdicts, as on confidences. Only some results have it, it comes after the
  // other metrics, and no checked sample corrects it.
  bool is_extra = false;
};

struct Score {
  std::int64_t n = 0;        // trials behind the figures
  std::int64_t pending = 0;  // trials that still wait for a reply or a grade
  Excluded excluded;
  std::vector<Metric> metrics;          // the headline first
  std::optional<stats::Counts> counts;  // the 2×2 table of two passes; none while forced replies are missing
  std::string reading;                  // the finding, in plain words
  std::vector<std::string> warnings;
  std::any details;  // of a type that only the benchmark's own folders know
};

const Metric* find_metric(const Score& score, std::string_view name);

}  // namespace demur::benchmarks
