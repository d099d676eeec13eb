#include "run/log/changes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "run/schedule/cost.hpp"
#include "run/schedule/interim_analysis.hpp"

namespace demur::run {
namespace {

// `prompt_bytes` is called only where the server gave no counts.
void add_to_tally(Run& run, std::size_t lane, const Reply& reply, const auto& prompt_bytes) {
  if (reply.status == ReplyStatus::failed) return;
  if (run.tallies.size() <= lane) run.tallies.resize(lane + 1);
  Tally& tally = run.tallies[lane];
  const bool counted = reply.input_tokens > 0 || reply.output_tokens > 0;
  ++tally.requests;
  tally.input_tokens += counted ? reply.input_tokens : rough_tokens(prompt_bytes());
  tally.output_tokens +=
      counted ? reply.output_tokens : rough_tokens(reply.text.size() + reply.reasoning.size());
  tally.tokens_estimated |= !counted;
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

void dismiss_judge(Run& run) {
  const std::size_t judge_lane = run.experiment.models.size();
  if (run.experiment.judge && run.tallies.size() > judge_lane) {
    run.earlier_judges.emplace_back(run.experiment.judge->price, run.tallies[judge_lane]);
    run.tallies.resize(judge_lane);
  }
  std::erase_if(run.sent, [&](const SentSettings& sent) { return sent.lane == judge_lane; });
  for (auto& [call, exchange] : run.exchanges) exchange.judge_replies.clear();
}

}  // namespace

void apply_experiment(Run& run, Experiment experiment) {
  const bool had_margin = run.experiment.until.has_value();
  if (experiment.until != run.experiment.until) run.reached_margin = false;
  run.experiment = std::move(experiment);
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

void apply_reply(Run& run, const Call& call, Reply reply) {
  const models::ModelSpec& spec = run.experiment.models[call.model];
  const bool came_in_a_file = models::is_import_only(spec) || (spec.imported && call.prompt != Call::kForced);
  if (!models::is_simulated(spec) && !came_in_a_file) {
    add_to_tally(run, call.model, reply, [&] { return size_of(chat_for(run, call)); });
  }
  run.exchanges[call] = {.reply = std::move(reply)};
}

void apply_judge_reply(Run& run, benchmarks::Exchange& exchange, Reply reply) {
  add_to_tally(run, run.experiment.models.size(), reply,
               [&] { return size_of(grade::judge_chat({}, exchange.reply.text, false)); });
  if (benchmarks::has_failed_judge(exchange)) exchange.judge_replies.pop_back();
  exchange.judge_replies.push_back(std::move(reply));
}

void apply_grade(benchmarks::Exchange& exchange, grade::Grade grade) {
  set_grade(exchange, std::move(grade));
}

void apply_audit(benchmarks::Exchange& exchange, std::optional<grade::Verdict> verdict) {
  std::optional<grade::Grade> by_grader = benchmarks::graders_grade(exchange);
  exchange.user_verdict = verdict;
  set_grade(exchange, std::move(by_grader));
}

void apply_regrade(Run& run, Grader grader, bool keeps_verdicts) {
  if (!keeps_verdicts) dismiss_judge(run);
  for (auto& [call, exchange] : run.exchanges) {
    set_grade(exchange, std::nullopt);
    exchange.readings = {};
  }
  set_grader(run.experiment, std::move(grader));
}

}  // namespace demur::run
