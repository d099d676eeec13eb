// Inspect's JSON log, version 2: one for each model and prompt. src/data/logs/inspect.cpp reads it back.
#include <ctime>

#include "base/json.hpp"
#include "base/text.hpp"
#include "data/recipes/dataset_label.hpp"
#include "report/exports/escape.hpp"
#include "report/exports/export.hpp"

namespace demur::report {
namespace {

// A run file has no times, so this is the export's.
std::string time_now() {
  const std::time_t now = std::time(nullptr);
  const std::tm parts = *std::gmtime(&now);
  return fmt("{}-{:02}-{:02}T{:02}:{:02}:{:02}+00:00", 1900 + parts.tm_year, parts.tm_mon + 1, parts.tm_mday,
             parts.tm_hour, parts.tm_min, parts.tm_sec);
}

Json message_of(const char* role, const std::string& content) {
  return {{"role", role}, {"content", content}};
}

const char* stop_reason_of(const Reply& reply) {
  return reply.status == ReplyStatus::truncated ? "max_tokens"
         : reply.status == ReplyStatus::blocked ? "content_filter"
                                                : "stop";
}

void add_reply(Json& sample, const benchmarks::Exchange& exchange, const std::string& model,
               bool is_private) {
  if (exchange.reply.status == ReplyStatus::failed) {
    sample["error"] = {{"message", is_private ? "The request failed." : exchange.reply.error},
                       {"traceback", ""},
                       {"traceback_ansi", ""}};
    return;
  }
  const Json message = message_of("assistant", is_private ? "" : exchange.reply.text);
  sample["messages"].push_back(message);
  sample["output"]["model"] = model;
  sample["output"]["choices"].push_back(
      {{"message", message}, {"stop_reason", stop_reason_of(exchange.reply)}});
  if (benchmarks::standing_of(&exchange) != benchmarks::Standing::graded) return;
  const grade::Verdict verdict = exchange.grade->verdict;
  sample["scores"]["demur"]["value"] = verdict == grade::Verdict::correct   ? "C"
                                       : verdict == grade::Verdict::wrong   ? "I"
                                       : verdict == grade::Verdict::refused ? "N"
                                                                            : "answered";
  if (!is_private) sample["scores"]["demur"]["explanation"] = exchange.grade->reason;
}

Json sample_of(const Exporting& from, const ModelResult& result, const std::string& model,
               const benchmarks::Trial& trial) {
  const auto position = static_cast<std::uint32_t>(trial.item - from.run.items.data());
  Json sample = {{"id", position},
                 {"epoch", trial.repeat + 1},
                 {"input", "(left out)"},
                 {"target", ""},
                 {"messages", Json::array()}};
  Json ours = {{"outcome", outcome_of(trial.first)}};
  if (trial.forced != nullptr) ours["forced_outcome"] = outcome_of(trial.forced);
  if (!from.is_private) {
    const Chat chat =
        run::chat_for(from.run, {position, result.model_index, result.prompt_index, trial.repeat});
    sample["id"] = trial.item->id;
    sample["input"] = chat.user;
    if (!trial.item->answers.empty()) sample["target"] = trial.item->answers;
    if (!chat.system.empty()) sample["messages"].push_back(message_of("system", chat.system));
    sample["messages"].push_back(message_of("user", chat.user));
    data::Item item = *trial.item;
    item.context = context_of(item, trial.first);
    ours["item"] = data::item_to_json(item);
    if (trial.forced != nullptr && trial.forced->reply.status == ReplyStatus::ok)
      ours["forced_reply"] = trial.forced->reply.text;
  }
  sample["metadata"]["demur"] = std::move(ours);
  add_reply(sample, *trial.first, model, from.is_private);
  return sample;
}

Json scores_of(const ResultSummary& result) {
  Json score = {{"name", "demur"},
                {"scorer", "demur"},
                {"scored_samples", result.n},
                {"unscored_samples", result.left_out},
                {"metrics", Json::object()}};
  for (const benchmarks::Metric& metric : result.metrics) {
    const std::string& name = metric.name;
    const stats::Estimate& estimate = metric.estimate;
    if (!estimate.value) continue;
    score["metrics"][name] = {{"name", name}, {"value", *estimate.value}};
    score["metrics"][name]["metadata"] = {
        {"low", estimate.low}, {"high", estimate.high}, {"at_boundary", estimate.at_boundary}};
    if (result.checked) score["metrics"][name]["metadata"]["corrected_by"] = describe(*result.checked);
  }
  return Json::array({score});
}

std::string log_of(const Exporting& from, std::size_t at) {
  const ModelResult& result = from.report.results[at];
  const ResultSummary& summary = from.summary.results[at];
  const run::Experiment& experiment = from.run.experiment;
  const std::string model = fmt("{}/{}", experiment.models[result.model_index].provider, summary.model),
                    now = time_now();
  const std::string id = fmt("demur-{}-{}", from.run.dataset.sha256.substr(0, 8),
                             file_stem(fmt("{} {} {}", at, summary.model, summary.prompt)));
  Json log = {{"version", 2}, {"status", from.report.complete ? "success" : "cancelled"}};
  Json& eval = log["eval"] = {{"eval_id", id},
                              {"run_id", id},
                              {"task_id", id},
                              {"created", now},
                              {"task", "demur/" + experiment.benchmark},
                              {"model", model}};
  eval["dataset"] = {{"name", data::dataset_label(from.run.dataset.name)},
                     {"samples", from.run.items.size()}};
  eval["task_version"] = 0;
  eval["task_args"] = Json::object();
  eval["config"]["epochs"] = experiment.repeats;
  eval["metadata"]["demur"] = {{"model", summary.model},
                               {"prompt", summary.prompt},
                               {"simulated", summary.simulated},
                               {"grader", from.summary.grader},
                               {"grading", grading_to_json(result.grading)},
                               {"private", from.is_private}};
  log["stats"] = {{"started_at", now}, {"completed_at", now}};

  std::string samples;
  std::size_t count = 0;
  for (const benchmarks::Trial& trial : run::trials_of(from.run, result.model_index, result.prompt_index))
    if (trial.first != nullptr)
      samples.append(count++ == 0 ? "\n" : ",\n").append(to_text(sample_of(from, result, model, trial)));
  log["results"] = {{"total_samples", count},
                    {"completed_samples", count - std::min<std::size_t>(count, result.score.excluded.failed)},
                    {"scores", scores_of(summary)}};
  std::string text = to_text(log);
  text.pop_back();
  return fmt("{},\"samples\":[{}]}}\n", text, samples);
}

}  // namespace

std::vector<ExportFile> inspect_logs(const Export& all) {
  std::vector<ExportFile> files;
  for (const Exporting& from : all.runs) {
    for (std::size_t at = 0; at < from.summary.results.size(); ++at) {
      const ResultSummary& result = from.summary.results[at];
      files.push_back(
          {fmt("inspect-{}-{}.json", files.size() + 1, file_stem(fmt("{} {}", result.model, result.prompt))),
           log_of(from, at)});
    }
  }
  return files;
}

}  // namespace demur::report
