#include "report/spread.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "report/report.hpp"

namespace demur::report {
namespace {

Spread empty_spread(const run::Run& run, const ModelResult& result) {
  Spread spread{.model_index = result.model_index, .model = result.model, .simulated = result.simulated};
  for (const auto& [name, title] : benchmark_of(run.experiment).spread_metrics)
    spread.metrics.emplace_back(std::string(name), std::string(title));
  return spread;
}

void add_to(Spread& spread, std::string label, const benchmarks::Score& score) {
  spread.labels.push_back(std::move(label));
  for (MetricSpread& metric : spread.metrics) {
    const std::optional<double> value = benchmarks::find_metric(score, metric.name)->estimate.value;
    for (const std::optional<double>& other : metric.values) {
      if (value && other)
        metric.range = std::max({metric.range.value_or(0), *value - *other, *other - *value});
    }
    metric.values.push_back(value);
  }
}

Spread across_repeats(const run::Run& run, const ModelResult& result) {
  Spread spread = empty_spread(run, result);
  spread.prompt_index = result.prompt_index;
  spread.prompt = result.prompt;
  std::vector<std::vector<benchmarks::Trial>> repeats(run.experiment.repeats);
  for (const benchmarks::Trial& trial : run::trials_of(run, result.model_index, result.prompt_index))
    repeats[trial.repeat].push_back(trial);
  for (const std::vector<benchmarks::Trial>& trials : repeats)
    add_to(spread, with_commas(std::ssize(spread.labels) + 1),
           benchmark_of(run.experiment).score(trials, run.experiment.settings));
  return spread;
}

Json number_or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

}  // namespace

std::vector<Spread> spreads_of(const run::Run& run, const Report& report) {
  std::vector<Spread> spreads;
  if (benchmark_of(run.experiment).spread_metrics.empty()) return spreads;
  if (run.experiment.prompts.size() > 1) {
    for (const ModelResult& result : report.results) {
      if (result.prompt_index == 0) spreads.push_back(empty_spread(run, result));
      add_to(spreads.back(), result.prompt, result.score);
    }
  }
  if (run.experiment.repeats > 1) {
    for (const ModelResult& result : report.results) spreads.push_back(across_repeats(run, result));
  }
  return spreads;
}

benchmarks::FigureTable spread_table(const Spread& spread) {
  const std::string model = spread.model + (spread.simulated ? " (simulated)" : "");
  benchmarks::FigureTable table{spread.prompt_index
                                    ? fmt("Spread across repeats: {}, prompt \"{}\"", model, spread.prompt)
                                    : fmt("Spread across prompts: {}", model),
                                {{spread.prompt_index ? "Repeat" : "Prompt"}}};
  for (const std::string& label : spread.labels) table.rows.push_back({label});
  table.rows.push_back({"Range, in points"});
  for (const MetricSpread& metric : spread.metrics) {
    table.rows.front().push_back(metric.title);
    for (std::size_t at = 0; at < metric.values.size(); ++at)
      table.rows[at + 1].push_back(benchmarks::format_value({.value = metric.values[at]}, true));
    table.rows.back().push_back(metric.range ? fmt("{:.1f}", 100 * *metric.range) : "undefined");
  }
  return table;
}

Json spread_to_json(const Spread& spread) {
  Json object = {{"model", spread.model},
                 {"simulated", spread.simulated},
                 {"across", spread.prompt_index ? "repeats" : "prompts"},
                 {"prompt", spread.prompt_index ? Json(spread.prompt) : Json()},
                 {"labels", spread.labels}};
  for (const MetricSpread& metric : spread.metrics) {
    Json& entry = object["metrics"][metric.name];
    for (const std::optional<double>& value : metric.values) entry["values"].push_back(number_or_null(value));
    entry["range"] = number_or_null(metric.range);
  }
  return object;
}

}  // namespace demur::report
