#include "benchmarks/figures.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

namespace demur::benchmarks {

std::string format_figure(double value, bool is_rate) {
  std::string text = is_rate ? fmt("{:.1f}%", 100 * value) : fmt("{:.2f}", value);
  if (text == "-0.00" || text == "-0.0%") text.erase(0, 1);
  return text;
}

std::string format_value(const stats::Estimate& estimate, bool is_rate) {
  if (estimate.is_range) return "only a range";
  return estimate.value ? format_figure(*estimate.value, is_rate) : "undefined";
}

std::string format_interval(const stats::Estimate& estimate, bool is_rate) {
  if (!estimate.value && !estimate.is_range) return "";
  return fmt("{} to {}", format_figure(estimate.low, is_rate), format_figure(estimate.high, is_rate));
}

Json estimate_to_json(const stats::Estimate& estimate) {
  Json object = {{"value", nullptr}, {"low", nullptr}, {"high", nullptr}};
  if (estimate.value) object = {{"value", *estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
  if (estimate.is_range) object["range"] = {{"low", estimate.low}, {"high", estimate.high}};
  if (estimate.at_boundary) object["at_boundary"] = true;
  if (!estimate.reason.empty()) object["reason"] = estimate.reason;
  return object;
}

void add_metrics(Json& object, std::span<const Metric> metrics) {
  for (const Metric& metric : metrics) object["metrics"][metric.name] = estimate_to_json(metric.estimate);
}

std::string format_estimate(const stats::Estimate& estimate, bool is_rate) {
  return format_cell(estimate_cell(estimate, is_rate));
}

FigureCell cell_with_interval(std::string figure, std::string interval) {
  FigureCell cell(std::move(figure));
  cell.interval = std::move(interval);
  return cell;
}

FigureCell estimate_cell(const stats::Estimate& estimate, bool is_rate) {
  if (estimate.value && estimate.at_boundary) return format_interval(estimate, is_rate);
  return value_cell(estimate, is_rate);
}

FigureCell value_cell(const stats::Estimate& estimate, bool is_rate) {
  return cell_with_interval(format_value(estimate, is_rate), format_interval(estimate, is_rate));
}

std::string format_cell(const FigureCell& cell) {
  return (cell.interval.empty() ? cell.text : fmt("{} ({})", cell.text, cell.interval)) + cell.remark;
}

}  // namespace demur::benchmarks
