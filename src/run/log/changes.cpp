#include "run/log/changes.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "run/graders.hpp"
#include "run/log/memory.hpp"
#include "run/schedule/cost.hpp"
#include "run/schedule/interim_analysis.hpp"

namespace demur::run {
namespace {

Tally& tally_of_lane(Run& run, std::size_t lane) {
  if (run.tallies.size() <= lane) run.tallies.resize(lane + 1);
  return run.tallies[lane];
}

Tally& tally_of_other(Run& run, const KeptGrader& kept) {
  const auto found = std::ranges::find_if(run.other_uses, [&](const JudgeUse& use) {
    return use.judge == kept.judge && use.price == kept.grader.judge->price;
  });
  if (found != run.other_uses.end()) return found->tally;
  return run.other_uses.emplace_back(*kept.judge, kept.grader.judge->price).tally;
}

Tally& tally_of(Run& run, Role role, std::size_t lane) {
  const KeptGrader* other = lane == run.experiment.models.size() ? grader_for(run, role) : nullptr;
  return other != nullptr ? tally_of_other(run, *other) : tally_of_lane(run, lane);
}

void add_tokens(Tally& tally, std::int64_t input, std::int64_t output, std::optional<double> billed_usd) {
  tally.input_tokens += input;
  tally.output_tokens += output;
  if (!billed_usd) return;
  tally.billed = {tally.billed.tokens_in + input, tally.billed.tokens_out + output,
                  tally.billed.usd + *billed_usd};
}

// `prompt_bytes` is called only where the server gave no counts.
void add_to_tally(Tally& tally, const Reply& reply, std::size_t unread_bytes, const auto& prompt_bytes) {
  if (reply.status == ReplyStatus::failed) return;
  const bool counted = reply.input_tokens > 0 || reply.output_tokens > 0;
  ++tally.requests;
  add_tokens(
      tally, counted ? reply.input_tokens : rough_tokens(prompt_bytes()),
      counted ? reply.output_tokens : rough_tokens(reply.text.size() + reply.reasoning.size() + unread_bytes),
      reply.billed_usd);
  tally.tokens_estimated |= !counted;
}

template <class Value>
void renumber_without(std::unordered_map<Call, Value, CallHash>& by_call, std::uint32_t model) {
  for (auto& [call, value] : std::exchange(by_call, {})) {
    if (call.model == model) continue;
    by_call.emplace(Call{call.item, call.model - (call.model > model ? 1 : 0), call.prompt, call.repeat},
                    std::move(value));
  }
}

// Puts the grader's grade, or the lack of one, in its place: under the user's verdict, if there is one.
void set_grade(benchmarks::Exchange& exchange, std::optional<grade::Grade> by_grader) {
  if (!exchange.user_verdict) {
    exchange.grade = std::move(by_grader);
    exchange.set_aside.reset();
    return;
  }
  // "Answered" does not gainsay a grader that went on to check the answer.
  const bool was_checked = by_grader && (by_grader->verdict == grade::Verdict::correct ||
                                         by_grader->verdict == grade::Verdict::wrong);
  const grade::Verdict verdict = was_checked && exchange.user_verdict == grade::Verdict::answered
                                     ? by_grader->verdict
                                     : *exchange.user_verdict;
  exchange.grade =
      grade::Grade{verdict, !by_grader ? "You gave this grade."
                            : by_grader->verdict == verdict
                                ? "You confirmed this grade. " + by_grader->reason
                                : fmt("You changed this grade from {}.", name_of(by_grader->verdict))};
  exchange.set_aside = std::move(by_grader);
}

// A reply replaces a failure.
void add_judge_reply(std::vector<Reply>& replies, Reply reply) {
  if (!replies.empty() && replies.back().status == ReplyStatus::failed) replies.pop_back();
  replies.push_back(std::move(reply));
}

// Moves all that the grader in use has said and used to where it is kept.
void put_grader_away(Run& run) {
  KeptGrader& kept = run.graders[keep_grader(run, grader_in(run.experiment), run.rules)];
  for (auto& [call, exchange] : run.exchanges) {
    if (const auto& grade = benchmarks::graders_grade(exchange)) kept.grades[call] = *grade;
    set_grade(exchange, std::nullopt);
    exchange.judge_replies.clear();
    exchange.readings = {};
  }
  const std::size_t judge_lane = run.experiment.models.size();
  if (kept.judge && run.tallies.size() > judge_lane)
    run.other_uses.emplace_back(*kept.judge, run.experiment.judge->price, run.tallies[judge_lane]);
  run.tallies.resize(std::min(run.tallies.size(), judge_lane));
  std::erase_if(run.sent, [&](const SentSettings& sent) { return sent.lane == judge_lane; });
}

}  // namespace

void apply_experiment(Run& run, Experiment experiment) {
  const bool had_margin = run.experiment.until.has_value();
  if (experiment.until != run.experiment.until) run.reached_margin = false;
  // What a mistyped model rejected says nothing of the one in its place.
  std::erase_if(run.sent, [&](const SentSettings& sent) {
    return sent.lane < experiment.models.size() &&
           models::without_billing(experiment.models[sent.lane]) !=
               models::without_billing(run.experiment.models[sent.lane]) &&
           !has_replied(run, sent.lane);
  });
  run.experiment = std::move(experiment);
  if (run.experiment.judge) keep_judge(run, grader_in(run.experiment));
  if (!run.experiment.until) {
    if (!run.held_back.empty()) release_items(run, std::max(run.items.size(), most_items(run)));
  } else if (!had_margin) {
    // A paused run that takes up a margin has its first interim analysis as soon as it can.
    std::size_t last_asked = 0;
    for (const auto& [call, exchange] : run.exchanges)
      last_asked = std::max<std::size_t>(last_asked, call.item);
    release_items(run, std::min(next_interim_analysis(last_asked), run.items.size()));
  }
}

void apply_item(Run& run, data::Item item) {
  const bool waits =
      !run.held_back.empty() || (run.experiment.until && run.items.size() >= kFirstInterimAnalysis);
  (waits ? run.held_back : run.items).push_back(std::move(item));
}

void apply_interim_analysis(Run& run, std::size_t items, bool stop) {
  release_items(run, items);
  run.reached_margin = stop;
}

void apply_reply(Run& run, const Call& call, Reply reply, std::size_t unread_bytes) {
  const models::ModelSpec& spec = run.experiment.models[call.model];
  const bool came_in_a_file = models::is_import_only(spec) || (spec.imported && call.prompt != Call::kForced);
  if (!models::is_simulated(spec) && !came_in_a_file) {
    add_to_tally(tally_of_lane(run, call.model), reply, unread_bytes,
                 [&] { return size_of(chat_for(run, call)); });
  }
  if (unread_bytes > 0) reply.reasoning = kReasoningInFile;
  make_room_for(run, reply);
  run.exchanges[call] = {.reply = std::move(reply)};
}

void apply_judge_reply(Run& run, Role role, const Call& call, Reply reply, std::size_t unread_bytes) {
  benchmarks::Exchange& exchange = run.exchanges.at(call);
  const KeptGrader* other = grader_for(run, role);
  add_to_tally(tally_of(run, role, run.experiment.models.size()), reply, unread_bytes,
               [&] { return size_of(grade::judge_chat({}, exchange.reply.text, false)); });
  if (unread_bytes > 0) reply.reasoning = kReasoningInFile;
  make_room_for(run, reply);
  const Grader own = grader_in(run.experiment);
  if (other == nullptr) {
    add_judge_reply(exchange.judge_replies, std::move(reply));
    if (own.judge) run.judges[keep_judge(run, own)].replies[call] = exchange.judge_replies;
    return;
  }
  std::vector<Reply>& replies = run.judges[*other->judge].replies[call];
  add_judge_reply(replies, std::move(reply));
  // Or the grader in use would pay for it again.
  if (is_same_judge(own, other->grader) && !benchmarks::graders_grade(exchange))
    exchange.judge_replies = replies;
}

void apply_attempt(Run& run, Role role, const FailedAttempt& attempt) {
  Tally& tally = tally_of(run, role, attempt.lane);
  ++tally.failed_attempts;
  add_tokens(tally, attempt.input_tokens, attempt.output_tokens, attempt.billed_usd);
  tally.tokens_estimated |= attempt.tokens_estimated;
}

void apply_drop(Run& run, std::uint32_t model) {
  std::vector<models::ModelSpec>& models = run.experiment.models;
  run.dropped.push_back({tally_of_lane(run, model), models[model].price});
  run.tallies.erase(run.tallies.begin() + model);
  models.erase(models.begin() + model);

  renumber_without(run.exchanges, model);
  for (KeptGrader& kept : run.graders) renumber_without(kept.grades, model);
  run.by_rules.clear();
  for (Call& call : run.sample) call.model -= call.model > model ? 1 : 0;
  std::erase_if(run.sent, [&](const SentSettings& sent) { return sent.lane == model; });
  for (SentSettings& sent : run.sent) sent.lane -= sent.lane > model ? 1 : 0;
  for (KeptJudge& judge : run.judges) {
    renumber_without(judge.replies, model);
    for (SentSettings& sent : judge.sent) sent.lane = models.size();
  }
}

void apply_grade(Run& run, Role role, const Call& call, grade::Grade grade) {
  if (role == Role::in_use) return set_grade(run.exchanges.at(call), std::move(grade));
  run.graders[*(role == Role::regrade ? run.regrading : run.checker)].grades[call] = std::move(grade);
}

void apply_sent(Run& run, Role role, SentSettings sent) {
  if (sent.lane == run.experiment.models.size())
    run.judges[keep_judge(run, grader_in(experiment_for(run, role)))].sent.push_back(sent);
  if (role == Role::in_use) run.sent.push_back(std::move(sent));
}

void apply_audit(benchmarks::Exchange& exchange, std::optional<grade::Verdict> verdict) {
  std::optional<grade::Grade> by_grader = benchmarks::graders_grade(exchange);
  exchange.user_verdict = verdict;
  set_grade(exchange, std::move(by_grader));
}

void apply_regrade(Run& run, Grader grader, std::string version, bool keeps_verdicts) {
  put_grader_away(run);
  if (grader.judge) {
    const KeptJudge& judge = run.judges[keep_judge(run, grader)];
    if (keeps_verdicts) {
      for (const auto& [call, replies] : judge.replies) run.exchanges.at(call).judge_replies = replies;
      run.sent.append_range(judge.sent);
    }
  }
  if (grader.rules != run.experiment.settings.rules) run.by_rules.clear();
  set_grader(run.experiment, std::move(grader));
  run.rules = std::move(version);
  if (run.regrading && is_in_use(run, run.graders[*run.regrading])) run.regrading.reset();
}

void apply_role(Run& run, Role role, const std::optional<Grader>& grader, const std::string& version) {
  (role == Role::regrade ? run.regrading : run.checker) =
      grader ? std::optional(keep_grader(run, *grader, version)) : std::nullopt;
}

}  // namespace demur::run
