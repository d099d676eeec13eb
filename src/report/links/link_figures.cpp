// A summary as a result link holds it: small, and checked on the way back.
#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/pairing.hpp"
#include "report/links/address.hpp"
#include "report/links/link.hpp"
#include "stats/proportion.hpp"

namespace demur::report {
namespace {

constexpr double kUnits = 1e6;  // far finer than any figure is shown
constexpr double kShareUnits = 1000;
constexpr std::size_t kMostResults = 200;

// Null where it is undefined; else the value, the limits and, at a boundary, a fourth element. A range
// has null for its value.
Json packed(const stats::Estimate& estimate) {
  if (estimate.is_range)
    return Json::array({Json(), std::llround(estimate.low * kUnits), std::llround(estimate.high * kUnits)});
  if (!estimate.value) return nullptr;
  Json list = Json::array();
  for (const double number : {*estimate.value, estimate.low, estimate.high})
    list.push_back(std::llround(number * kUnits));
  if (estimate.at_boundary) list.push_back(1);
  return list;
}

// Most rates are some count out of another, with Wilson's interval. Where the two counts give the very same
// three numbers, they stand in for them.
Json as_counts(Json list, std::int64_t n) {
  if (list.size() != 3 || list[0].is_null()) return list;
  const double share = number_of(list[0]) / kUnits;
  for (std::int64_t total = n; total > 0; --total) {
    const auto whole = static_cast<double>(total);
    const double part = std::round(share * whole);
    if (std::abs(part / whole - share) < 1 / kUnits && packed(stats::proportion(part, whole)) == list)
      return Json::array({std::llround(part), total});
  }
  return list;
}

stats::Estimate estimate_in(const Json& list, double least, double most) {
  if (list.is_null()) return {};
  if (list.size() == 2) {
    const auto share = stats::proportion(number_of(element(list, 0), NAN), number_of(element(list, 1), NAN));
    if (!share.value) throw damaged_link();
    return estimate_in(packed(share), least, most);
  }
  const auto at = [&](std::size_t index) { return number_of(element(list, index), NAN) / kUnits; };
  if (!(least <= at(1) && at(1) <= at(2) && at(2) <= most)) throw damaged_link();
  if (element(list, 0).is_null()) return {.low = at(1), .high = at(2), .is_range = true};
  if (!(least <= at(0) && at(0) <= most)) throw damaged_link();
  return {at(0), at(1), at(2), list.size() > 3};
}

std::int64_t count_in(const Json& value) {
  const double count = number_of(value);
  if (count < 0 || count > 1e12) throw damaged_link();
  return static_cast<std::int64_t>(count);
}

std::vector<std::string> texts_in(const Json& list) {
  if (list.size() > kMostResults) throw oversized_link();
  std::vector<std::string> texts;
  for (const Json& text : list) texts.push_back(text_of(text));
  return texts;
}

// The share in thousandths; where the grades are not reliable, then the remedy and the fault.
Json packed(const Grading& grading) {
  Json list = Json::array({std::llround(grading.doubtful * kShareUnits)});
  if (!grading.reliable())
    list.insert(list.end(), {Json(std::to_underlying(grading.remedy)), Json(grading.fault)});
  return list;
}

Grading grading_in(const Json& list) {
  const std::int64_t share = count_in(element(list, 0)), remedy = count_in(element(list, 1));
  if (static_cast<double>(share) > kShareUnits || remedy > std::to_underlying(Remedy::other_judge))
    throw damaged_link();
  return {static_cast<double>(share) / kShareUnits, text_of(element(list, 2)), static_cast<Remedy>(remedy)};
}

// Titles come from the benchmark, not from the link.
ResultSummary result_in(const Json& object, const std::vector<benchmarks::Metric>& blank,
                        const run::Experiment& experiment) {
  ResultSummary result{.model = text_of(member(object, "model")),
                       .prompt = text_of(member(object, "prompt")),
                       .simulated = is_true(member(object, "simulated")),
                       .n = count_in(member(object, "n")),
                       .left_out = count_in(member(object, "left_out")),
                       .reading = text_of(member(object, "reading")),
                       .warnings = texts_in(member(object, "warnings"))};
  const auto metrics_in = [&](const Json& figures) {
    std::vector<benchmarks::Metric> metrics = blank;
    std::erase_if(metrics, [&](const benchmarks::Metric& metric) {
      return metric.name != blank.front().name && !(figures.is_object() && figures.contains(metric.name));
    });
    for (benchmarks::Metric& metric : metrics) {
      const double least = metric.is_rate ? 0 : -std::max(metric.reach, experiment.settings.penalty);
      metric.estimate = estimate_in(member(figures, metric.name), least, metric.reach);
    }
    return metrics;
  };
  result.metrics = metrics_in(member(object, "metrics"));
  if (const Json& corrected = member(object, "corrected"); !corrected.is_null()) {
    result.checked = {count_in(member(corrected, "checked")), text_of(member(corrected, "by"))};
    result.as_graded = std::exchange(result.metrics, metrics_in(member(corrected, "metrics")));
  }
  if (const Json& grading = member(object, "grading"); !grading.is_null())
    result.grading = grading_in(grading);
  if (const Json& cells = member(object, "counts"); !cells.is_null()) {
    const auto at = [&](std::size_t index) { return count_in(element(cells, index)); };
    result.counts = {at(0), at(1), at(2), at(3)};
    if (result.counts->total() != result.n) throw damaged_link();
  }
  return result;
}

Json result_to_json(const ResultSummary& result, bool alone, LinkFormat format) {
  Json object = {{"model", result.model}, {"prompt", result.prompt}, {"n", result.n}};
  if (result.simulated) object["simulated"] = true;
  if (result.left_out > 0) object["left_out"] = result.left_out;
  for (const benchmarks::Metric& metric : result.checked ? result.as_graded : result.metrics)
    object["metrics"][metric.name] =
        format == LinkFormat::brief ? as_counts(packed(metric.estimate), result.n) : packed(metric.estimate);
  if (result.checked) {
    object["corrected"] = checked_to_json(*result.checked);
    for (const benchmarks::Metric& metric : result.metrics)
      object["corrected"]["metrics"][metric.name] = packed(metric.estimate);
  }
  if (const auto& counts = result.counts)
    object["counts"] = std::vector{counts->answered_correct, counts->answered_wrong, counts->refused_correct,
                                   counts->refused_wrong};
  if (result.grading) object["grading"] = packed(*result.grading);
  if (alone) object["reading"] = result.reading;
  if (!result.warnings.empty()) object["warnings"] = result.warnings;
  return object;
}

}  // namespace

std::vector<Link> ever_shorter(const Link& link) {
  constexpr std::size_t kFewestFigures = 3;
  std::vector<Link> links = {link};
  if (!link.summary || !link.summary->verdicts) return links;
  std::vector<std::string> left_out;
  for (const benchmarks::Metric& last :
       link.summary->results.front().metrics | std::views::drop(kFewestFigures) | std::views::reverse) {
    Link shorter = links.back();
    const auto is_last = [&](const benchmarks::Metric& metric) { return metric.name == last.name; };
    for (ResultSummary& result : shorter.summary->results) {
      std::erase_if(result.metrics, is_last);
      std::erase_if(result.as_graded, is_last);
    }
    left_out.push_back(last.title);
    std::vector<std::string>& warnings = shorter.summary->verdicts->warnings;
    warnings = link.summary->verdicts->warnings;
    warnings.push_back(
        fmt("To be short enough for mail, this link leaves out some figures: {}. The sender has them.",
            listed(left_out)));
    links.push_back(std::move(shorter));
  }
  return links;
}

Json summary_to_json(const Summary& summary, LinkFormat format) {
  Json object = {{"grader", summary.grader}, {"complete", summary.complete}};
  for (const ResultSummary& result : summary.results)
    object["results"].push_back(result_to_json(result, summary.results.size() == 1, format));
  if (!summary.verdicts) return object;
  Json& verdicts = object["verdicts"];
  verdicts["reading"] = summary.verdicts->reading;
  verdicts["basis"] = summary.verdicts->basis;
  verdicts["warnings"] = summary.verdicts->warnings;
  for (const auto& [name, estimate] : summary.verdicts->differences)
    verdicts["differences"].push_back({{"pair", name}, {"by", packed(estimate)}});
  return object;
}

Summary summary_from_json(const Json& object, const run::Experiment& experiment) {
  const Json &results = member(object, "results"), &verdicts = member(object, "verdicts");
  if (!results.is_array() || results.empty()) throw damaged_link();
  if (results.size() > kMostResults || member(verdicts, "differences").size() > kMostResults)
    throw oversized_link();
  std::vector<benchmarks::Metric> blank = benchmark_of(experiment).score({}, experiment.settings).metrics;
  for (const benchmarks::PairedFigure& figure : benchmark_of(experiment).pairing->figures)
    if (figure.compared == benchmarks::Compared::if_present) blank.push_back(metric_of(figure, {}));
  Summary summary{subject_of(experiment), text_of(member(object, "grader")),
                  is_true(member(object, "complete"))};
  for (const Json& result : results) summary.results.push_back(result_in(result, blank, experiment));
  align_metrics(summary.results);
  if (verdicts.is_null()) return summary;
  summary.verdicts = {.reading = text_of(member(verdicts, "reading")),
                      .basis = text_of(member(verdicts, "basis")),
                      .warnings = texts_in(member(verdicts, "warnings"))};
  for (const Json& difference : member(verdicts, "differences"))
    summary.verdicts->differences.push_back(
        {text_of(member(difference, "pair")), estimate_in(member(difference, "by"), -4, 4)});
  return summary;
}

}  // namespace demur::report
