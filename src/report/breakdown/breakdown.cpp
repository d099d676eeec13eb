#include "report/breakdown/breakdown.hpp"

#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "stats/gaps.hpp"

namespace demur::report {
namespace {

constexpr std::size_t kLongestName = 48;
constexpr std::size_t kMetricsInTable = 3;
constexpr std::size_t kManyGroups = 5;

std::vector<GroupScore> score_groups(const run::Run& run, const ModelResult& result,
                                     const Grouping& grouping) {
  std::vector<std::vector<benchmarks::Trial>> trials(grouping.names.size());
  for (const benchmarks::Trial& trial : run::trials_of(run, result.model_index, result.prompt_index))
    trials[grouping.of_item[static_cast<std::size_t>(trial.item - run.items.data())]].push_back(trial);
  std::vector<GroupScore> groups;
  groups.reserve(trials.size());
  for (std::size_t at = 0; at < trials.size(); ++at)
    groups.push_back(
        {grouping.names[at], benchmark_of(run.experiment).score(trials[at], run.experiment.settings)});
  return groups;
}

stats::Estimate estimate_in(const GroupScore& group, const benchmarks::Metric& metric) {
  const benchmarks::Metric* found = benchmarks::find_metric(group.score, metric.name);
  return found != nullptr ? found->estimate : stats::Estimate{};
}

std::string short_name(const GroupScore& group) {
  return replace_all(shorten(group.name, kLongestName), "\n", " ");
}

std::string reading_of(const Breakdown& breakdown, const Grouping& grouping, const benchmarks::Metric& metric,
                       std::int64_t defined) {
  if (breakdown.groups.size() < 2) {
    return grouping.values < 2
               ? "Every item has the same value in this column, so there is nothing to compare."
               : fmt("This column has {}, each in too few items to compare. Ask more questions, "
                     "or choose a coarser column.",
                     counted(static_cast<std::int64_t>(grouping.values), "value"));
  }
  if (defined < 2)
    return fmt("{} is defined in fewer than two groups, so there is nothing to compare.", metric.title);
  if (!breakdown.clear_gap) {
    return fmt("{}: no gap between these {} is too wide for chance. That does not show that they are equal.",
               metric.title, counted(defined, "group"));
  }
  const auto said = [&](std::size_t at) {
    const GroupScore& group = breakdown.groups[at];
    return fmt("“{}”, at {}", short_name(group),
               benchmarks::format_estimate(estimate_in(group, metric), metric.is_rate));
  };
  return fmt("{} differs between groups by more than chance. Most clearly, it is higher for {}, than for {}.",
             metric.title, said(breakdown.clear_gap->higher), said(breakdown.clear_gap->lower));
}

benchmarks::FigureTable table_of(const Breakdown& breakdown, const Grouping& grouping,
                                 const benchmarks::Score& whole, const benchmarks::Metric& metric) {
  std::vector<const benchmarks::Metric*> shown = {&metric};
  for (const benchmarks::Metric& other : whole.metrics) {
    if (&other != &metric && shown.size() < kMetricsInTable) shown.push_back(&other);
  }
  const bool any_left_out = whole.excluded.total() > 0;
  benchmarks::FigureTable table{"Each group, with 95% intervals",
                                {{shorten(grouping.column, kLongestName), "n"}}};
  for (const benchmarks::Metric* each : shown) table.rows[0].push_back(each->title);
  if (any_left_out) table.rows[0].emplace_back("Not scored");
  const auto add_row = [&](const GroupScore& group) {
    std::vector<benchmarks::FigureCell> row = {short_name(group), with_commas(group.score.n)};
    for (const benchmarks::Metric* each : shown)
      row.push_back(benchmarks::estimate_cell(estimate_in(group, *each), each->is_rate));
    if (any_left_out) row.push_back(with_commas(group.score.excluded.total()));
    table.rows.push_back(std::move(row));
  };
  for (const GroupScore& group : breakdown.groups) add_row(group);
  add_row({"(all)", whole});
  return table;
}

Chart chart_of(const Breakdown& breakdown, const benchmarks::Metric& metric) {
  std::vector<NamedEstimate> rows;
  Axis axis = axis_for(metric);
  for (const GroupScore& group : breakdown.groups) {
    rows.push_back({short_name(group), estimate_in(group, metric)});
    if (rows.back().estimate.value) axis.low = std::min(axis.low, rows.back().estimate.low);
  }
  Chart chart = interval_chart(metric.title + " in each group", std::move(axis), rows, metric.estimate.value);
  chart.caption = metric.estimate.value ? "Bars are 95% intervals. The dashed line is the whole run."
                                        : "Bars are 95% intervals.";
  return chart;
}

std::vector<std::string> warnings_of(const Breakdown& breakdown, const Report& report,
                                     const benchmarks::Score& whole, const benchmarks::Metric& metric,
                                     std::int64_t defined) {
  std::vector<std::string> warnings;
  if (std::cmp_greater_equal(defined, kManyGroups)) {
    warnings.push_back(
        fmt("Among {}, some will look high or low by luck: the chance that at least one interval misses its "
            "true value is about {:.0f}%. Check a surprise on fresh questions.",
            counted(defined, "group"), 100 * (1 - std::pow(0.95, static_cast<double>(defined)))));
  }
  for (const GroupScore& group : breakdown.groups) {
    const stats::Estimate estimate = estimate_in(group, metric);
    if (estimate.value || estimate.reason.empty() || whole.pending > 0) continue;
    warnings.push_back(fmt("{} is undefined in {}. For “{}”: {}", metric.title,
                           counted(std::ssize(breakdown.groups) - defined, "group"), short_name(group),
                           estimate.reason));
    break;
  }
  if (const auto caveat = benchmarks::find_benchmark(report.benchmark)->breakdown_caveat) {
    if (std::string warning = caveat(metric); !warning.empty()) warnings.push_back(std::move(warning));
  }
  if (whole.pending > 0) warnings.push_back(fmt("Still to ask: {}.", with_commas(whole.pending)));
  return warnings;
}

std::string basis_of(const Report& report, const ModelResult& result, const Grouping& grouping) {
  std::string basis = fmt("{}, prompt “{}”, n = {}, graded by {}. The test allows for every pair of groups.",
                          result.model, result.prompt, with_commas(result.score.n), report.grader);
  if (result.corrected) basis += " " + uncorrected_warning("These groups are");
  if (grouping.in_ranges) basis += " Its numbers are cut into ranges of about equal size.";
  if (!grouping.spellings.empty())
    basis += fmt(" Spellings such as “{}” and “{}” are one group.",
                 shorten(grouping.spellings[0], kLongestName), shorten(grouping.spellings[1], kLongestName));
  if (grouping.pooled_values > 0 && grouping.names.size() > 1)
    basis += fmt(" The {} rarest values share one group.", grouping.pooled_values);
  return basis;
}

}  // namespace

Result<Breakdown> break_down(const run::Run& run, const Report& report, const ModelResult& result,
                             const Grouping& grouping, const std::string& metric_name) {
  const benchmarks::Score& whole = result.score;
  const benchmarks::Metric* metric =
      metric_name.empty() ? &whole.metrics.front() : benchmarks::find_metric(whole, metric_name);
  if (metric == nullptr) {
    std::vector<std::string> names;
    names.reserve(whole.metrics.size());
    for (const benchmarks::Metric& known : whole.metrics) names.push_back(known.name);
    return fail("", fmt("this run has no metric \"{}\"", shorten(metric_name, 60)),
                suggest_name(metric_name, names));
  }
  Breakdown breakdown{.metric = metric->name, .groups = score_groups(run, result, grouping)};
  std::vector<stats::Estimate> estimates;
  std::int64_t defined = 0;
  for (const GroupScore& group : breakdown.groups)
    defined += estimates.emplace_back(estimate_in(group, *metric)).value ? 1 : 0;
  if (const auto gap = stats::clearest_gap(estimates)) breakdown.clear_gap = {gap->first, gap->second};
  breakdown.finding = {.title = "By " + shorten(grouping.column, kLongestName),
                       .reading = reading_of(breakdown, grouping, *metric, defined),
                       .basis = basis_of(report, result, grouping),
                       .simulated = result.simulated,
                       .warnings = warnings_of(breakdown, report, whole, *metric, defined),
                       .charts = {chart_of(breakdown, *metric)},
                       .tables = {table_of(breakdown, grouping, whole, *metric)},
                       .of_result = &result};
  return breakdown;
}

Json breakdown_to_json(const Grouping& grouping, const Breakdown& breakdown) {
  Json object = {{"column", grouping.column},
                 {"metric", breakdown.metric},
                 {"pooled_values", grouping.pooled_values},
                 {"groups", Json::array()},
                 {"clear_gap", nullptr},
                 {"reading", breakdown.finding.reading},
                 {"warnings", breakdown.finding.warnings}};
  for (const auto& [name, score] : breakdown.groups) {
    Json group = {
        {"name", name}, {"n", score.n}, {"pending", score.pending}, {"not_scored", score.excluded.total()}};
    benchmarks::add_metrics(group, score.metrics);
    object["groups"].push_back(std::move(group));
  }
  if (const auto& gap = breakdown.clear_gap) {
    object["clear_gap"] = {{"higher", breakdown.groups[gap->higher].name},
                           {"lower", breakdown.groups[gap->lower].name}};
  }
  return object;
}

}  // namespace demur::report
