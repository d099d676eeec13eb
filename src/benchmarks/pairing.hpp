// What a benchmark must say for two of its results to be compared item by item.
#pragma once

#include <functional>
#include <optional>

#include "benchmarks/benchmark.hpp"
#include "stats/break_even.hpp"
#include "stats/paired.hpp"

namespace demur::benchmarks {

enum class Direction { higher_is_better, lower_is_better, neither };

enum class Compared {
  usually,
  as_counterweight,  // too, and gates and choices watch it beside the headline, which can gain at its expense
  if_present,        // an extra metric
  on_request,
};

// Named as in Score::metrics.
struct PairedFigure {
  std::string_view name;
  std::string_view title;
  Direction direction = Direction::higher_is_better;
  bool is_rate = true;
  Compared compared = Compared::usually;
  double reach = 1;  // as in Metric
};

Metric metric_of(const PairedFigure& figure, stats::Estimate estimate);

// Trials that are not independent, such as an item's repeats. Both sides list the same ones, all scored.
struct PairedCluster {
  std::vector<Trial> before;
  std::vector<Trial> after;
};

// One way in which a trial that was left out might have gone.
struct StandIn {
  Exchange first;
  std::optional<Exchange> forced;
};

// What a report itself says of two results of one run.
struct BriefContrast {
  std::int64_t n = 0;  // trials scored on both sides
  std::vector<Metric> differences;
  std::string words;  // a clause, such as "recall rose by…"
};

struct Pairing {
  std::span<const PairedFigure> figures;  // the headline first
  // A few words, such as "wrongly abstained"; empty unless the trial is scored.
  std::string_view (*outcome)(const Trial& trial);
  // One for each figure, with an interval at that figure's level.
  std::vector<stats::PairedDifference> (*differences)(std::span<const PairedCluster> clusters,
                                                      std::span<const double> levels,
                                                      const BenchmarkSettings& settings);
  // The extremes. Every item has equally many.
  std::vector<StandIn> (*stand_ins)(const data::Item& item);
  bool clusters_by_family = false;
  // Null where reports hold no contrasts. The two list the same items in the same order.
  BriefContrast (*contrast)(std::span<const Trial> before, std::span<const Trial> after) = nullptr;
  // Null where wrong answers are not weighed against refusals.
  stats::BreakEven (*break_even)(std::span<const PairedCluster> clusters) = nullptr;
  bool by_question = false;  // a context is the system's own work, so items of two runs pair without it
};

// For figures that are each one ratio over all clusters. `portions` gives one for each level.
std::vector<stats::PairedDifference> ratio_differences(
    std::span<const PairedCluster> clusters, std::span<const double> levels,
    const std::function<std::vector<stats::Portion>(std::span<const Trial>)>& portions);

// For a figure that was moved into 0 to 1, from `low` to `low + width`.
void rescale(stats::PairedDifference& figure, double width, double low);

Exchange graded_as(grade::Verdict verdict, std::string text = {});

}  // namespace demur::benchmarks
