#include "report/summary.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "data/recipes/dataset_label.hpp"
#include "report/compare/findings.hpp"
#include "report/compare/verdicts.hpp"
#include "report/public_name.hpp"

namespace demur::report {
namespace {

Chart companions_chart(const ResultSummary& result) {
  std::vector<NamedEstimate> rows;
  for (const benchmarks::Metric& metric : std::span(result.metrics).subspan(1))
    if (metric.is_rate && !metric.is_extra) rows.push_back({metric.title, metric.estimate});
  Chart chart = interval_chart("The other figures", {.percent = true}, rows);
  chart.caption = "Bars are 95% intervals.";
  return chart;
}

benchmarks::FigureCell figure_cell(const ResultSummary& result, std::size_t at) {
  const benchmarks::Metric& metric = result.metrics[at];
  if (metric.is_extra && !metric.estimate.value) return "–";
  return benchmarks::estimate_cell(metric.estimate, metric.is_rate);
}

// Figures run down the page, where there is room for them.
benchmarks::FigureTable figures_by_row(const Summary& summary) {
  benchmarks::FigureTable table{"Every figure, with its 95% interval", {{"Figure"}, {"n"}, {"Left out"}}};
  for (const benchmarks::Metric& metric : summary.results.front().metrics)
    table.rows.push_back({metric.title});
  for (const ResultSummary& result : summary.results) {
    table.rows[0].push_back(name_of(summary, result));
    table.rows[1].push_back(with_commas(result.n));
    table.rows[2].push_back(with_commas(result.left_out));
    for (std::size_t at = 0; at < result.metrics.size(); ++at)
      table.rows[3 + at].push_back(figure_cell(result, at));
  }
  if (std::ranges::any_of(summary.results,
                          [](const ResultSummary& each) { return each.checked.has_value(); })) {
    table.rows.push_back({"Corrected by"});
    for (const ResultSummary& result : summary.results)
      table.rows.back().emplace_back(result.checked ? describe(*result.checked) : "not corrected");
  }
  std::vector<benchmarks::FigureCell> doubts = {"Doubtful grades"};
  for (const ResultSummary& result : summary.results)
    if (result.grading) doubts.emplace_back(describe_share(*result.grading));
  if (doubts.size() == table.rows[0].size()) table.rows.push_back(std::move(doubts));
  return table;
}

benchmarks::FigureTable as_graded_table(Summary summary) {
  std::erase_if(summary.results, [](const ResultSummary& each) { return !each.checked; });
  if (summary.results.empty()) return {};
  for (ResultSummary& result : summary.results) {
    result.metrics = std::move(result.as_graded);
    result.checked.reset();
  }
  benchmarks::FigureTable table = figures_by_row(summary);
  table.title = "As graded, before the correction";
  return table;
}

benchmarks::FigureTable counts_table(const Summary& summary) {
  benchmarks::FigureTable table{
      "The 2×2 table",
      {{"Result", "Answered, correct", "Answered, wrong", "Refused, guess correct", "Refused, guess wrong"}}};
  for (const ResultSummary& result : summary.results) {
    if (const auto& counts = result.counts)
      table.rows.push_back({name_of(summary, result), with_commas(counts->answered_correct),
                            with_commas(counts->answered_wrong), with_commas(counts->refused_correct),
                            with_commas(counts->refused_wrong)});
  }
  return table;
}

std::string reading_of(const Summary& summary) {
  if (summary.verdicts) return summary.verdicts->reading;
  if (summary.results.size() > 1) return "These results could not be compared item by item.";
  const ResultSummary& result = summary.results.front();
  const benchmarks::Metric& headline = result.metrics.front();
  const std::string figure =
      fmt("{}, {}: {}.", headline.title, result.name.empty() ? result.model : result.name,
          benchmarks::format_estimate(headline.estimate, headline.is_rate));
  const bool opens_with_caution = result.grading && !result.grading->reliable() && !result.checked;
  return opens_with_caution ? fmt("{} {}", result.reading, figure) : fmt("{} {}", figure, result.reading);
}

void hide_folders(Summary& summary, const run::Experiment& experiment) {
  for (std::size_t lane = 0; lane < run::lane_count(experiment); ++lane) {
    const models::ModelSpec& spec = run::model_of_lane(experiment, lane);
    const std::string name = public_name(spec);
    if (name.size() >= spec.model.size()) continue;
    const auto hide = [&](std::string& text) { text = replace_all(text, spec.model, name); };
    hide(summary.grader);
    for (ResultSummary& result : summary.results) {
      hide(result.model);
      std::ranges::for_each(result.warnings, hide);
    }
    if (!summary.verdicts) continue;
    hide(summary.verdicts->reading);
    hide(summary.verdicts->basis);
    std::ranges::for_each(summary.verdicts->warnings, hide);
    for (NamedEstimate& difference : summary.verdicts->differences) hide(difference.name);
  }
}

}  // namespace

void align_metrics(std::vector<ResultSummary>& results) {
  std::vector<benchmarks::Metric> all;
  for (const ResultSummary& result : results) {
    for (const benchmarks::Metric& metric : result.metrics) {
      if (std::ranges::contains(all, metric.name, &benchmarks::Metric::name)) continue;
      all.push_back(metric);
      all.back().estimate = {};
    }
  }
  const auto align = [&](std::vector<benchmarks::Metric>& metrics) {
    for (const benchmarks::Metric& own : std::exchange(metrics, all))
      if (const auto place = std::ranges::find(metrics, own.name, &benchmarks::Metric::name);
          place != metrics.end())
        *place = own;
  };
  for (ResultSummary& result : results) {
    align(result.metrics);
    if (result.checked) align(result.as_graded);
  }
}

std::string subject_of(const run::Experiment& experiment) {
  const data::Recipe* recipe = data::find_recipe(experiment.dataset);
  const std::string_view benchmark = benchmark_of(experiment).title;
  if (recipe != nullptr && recipe->title.contains(benchmark)) return recipe->title;
  return fmt("{} on {}", benchmark,
             recipe != nullptr ? recipe->title : shorten(data::dataset_label(experiment.dataset), 200));
}

Summary summarise(const Report& report, const run::Experiment& experiment) {
  Summary summary{subject_of(experiment), report.grader, report.complete};
  for (const ModelResult& result : report.results) {
    const benchmarks::Score& score = result.score;

    summary.results.push_back({result.model, result.prompt, result.simulated, score.n, score.excluded.total(),
                               leading_metrics(result), score.counts, score.reading, score.warnings,
                               result.grading});
    if (!result.corrected) continue;
    summary.results.back().checked = result.corrected->checked;
    summary.results.back().as_graded = score.metrics;
  }
  align_metrics(summary.results);
  hide_folders(summary, experiment);
  return summary;
}

Summary summarise_and_compare(const run::Run& run, const Report& report) {
  Summary summary = summarise(report, run.experiment);
  summary.verdicts = verdicts_on(run, report);
  hide_folders(summary, run.experiment);
  return summary;
}

std::string name_of(const Summary& summary, const ResultSummary& result) {
  const bool by_prompt = std::ranges::any_of(
      summary.results, [&](const ResultSummary& other) { return other.prompt != result.prompt; });
  const bool is_renamed = !result.name.empty();
  const std::string name = is_renamed ? result.name : result.model + (by_prompt ? " · " + result.prompt : "");
  const bool says_so =
      is_renamed ? name.contains(models::kSimulatedProvider) : result.model == models::kSimulatedProvider;
  return result.simulated && !says_so ? name + " (simulated)" : name;
}

std::string graded_by(const Summary& summary, const ResultSummary& result) {
  return (result.grading ? fmt("{} ({})", summary.grader, describe(*result.grading)) : summary.grader) +
         (result.checked ? ", and corrected by " + describe(*result.checked) : "");
}

std::string own_basis(const Summary& summary) {
  const ResultSummary& first = summary.results.front();
  const std::string_view state = summary.complete ? "" : kIncompleteNote;
  if (summary.results.size() == 1)
    return fmt("n = {}. Prompt: {}. Graded by {}.{}", with_commas(first.n), first.prompt,
               graded_by(summary, first), state);
  const auto [least, most] = std::ranges::minmax_element(summary.results, {}, &ResultSummary::n);
  const bool is_corrected = std::ranges::any_of(
      summary.results, [](const ResultSummary& each) { return each.checked.has_value(); });
  return fmt("n = {}{} for each result. Graded by {}{}. Each figure has its own 95% interval.{}",
             with_commas(least->n), least->n < most->n ? " to " + with_commas(most->n) : "", summary.grader,
             is_corrected ? ", and corrected by random checks where it says so" : "", state);
}

std::vector<std::string> warnings_in(const Summary& summary) {
  std::vector<std::string> warnings;
  for (const ResultSummary& result : summary.results) {
    for (const std::string& warning : result.warnings) {
      // One that every result has is about the run, and is said once.
      const auto has_it = [&](const ResultSummary& other) {
        return std::ranges::contains(other.warnings, warning);
      };
      if (!std::ranges::all_of(summary.results, has_it))
        warnings.push_back(fmt("{}: {}", name_of(summary, result), warning));
      else if (&result == &summary.results.front())
        warnings.push_back(warning);
    }
  }
  return warnings;
}

std::vector<benchmarks::FigureTable> summary_tables(const Summary& summary) {
  std::vector tables = {figures_by_row(summary), as_graded_table(summary), counts_table(summary)};
  std::erase_if(tables, [](const benchmarks::FigureTable& table) { return table.rows.size() < 2; });
  return tables;
}

benchmarks::FigureTable transposed(const benchmarks::FigureTable& table) {
  benchmarks::FigureTable turned{table.title,
                                 std::vector<std::vector<benchmarks::FigureCell>>(table.rows[0].size())};
  for (const auto& cells : table.rows)
    for (std::size_t at = 0; at < cells.size(); ++at) turned.rows[at].push_back(cells[at]);
  turned.rows[0][0] = "Result";
  return turned;
}

Summary ranked(Summary summary, std::span<const std::size_t> ranking) {
  const std::vector<ResultSummary> all = std::exchange(summary.results, {});
  for (const std::size_t at : ranking) summary.results.push_back(all[at]);
  return summary;
}

Chart metric_chart(const Summary& summary, std::size_t metric) {
  std::vector<NamedEstimate> rows;
  rows.reserve(summary.results.size());
  for (const ResultSummary& result : summary.results)
    rows.push_back(
        {name_of(summary, result) + (result.checked ? ", corrected" : ""), result.metrics[metric].estimate});
  const benchmarks::Metric& first = summary.results.front().metrics[metric];
  Axis scale = axis_for(first);
  for (const NamedEstimate& row : rows) scale.low = std::min(scale.low, row.estimate.low);
  Chart chart = interval_chart(first.title, scale, rows, scale.low < 0 ? std::optional(0.0) : std::nullopt);
  chart.caption = "Bars are 95% intervals.";
  chart.basis = own_basis(summary);
  return chart;
}

Chart verdicts_chart(const Summary& summary) {
  const benchmarks::Metric& headline = summary.results.front().metrics.front();
  Chart chart = difference_chart("Paired differences in " + headline.title, summary.verdicts->differences,
                                 headline.is_rate);
  chart.basis = fmt("{}{}", summary.verdicts->basis, summary.complete ? "" : kIncompleteNote);
  return chart;
}

Finding summary_finding(const Summary& summary) {
  const ResultSummary& first = summary.results.front();
  Finding finding{.title = summary.title,
                  .reading = reading_of(summary),
                  .basis = own_basis(summary),
                  .simulated = std::ranges::any_of(summary.results, &ResultSummary::simulated),
                  .warnings = warnings_in(summary),
                  .charts = {metric_chart(summary, 0)},
                  .tables = summary_tables(summary)};
  if (!summary.complete) finding.warnings.emplace(finding.warnings.begin(), kIncompleteWarning);
  if (summary.verdicts) {
    finding.warnings.append_range(summary.verdicts->warnings);
    finding.charts.push_back(verdicts_chart(summary));
    finding.basis += " For the differences: " + summary.verdicts->basis;
  } else if (summary.results.size() == 1) {
    finding.charts.push_back(companions_chart(first));
    finding.charts.back().basis = finding.basis;
  }
  return finding;
}

}  // namespace demur::report
