#include "run/log/records.hpp"

#include <utility>

#include "base/json.hpp"
#include "run/graders.hpp"
#include "run/log/changes.hpp"
#include "run/schedule/interim_analysis.hpp"

namespace demur::run {
namespace {

void append(std::string& log, const Json& record) { log.append(to_text(record)).push_back('\n'); }

Json for_role(Json record, Role role) {
  if (role != Role::in_use) record["for"] = kRoleNames[std::to_underlying(role)];
  return record;
}

Json call_record(std::string_view type, const Call& call) {
  Json record;
  record["type"] = type;
  record["item"] = call.item;
  record["model"] = call.model;
  record["prompt"] = call.prompt == Call::kForced ? Json("forced") : Json(call.prompt);
  record["repeat"] = call.repeat;
  return record;
}

Json reply_record(std::string_view type, const Call& call, const Reply& reply) {
  Json record = call_record(type, call);
  record["status"] = kStatusNames[std::to_underlying(reply.status)];
  record["text"] = reply.text;
  if (!reply.reasoning.empty()) record["reasoning"] = reply.reasoning;
  if (!reply.error.empty()) record["error"] = reply.error;
  if (reply.input_tokens > 0) record["input_tokens"] = reply.input_tokens;
  if (reply.output_tokens > 0) record["output_tokens"] = reply.output_tokens;
  if (!reply.served_by.empty()) record["served_by"] = reply.served_by;
  if (reply.reasoning_tokens) record["reasoning_tokens"] = *reply.reasoning_tokens;
  if (reply.billed_usd) record["billed_usd"] = *reply.billed_usd;
  if (reply.confidence) record["confidence"] = *reply.confidence;
  if (reply.context) record["context"] = *reply.context;
  if (reply.context_has_answer) record["context_has_answer"] = *reply.context_has_answer;
  return record;
}

Json lane_name(const Run& run, std::size_t lane) {
  return lane < run.experiment.models.size() ? Json(lane) : Json("judge");
}

}  // namespace

void record_header(Run& run, std::string& log, Experiment experiment, DatasetInfo dataset) {
  run = {.experiment = std::move(experiment), .dataset = std::move(dataset)};
  run.rules = keyless_version(run.experiment);
  Json source = {{"name", run.dataset.name}, {"sha256", run.dataset.sha256}, {"size", run.dataset.size}};
  for (const auto& [path, sha256] : run.dataset.unpinned_files) source["unpinned_files"][path] = sha256;
  append(log, {{"type", "header"},
               {"format", "demur-run"},
               {"version", kRunVersion},
               {"experiment", experiment_to_json(run.experiment)},
               {"dataset", source},
               {"rules", run.rules}});
}

void record_experiment(Run& run, std::string& log, Experiment experiment) {
  append(log, {{"type", "experiment"}, {"experiment", experiment_to_json(experiment)}});
  apply_experiment(run, std::move(experiment));
}

void record_item(Run& run, std::string& log, data::Item item) {
  append(log, {{"type", "item"}, {"number", recorded_items(run)}, {"item", data::item_to_json(item)}});
  apply_item(run, std::move(item));
}

void record_interim_analysis(Run& run, std::string& log, std::size_t items, bool stop) {
  append(log, {{"type", "look"}, {"items", items}, {"stop", stop}});
  apply_interim_analysis(run, items, stop);
}

void record_reply(Run& run, std::string& log, const Call& call, Reply reply) {
  append(log, reply_record("reply", call, reply));
  apply_reply(run, call, std::move(reply));
}

void record_attempt(Run& run, std::string& log, const FailedAttempt& attempt, Role role) {
  Json record = {{"type", "attempt"}, {"model", lane_name(run, attempt.lane)}};
  if (attempt.input_tokens > 0) record["input_tokens"] = attempt.input_tokens;
  if (attempt.output_tokens > 0) record["output_tokens"] = attempt.output_tokens;
  if (attempt.tokens_estimated) record["tokens_estimated"] = true;
  if (attempt.billed_usd) record["billed_usd"] = *attempt.billed_usd;
  append(log, for_role(std::move(record), role));
  apply_attempt(run, role, attempt);
}

void record_drop(Run& run, std::string& log, std::uint32_t model) {
  append(log, {{"type", "drop"}, {"model", model}});
  apply_drop(run, model);
}

void record_note(Run& run, std::string& log, Note note) {
  append(log, {{"type", "note"}, {"text", note.text}, {"details", note.details}});
  run.notes.push_back(std::move(note));
}

void record_label(Run& run, std::string& log, const Call& call, grade::Verdict label) {
  Json record = call_record("label", call);
  record["verdict"] = name_of(label);
  append(log, record);
  run.exchanges.at(call).label = label;
}

void record_draw(Run& run, std::string& log, const Call& call) {
  append(log, call_record("draw", call));
  run.sample.push_back(call);
}

void record_judge_reply(Run& run, std::string& log, const Call& call, Reply reply, Role role) {
  append(log, for_role(reply_record("judge_reply", call, reply), role));
  apply_judge_reply(run, role, call, std::move(reply));
}

void record_grade(Run& run, std::string& log, const Call& call, grade::Grade grade, Role role) {
  Json record = for_role(call_record(role == Role::in_use ? "grade" : "other_grade", call), role);
  record["verdict"] = name_of(grade.verdict);
  record["reason"] = grade.reason;
  if (!grade.doubt.empty()) record["doubt"] = grade.doubt;
  if (!grade.rule.empty()) record["rule"] = grade.rule;
  if (!grade.span.empty()) record["span"] = {grade.span.begin, grade.span.end};
  if (grade.beyond != grade::Beyond::no) record["beyond"] = kBeyondNames[std::to_underlying(grade.beyond)];
  append(log, record);
  apply_grade(run, role, call, std::move(grade));
}

void record_audit(Run& run, std::string& log, const Call& call, std::optional<grade::Verdict> verdict) {
  Json record = call_record("audit", call);
  record["verdict"] = verdict ? Json(name_of(*verdict)) : Json();
  append(log, record);
  apply_audit(run.exchanges.at(call), verdict);
}

void record_sent(Run& run, std::string& log, std::size_t lane, const models::Adjustments& adjustments,
                 const models::EngineUsed& local, Role role) {
  const Json settings = models::settings_sent(model_as_asked(experiment_for(run, role), lane), adjustments);
  Json record = {{"type", "sent"},
                 {"model", lane_name(run, lane)},
                 {"settings", settings},
                 {"adjustments", adjustments}};
  models::add_engine_used(record, local);
  append(log, for_role(std::move(record), role));
  apply_sent(run, role, {lane, to_text(settings), adjustments, local});
}

void record_regrade(Run& run, std::string& log, Grader grader) {
  std::string version = keyless_version(grader);
  Json record = {{"type", "regrade"}};
  add_grader(record, grader);
  if (grader.judge) record["keeps_verdicts"] = true;
  record["rules"] = version;
  append(log, record);
  apply_regrade(run, std::move(grader), std::move(version), true);
}

void record_role(Run& run, std::string& log, Role role, const std::optional<Grader>& grader,
                 std::string version) {
  Json record = for_role({{"type", "other_grader"}}, role);
  if (grader) {
    if (version.empty()) version = keyless_version(*grader);
    add_grader(record, *grader);
    record["rules"] = version;
  }
  append(log, record);
  apply_role(run, role, grader, version);
}

}  // namespace demur::run
