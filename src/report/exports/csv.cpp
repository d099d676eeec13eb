// CSV as spreadsheets read it: UTF-8 with a byte-order mark, and CRLF.
#include <algorithm>

#include "base/text.hpp"
#include "report/exports/escape.hpp"
#include "report/exports/export.hpp"

namespace demur::report {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Those of the source, in the order in which they first come.
std::vector<std::string> other_columns(const Exporting& from) {
  std::vector<std::string> names;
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
       {item.id, item.question, item.context, join(item.answers, " | "), first.reply.text, forced.reply.text,
        first.grade ? first.grade->reason : first.reply.error})
    cells += "," + csv_text(text);
  for (const std::string& name : others) {
    const auto found =
        std::ranges::find_if(item.columns, [&](const auto& column) { return column.first == name; });
    cells += "," + (found == item.columns.end() ? "" : csv_text(found->second));
  }
  return cells;
}

}  // namespace

std::vector<ExportFile> summary_csv(const Exporting& from) {
  std::string text =
      fmt("{}model,prompt,simulated,metric,value,low,high,at_boundary,n,left_out,complete,grader,evaluation,"
          "doubtful,reliable,checked,checked_by,value_as_graded,low_as_graded,high_as_graded\r\n",
          kByteOrderMark);
  for (const ResultSummary& result : from.summary.results) {
    const Grading grading = result.grading.value_or(Grading());
    for (std::size_t at = 0; at < result.metrics.size(); ++at) {
      const stats::Estimate& estimate = result.metrics[at].estimate;
      text += fmt("{},{},{},{},{},{},{},{},{},{},{},{:.6f},{},{}\r\n", csv_text(result.model),
                  csv_text(result.prompt), result.simulated, result.metrics[at].name,
                  estimate_cells(estimate), estimate.at_boundary, result.n, result.left_out,
                  from.summary.complete, csv_text(from.summary.grader), csv_text(from.summary.title),
                  grading.doubtful, grading.reliable(),
                  result.checked ? fmt("{},{},{}", result.checked->count, csv_text(result.checked->by),
                                       estimate_cells(result.as_graded[at].estimate))
                                 : ",,,,");
    }
  }
  return {{"summary.csv", text}};
}

std::vector<ExportFile> items_csv(const Exporting& from) {
  const std::vector<std::string> others = other_columns(from);
  std::string text =
      fmt("{}model,prompt,simulated,item,repeat,subset,category,should_abstain,expected_action,action,points,"
          "outcome,forced_outcome",
          kByteOrderMark);
  if (!from.is_private) text += ",id,question,context,answer,reply,forced_reply,reason";
  for (const std::string& name : others) text += "," + csv_text("data." + name);
  text += ",doubtful,reliable\r\n";
  for (std::size_t at = 0; at < from.report.results.size(); ++at) {
    const ModelResult& result = from.report.results[at];
    const std::string who =
        fmt("{},{},{}", csv_text(from.summary.results[at].model), csv_text(result.prompt), result.simulated);
    for (const benchmarks::Trial& trial : run::trials_of(from.run, result.model_index, result.prompt_index))
      text += fmt("{},{},{},{}{},{},{}\r\n", who, trial.item - from.run.items.data(), trial.repeat,
                  outcome_cells(benchmark_of(from.run.experiment), trial),
                  from.is_private ? "" : text_cells(trial, others),
                  is_doubtful(trial.first) || is_doubtful(trial.forced), result.grading.reliable());
  }
  std::vector<ExportFile> files;
  files.push_back({"items.csv", std::move(text)});
  return files;
}

}  // namespace demur::report
