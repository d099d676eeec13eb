#include "run/log/replay.hpp"

#include <algorithm>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "run/graders.hpp"
#include "run/grading.hpp"
#include "run/log/changes.hpp"
#include "run/log/records.hpp"
#include "run/schedule/interim_analysis.hpp"

namespace demur::run {
namespace {

constexpr std::string_view kRestore = "Restore the file from a copy, or delete that line.";

constexpr std::string_view kRulesOfFirstRelease = "rules/4";

std::uint32_t read_index(const Json& record, std::string_view name, std::size_t bound) {
  const Json& value = member(record, name);
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() >= bound) {
    damaged(fmt("its \"{}\" is not one that this run has", name));
  }
  return value.get<std::uint32_t>();
}

std::int64_t read_count(const Json& value) {
  return static_cast<std::int64_t>(std::clamp(number_of(value), 0.0, 4e9));
}

Call read_call(const Run& run, const Json& record) {
  const bool forced = text_of(member(record, "prompt")) == "forced";
  return {read_index(record, "item", run.items.size()),
          read_index(record, "model", run.experiment.models.size()),
          forced ? Call::kForced : read_index(record, "prompt", run.experiment.prompts.size()),
          read_index(record, "repeat", run.experiment.repeats)};
}

std::optional<double> read_bill(const Json& record) {
  const Json& usd = member(record, "billed_usd");
  return usd.is_number() ? std::optional(std::clamp(number_of(usd), 0.0, 1e6)) : std::nullopt;
}

Reply read_reply(const Json& record) {
  const auto status = std::ranges::find(kStatusNames, text_of(member(record, "status")));
  if (status == kStatusNames.end()) damaged("its \"status\" is not one that a reply can have");
  Reply reply{.status = static_cast<ReplyStatus>(status - kStatusNames.begin()),
              .text = text_of(member(record, "text")),
              .reasoning = text_of(member(record, "reasoning")),
              .error = text_of(member(record, "error")),
              .input_tokens = read_count(member(record, "input_tokens")),
              .output_tokens = read_count(member(record, "output_tokens")),
              .served_by = text_of(member(record, "served_by")),
              .billed_usd = read_bill(record)};
  if (const Json& value = member(record, "reasoning_tokens"); value.is_number())
    reply.reasoning_tokens = read_count(value);
  if (const Json& value = member(record, "confidence"); value.is_number())
    reply.confidence = number_of(value);
  if (const Json& value = member(record, "context"); value.is_string()) reply.context = text_of(value);
  if (const Json& value = member(record, "context_has_answer"); value.is_boolean())
    reply.context_has_answer = is_true(value);
  return reply;
}

Call read_held_call(const Run& run, const Json& record) {
  const Call call = read_call(run, record);
  if (!run.exchanges.contains(call)) damaged("it grades a reply that the file does not hold");
  return call;
}

Role read_role(const Json& record) {
  const auto role = std::ranges::find(kRoleNames, text_of(member(record, "for")));
  if (role == kRoleNames.end()) damaged("its \"for\" is not something that a grader can be for");
  return static_cast<Role>(role - kRoleNames.begin());
}

Role read_filled_role(const Run& run, const Json& record, bool needs_judge) {
  const Role role = read_role(record);
  const KeptGrader* kept = grader_for(run, role);
  if (role != Role::in_use && (kept == nullptr || (needs_judge && !kept->judge)))
    damaged("it is of a grader that the file has not named");
  return role;
}

void read_changed_experiment(Run& run, const Json& record) {
  Experiment changed = or_throw(read_experiment(member(record, "experiment"), ""));
  const Experiment& before = run.experiment;
  if (changed.benchmark != before.benchmark || changed.models.size() != before.models.size() ||
      changed.prompts.size() != before.prompts.size() || changed.repeats != before.repeats) {
    damaged("it holds another run's experiment");
  }
  apply_experiment(run, std::move(changed));
}

void read_interim_analysis(Run& run, const Json& record) {
  const std::size_t items = read_index(record, "items", recorded_items(run) + 1);
  if (items < run.items.size()) damaged("it goes back to fewer items than were already in play");
  apply_interim_analysis(run, items, is_true(member(record, "stop")));
}

std::size_t read_lane(const Run& run, const Json& record, Role role) {
  const std::size_t models = run.experiment.models.size();
  const bool of_judge =
      text_of(member(record, "model")) == "judge" && (role != Role::in_use || run.experiment.judge);
  return of_judge ? models : read_index(record, "model", models);
}

void read_attempt(Run& run, const Json& record) {
  const Role role = read_filled_role(run, record, true);
  apply_attempt(run, role,
                {read_lane(run, record, role), read_count(member(record, "input_tokens")),
                 read_count(member(record, "output_tokens")), is_true(member(record, "tokens_estimated")),
                 read_bill(record)});
}

void read_drop(Run& run, const Json& record) {
  const std::uint32_t model = read_index(record, "model", run.experiment.models.size());
  if (run.experiment.models.size() == 1 || has_replied(run, model))
    damaged("it drops a model that the run needs");
  apply_drop(run, model);
}

void read_sent(Run& run, const Json& record) {
  const Role role = read_filled_role(run, record, true);
  SentSettings sent{read_lane(run, record, role), to_text(member(record, "settings"))};
  for (const Json& name : member(record, "adjustments")) sent.adjustments.insert(text_of(name));
  sent.local = models::read_engine_used(record);
  apply_sent(run, role, std::move(sent));
}

bool is_of_first_release(std::string_view rules) {
  return rules.size() == kRulesOfFirstRelease.size() && rules <= kRulesOfFirstRelease;
}

void read_regrade(Run& run, const Json& record) {
  const Fields fields(record, "", "", with_grader_fields({"type", "rules", "keeps_verdicts"}));
  Grader grader = read_grader(fields, benchmark_of(run.experiment), "");
  // The first release, which wrote no such flag, kept them where only the judge's share of the replies
  // changed.
  const Grader before = grader_in(run.experiment);
  const bool kept_them = is_of_first_release(text_of(fields["rules"])) && grader.judge == before.judge &&
                         (grader.only_doubtful || before.only_doubtful);
  apply_regrade(run, std::move(grader), text_of(fields["rules"]), kept_them || fields.flag("keeps_verdicts"));
}

void read_other_grader(Run& run, const Json& record) {
  const Fields fields(record, "", "", with_grader_fields({"type", "rules", "for"}));
  const Role role = read_role(record);
  if (role == Role::in_use) damaged("it does not say what the grader is for");
  std::optional<Grader> grader;
  if (!fields["rules"].is_null()) grader = read_grader(fields, benchmark_of(run.experiment), "");
  apply_role(run, role, grader, text_of(fields["rules"]));
}

void read_draw(Run& run, const Json& record) {
  const Call call = read_held_call(run, record);
  if (call.prompt == Call::kForced || !can_be_audited(run.experiment) ||
      !benchmarks::needs_grade(run.exchanges.at(call).reply))
    damaged("it draws a reply that cannot be checked");
  run.sample.push_back(call);
}

grade::Verdict read_verdict(const Json& record) {
  const auto verdict = grade::verdict_named(text_of(member(record, "verdict")));
  if (!verdict) damaged("its \"verdict\" is not one that a grade can have");
  return *verdict;
}

void read_grade(Run& run, const Json& record) {
  const Call call = read_held_call(run, record);
  const benchmarks::Exchange& exchange = run.exchanges.at(call);
  grade::Grade grade{read_verdict(record), text_of(member(record, "reason")),
                     text_of(member(record, "doubt")), text_of(member(record, "rule"))};
  const Json& span = member(record, "span");
  const std::int64_t begin = read_count(element(span, 0)), end = read_count(element(span, 1));
  if (begin < end && end <= std::ssize(exchange.reply.text))
    grade.span = {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  const auto beyond = std::ranges::find(kBeyondNames, text_of(member(record, "beyond")));
  if (beyond != kBeyondNames.end()) grade.beyond = static_cast<grade::Beyond>(beyond - kBeyondNames.begin());
  apply_grade(run, read_filled_role(run, record, false), call, std::move(grade));
}

void read_audit(Run& run, const Json& record) {
  benchmarks::Exchange& exchange = run.exchanges.at(read_held_call(run, record));
  if (!can_be_audited(run.experiment) || !benchmarks::needs_grade(exchange.reply))
    damaged("it corrects a reply that cannot be graded");
  apply_audit(exchange,
              member(record, "verdict").is_null() ? std::nullopt : std::optional(read_verdict(record)));
}

}  // namespace

void damaged(std::string cause) { throw Error{"", std::move(cause), std::string(kRestore)}; }

void read_header(Run& run, const Json& record) {
  if (text_of(member(record, "format")) != "demur-run") {
    throw Error{"", "this is not a Demur run file",
                "Choose a file that `demur run` or the page's Save wrote."};
  }
  const double version = number_of(member(record, "version"));
  if (version > kRunVersion) {
    throw Error{"", fmt("this run file is version {}, newer than this Demur reads", version),
                "Update Demur."};
  }
  if (version != kRunVersion) damaged("the header has no version");
  run.experiment = or_throw(read_experiment(member(record, "experiment"), ""));
  const Json& dataset = member(record, "dataset");
  run.dataset = {text_of(member(dataset, "name")), text_of(member(dataset, "sha256")),
                 static_cast<std::size_t>(read_count(member(dataset, "size")))};
  if (const Json& files = member(dataset, "unpinned_files"); files.is_object()) {
    for (const auto& [path, sha256] : files.get_ref<const Json::object_t&>())
      run.dataset.unpinned_files[path] = text_of(sha256);
  }
  run.rules = text_of(member(record, "rules"));
}

void read_record(Run& run, const Json& record, std::size_t unread_bytes) {
  const std::string type = text_of(member(record, "type"));
  if (type == "reply") {
    apply_reply(run, read_call(run, record), read_reply(record), unread_bytes);
  } else if (type == "grade" || type == "other_grade") {
    read_grade(run, record);
  } else if (type == "audit") {
    read_audit(run, record);
  } else if (type == "judge_reply") {
    apply_judge_reply(run, read_filled_role(run, record, true), read_held_call(run, record),
                      read_reply(record), unread_bytes);
  } else if (type == "attempt") {
    read_attempt(run, record);
  } else if (type == "note") {
    run.notes.push_back({text_of(member(record, "text"))});
    for (const Json& detail : member(record, "details")) run.notes.back().details.push_back(text_of(detail));
  } else if (type == "drop") {
    read_drop(run, record);
  } else if (type == "label") {
    run.exchanges.at(read_held_call(run, record)).label = read_verdict(record);
  } else if (type == "draw") {
    read_draw(run, record);
  } else if (type == "other_grader") {
    read_other_grader(run, record);
  } else if (type == "item") {
    // Replies name items by number, so a lost or doubled line must not shift them.
    if (number_of(member(record, "number"), -1) != static_cast<double>(recorded_items(run))) {
      throw Error{"", fmt("item {} should come here", recorded_items(run)), "Restore the file from a copy."};
    }
    data::Item item = or_throw(data::item_from_json(member(record, "item"), ""));
    or_throw(benchmark_of(run.experiment).check_item(item));
    apply_item(run, std::move(item));
  } else if (type == "look") {
    read_interim_analysis(run, record);
  } else if (type == "sent") {
    read_sent(run, record);
  } else if (type == "regrade") {
    read_regrade(run, record);
  } else if (type == "experiment") {
    read_changed_experiment(run, record);
  } else {
    damaged(fmt("a run has no record of type \"{}\" here", shorten(type, 40)));
  }
}

// The first release stored no doubts, so today's rules supply them. Its verdicts stand.
void add_missing_doubts(Run& run) {
  if (!is_of_first_release(run.rules) || !can_be_audited(run.experiment)) return;
  for (auto& [call, exchange] : run.exchanges) {
    std::optional<grade::Grade> stored = benchmarks::graders_grade(exchange);
    if (!stored || !exchange.judge_replies.empty()) continue;
    const grade::Grade today = grade_of_rules(run, call);
    stored->beyond = today.beyond;
    stored->doubt = today.verdict == stored->verdict
                        ? today.doubt
                        : fmt("Today's rules would say {}.", name_of(today.verdict));
    apply_grade(run, Role::in_use, call, std::move(*stored));
  }
}

}  // namespace demur::run
