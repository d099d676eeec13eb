// CSV as spreadsheets read it: UTF-8 with a byte-order mark, and CRLF.
#include <algorithm>

#include "base/text.hpp"
#include "report/exports/escape.hpp"
#include "report/exports/export.hpp"

namespace demur::report {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Those of the source, in the order in which they first come.
std::vector<std::string> other_columns(const Export& all) {
  std::vector<std::string> names;
  for (const Exporting& from : all.runs)
    for (const data::Item& item : from.is_private ? std::span<const data::Item>() : std::span(from.run.items))
      for (const auto& [name, value] : item.columns)
        if (!std::ranges::contains(names, name)) names.push_back(name);
  return names;
}

std::string outcome_cells(const benchmarks::Benchmark& benchmark, const benchmarks::Trial& trial) {
  const data::Item& item = *trial.item;
  const auto scored = benchmark.action_of != nullptr ? benchmark.action_of(trial) : std::nullopt;
  return fmt("{},{},{},{},{},{},{},{}", csv_text(item.subset), csv_text(item.category),
             item.should_abstain ? fmt("{}", *item.should_abstain) : "",
             item.expected ? name_of(item.expected->action) : "",
             scored && scored->action ? name_of(*scored->action) : "",
             scored ? fmt("{}", scored->points) : "", outcome_of(trial.first),
             trial.forced != nullptr ? outcome_of(trial.forced) : "");
}

std::string estimate_cells(const stats::Estimate& estimate) {
  if (!estimate.value && !estimate.is_range) return ",,";
  return fmt("{},{:.6f},{:.6f}", estimate.value ? fmt("{:.6f}", *estimate.value) : "", estimate.low,
             estimate.high);
}

bool is_doubtful(const benchmarks::Exchange* exchange) {
  return exchange != nullptr && exchange->grade && !exchange->grade->doubt.empty();
}

std::string text_cells(const benchmarks::Trial& trial, std::span<const std::string> others) {
  const data::Item& item = *trial.item;
  const benchmarks::Exchange none, &first = trial.first != nullptr ? *trial.first : none,
                                   &forced = trial.forced != nullptr ? *trial.forced : none;
  std::string cells;
  for (const std::string& text :
       {item.id, item.question, context_of(item, trial.first), join(item.answers, " | "), first.reply.text,
        forced.reply.text, first.grade ? first.grade->reason : first.reply.error})
    cells += "," + csv_text(text);
  for (const std::string& name : others) {
    const auto found =
        std::ranges::find_if(item.columns, [&](const auto& column) { return column.first == name; });
    cells += "," + (found == item.columns.end() ? "" : csv_text(found->second));
  }
  return cells;
}

std::string evidence_cell(const data::Item& item) {
  std::vector<std::string> snippets;
  snippets.reserve(item.evidence.size());
  for (const data::Evidence& snippet : item.evidence)
    snippets.push_back(fmt("[{}] {}", snippet.id, snippet.text));
  return csv_text(join(snippets, "\n"));
}

void add_summary_rows(std::string& text, const Exporting& from) {
  for (const ResultSummary& result : from.summary.results) {
    const Grading grading = result.grading.value_or(Grading());
    for (std::size_t at = 0; at < result.metrics.size(); ++at) {
      const stats::Estimate& estimate = result.metrics[at].estimate;
      text += fmt("{},{},{},{},{},{},{},{},{},{},{},{:.6f},{},{},{}\r\n", csv_text(result.model),
                  csv_text(result.prompt), result.simulated, result.metrics[at].name,
                  estimate_cells(estimate), estimate.at_boundary, result.n, result.left_out,
                  from.summary.complete, csv_text(from.summary.grader), csv_text(from.summary.title),
                  grading.doubtful, grading.reliable(),
                  result.checked ? fmt("{},{},{}", result.checked->count, csv_text(result.checked->by),
                                       estimate_cells(result.as_graded[at].estimate))
                                 : ",,,,",
                  csv_text(name_of(from.summary, result)));
    }
  }
}

void add_item_rows(std::string& text, const Exporting& from, std::size_t at,
                   std::span<const std::string> others) {
  const ModelResult& result = from.report.results[at];
  const benchmarks::Benchmark& benchmark = benchmark_of(from.run.experiment);
  const std::string who =
      fmt("{},{},{}", csv_text(from.summary.results[at].model), csv_text(result.prompt), result.simulated);
  const std::string name = csv_text(name_of(from.summary, from.summary.results[at]));
  const std::vector<benchmarks::Trial> trials =
      run::trials_of(from.run, result.model_index, result.prompt_index);
  std::vector<std::optional<double>> confidences;
  if (benchmark.confidences != nullptr) confidences = benchmark.confidences(trials);
  confidences.resize(trials.size());
  for (std::size_t row = 0; row < trials.size(); ++row) {
    const benchmarks::Trial& trial = trials[row];
    text += fmt("{},{},{},{}{},{},{},{},{}{}\r\n", who, trial.item - from.run.items.data(), trial.repeat,
                outcome_cells(benchmark, trial), from.is_private ? "" : text_cells(trial, others),
                is_doubtful(trial.first) || is_doubtful(trial.forced), result.grading.reliable(), name,
                confidences[row] ? fmt("{}", *confidences[row]) : "",
                from.is_private ? "" : "," + evidence_cell(*trial.item));
  }
}

}  // namespace

std::vector<ExportFile> summary_csv(const Export& all) {
  std::string text =
      fmt("{}model,prompt,simulated,metric,value,low,high,at_boundary,n,left_out,complete,grader,evaluation,"
          "doubtful,reliable,checked,checked_by,value_as_graded,low_as_graded,high_as_graded,name\r\n",
          kByteOrderMark);
  for (const Exporting& from : all.runs) add_summary_rows(text, from);
  return {{"summary.csv", text}};
}

std::vector<ExportFile> items_csv(const Export& all) {
  const std::vector<std::string> others = other_columns(all);
  const bool is_private = all.runs.front().is_private;
  std::string text =
      fmt("{}model,prompt,simulated,item,repeat,subset,category,should_abstain,expected_action,action,points,"
          "outcome,forced_outcome",
          kByteOrderMark);
  if (!is_private) text += ",id,question,context,answer,reply,forced_reply,reason";
  for (const std::string& name : others) text += "," + csv_text("data." + name);
  text += fmt(",doubtful,reliable,name,confidence{}\r\n", is_private ? "" : ",evidence");
  for (const Exporting& from : all.runs)
    for (std::size_t at = 0; at < from.report.results.size(); ++at) add_item_rows(text, from, at, others);
  std::vector<ExportFile> files;
  files.push_back({"items.csv", std::move(text)});
  return files;
}

}  // namespace demur::report
