#include "run/schedule/runner.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "models/local/local_wire.hpp"
#include "run/graders.hpp"
#include "run/grading.hpp"
#include "run/log/memory.hpp"
#include "run/log/records.hpp"
#include "run/operations/operations.hpp"
#include "run/schedule/budget.hpp"
#include "run/schedule/cost.hpp"
#include "run/schedule/interim_analysis.hpp"
#include "run/schedule/judge_watch.hpp"
#include "run/schedule/lane.hpp"
#include "run/schedule/simulation.hpp"
#include "run/schedule/stopping.hpp"

namespace demur::run {
namespace {

constexpr int kMostAttempts = 10;
// A request that timed out may have been paid for, so it gets fewer attempts, and more time for each.
constexpr int kMostTimeouts = 6;
constexpr int kMostDoublings = 2;
// A server that charges for a reply and does not finish it will most likely do so again.
constexpr int kMostCharged = 2;
// Between batches the host gets to draw, and to hear a request to stop.
constexpr int kSimulatedBatch = 500;
// Enough that the reader is never idle, and few enough that a pause is prompt.
constexpr std::size_t kMostReadings = 8;

}  // namespace

struct Runner::State {
  Run& run;
  RunnerOptions options;
  std::string log;
  Agenda agenda{run, log, options.scope};
  Role role = role_in(options.scope);
  std::vector<Lane> lanes;
  std::unordered_map<std::uint32_t, Attempt> in_flight;
  std::unordered_map<std::uint32_t, Call> being_read;
  std::optional<Error> grader_problem;  // it stops the whole run
  JudgeWatch judge_watch;
  Random jitter{run.experiment.seed};
  std::uint32_t last_id = 0;
  std::int64_t retries = 0;
  std::int64_t simulated = 0;
  std::int64_t done_before = agenda.trials_done();
  std::optional<double> started_ms;
  bool stopped = false;
  bool finished = false;

  void give_up(const Attempt& attempt) {
    agenda.finish_job(
        attempt.job, {.status = ReplyStatus::failed, .text = attempt.last_body, .error = attempt.last_error});
  }

  bool has_failed_before(const Job& job) const {
    if (!job.for_judge) return find_exchange(run, job.call) != nullptr;
    const std::span<const Reply> said = judge_replies_for(run, role, job.call);
    return !said.empty() && said.back().status == ReplyStatus::failed;
  }

  // Where the server may have charged and gave no counts, the prompt at least was read.
  void count_failure(const Attempt& attempt, const models::Fault& fault) {
    FailedAttempt used{attempt.lane};
    if (const auto& billed = fault.billed) {
      used = {attempt.lane, billed->input_tokens, billed->output_tokens, false, billed->billed_usd};
      used.tokens_estimated = used.input_tokens + used.output_tokens == 0;
      if (used.tokens_estimated) used.input_tokens = rough_tokens(size_of(agenda.chat_of(attempt.job)));
    }
    record_attempt(run, log, used, role);
  }

  // So that what was paid for is in the file, though the request is not tried to the end.
  void keep_unread_bodies(Lane& lane) {
    for (const auto& [due, waiting] : std::exchange(lane.retries, {}))
      if (!waiting.last_body.empty()) give_up(waiting);
  }

  void analyse_if_due() {
    if (role == Role::in_use && run.experiment.until && agenda.trials_done() == agenda.trials_in_all())
      run_interim_analysis(run, log, options.scope == Scope::everything && !stopped);
  }

  void give_up_parked(Lane& lane) {
    for (const Attempt& attempt : std::exchange(lane.parked, {})) give_up(attempt);
  }

  // When the lane could next send, given a free slot in the run. None if only a response can change that.
  std::optional<double> ready_at(std::size_t index) {
    const Lane& lane = lanes[index];
    if (stopped || lane.problem || rejects_everything(lane) || lane.in_flight + 1 > lane.pace.window)
      return std::nullopt;
    std::optional<double> due;
    if (!lane.retries.empty()) due = lane.retries.begin()->first;
    if (agenda.has_job(index) && !(seems_down(lane.pace) && lane.in_flight > 0)) {
      due = std::min(due.value_or(lane.pace.next_probe_ms), lane.pace.next_probe_ms);
    }
    if (!due) return std::nullopt;
    if (models::is_simulated(*lane.spec) && options.simulated_replies_per_second) {
      return *started_ms + 1000 * static_cast<double>(simulated) / *options.simulated_replies_per_second;
    }
    return std::max(*due, lane.pace.hold_until_ms);
  }

  // Of the lanes that are ready, the least busy, so that a slow model cannot take every slot.
  std::optional<std::size_t> next_lane(double now_ms, std::size_t turn) {
    std::optional<std::size_t> best;
    for (std::size_t offset = 0; offset < lanes.size(); ++offset) {
      const std::size_t index = (turn + offset) % lanes.size();
      const auto ready = ready_at(index);
      if (ready && *ready <= now_ms && (!best || lanes[index].in_flight < lanes[*best].in_flight))
        best = index;
    }
    return best;
  }

  // By names, not positions, so that a longer run or another order of prompts draws the same replies.
  std::uint64_t seed_of(const Job& job) const {
    const auto& [item, model, prompt, repeat] = job.call;
    const std::string pass =
        prompt == Call::kForced ? "forced" : "prompt " + run.experiment.prompts[prompt].name;
    // A judge that is asked again must not draw the same reply.
    const std::size_t turn = job.for_judge ? 1 + judge_replies_for(run, role, job.call).size() : 0;
    return derive_seed(derive_seed(run.experiment.seed, run.items[item].id),
                       fmt("{} {} {}", repeat, turn, pass));
  }

  Send send_from(std::size_t index, double now_ms) {
    Lane& lane = lanes[index];
    const bool retry = !lane.retries.empty() && lane.retries.begin()->first <= now_ms;
    Attempt attempt = retry ? std::move(lane.retries.extract(lane.retries.begin()).mapped())
                            : Attempt{agenda.take_job(index), index};
    retries += retry ? 1 : 0;
    ++lane.in_flight;
    attempt.adjustments = lane.adjustments;
    attempt.sent_ms = now_ms;
    const Chat chat = agenda.chat_of(attempt.job);
    Send send{++last_id, models::is_local(*lane.spec)
                             ? models::make_local_request(model_as_asked(agenda.experiment(), index), chat,
                                                          seed_of(attempt.job))
                             : models::make_request(*lane.spec, lane.secrets, chat, lane.adjustments)};
    send.request.timeout_ms =
        std::ldexp(1000 * run.experiment.timeout_s, std::min(attempt.timeouts, kMostDoublings));
    send.request.group = kRunRequests;
    in_flight.emplace(send.id, std::move(attempt));
    return send;
  }

  // A rejected setting is changed for the whole lane, and the request goes again.
  void on_bad_request(Attempt attempt, const models::Fault& fault, double now_ms) {
    Lane& lane = lanes[attempt.lane];
    const auto change = models::adjustment_for(*lane.spec, attempt.adjustments, fault);
    if (change) lane.adjustments.insert(*change);
    if (lane.adjustments != attempt.adjustments) {
      lane.retries.emplace(now_ms, std::move(attempt));
      return;
    }
    // Those that failed before come first when a run resumes, and must not bar the way to the rest.
    if (!models::is_local(*lane.spec) && !has_failed_before(attempt.job)) ++lane.rejections_in_a_row;
    give_up(attempt);
  }

  void on_reply(const Attempt& attempt, Reply reply, const models::EngineUsed& local, double now_ms) {
    Lane& lane = lanes[attempt.lane];
    note_success(lane.pace);
    lane.last_fault.reset();
    lane.rejections_in_a_row = 0;
    lane.replied_ms = now_ms;
    for (const Attempt& parked : std::exchange(lane.parked, {}))
      lane.retries.emplace(now_ms, Attempt{parked.job, parked.lane});
    const SentSettings* sent = sent_for(run, role, attempt.lane);
    if (sent == nullptr || sent->adjustments.size() < attempt.adjustments.size() || sent->local != local) {
      record_sent(run, log, attempt.lane, attempt.adjustments, local, role);
    }
    agenda.finish_job(attempt.job, std::move(reply));
    if (!attempt.job.for_judge) return;
    if (auto problem = watch_judge(judge_watch, run, role, attempt.job.call)) stop_for(std::move(*problem));
  }

  void stop_for(Error problem) {
    if (!grader_problem) grader_problem = std::move(problem);
    stopped = true;
  }

  void send_to_reader(std::vector<Send>& sends) {
    while (!stopped && being_read.size() < kMostReadings) {
      const auto next = agenda.take_reading();
      if (!next) return;
      being_read.emplace(++last_id, next->first);
      sends.push_back({last_id, request_to_reader(next->second)});
    }
  }

  void on_fault(Attempt attempt, const models::Fault& fault, bool timed_out, double now_ms) {
    Lane& lane = lanes[attempt.lane];
    attempt.last_error = fault.message;
    if (fault.billed && !fault.billed->text.empty()) attempt.last_body = fault.billed->text;
    if (fault.billed && fault.billed->output_tokens > 0) ++attempt.charged;
    lane.last_fault = fault;
    if (fault.kind == models::FaultKind::bad_request)
      return on_bad_request(std::move(attempt), fault, now_ms);
    if (fault.kind == models::FaultKind::bad_key || fault.kind == models::FaultKind::unknown_model ||
        fault.kind == models::FaultKind::quota_spent || fault.kind == models::FaultKind::engine_failed) {
      lane.problem = problem_of(*lane.spec, fault);
      return;
    }
    note_fault(lane.pace, fault, attempt.failures == 0, now_ms, jitter);
    // Being told to wait is not the request's fault.
    if (fault.kind != models::FaultKind::rate_limited) ++attempt.failures;
    if (timed_out) {
      ++attempt.timeouts;
      note_timeout(lane.pace);
    }
    const bool may_ask_again = attempt.charged != kMostCharged;
    if (may_ask_again && attempt.failures < kMostAttempts && attempt.timeouts < kMostTimeouts) {
      const double wait_ms = backoff_ms(std::max(0, attempt.failures - 1), jitter);
      lane.retries.emplace(now_ms + wait_ms, std::move(attempt));
    } else if (may_ask_again && seems_down(lane.pace)) {
      lane.parked.push_back(std::move(attempt));
    } else {
      give_up(attempt);
    }
    if (is_out_of_patience(lane.pace, now_ms)) {
      lane.problem = problem_of(*lane.spec, fault);
      for (const auto& [due, waiting] : std::exchange(lane.retries, {})) give_up(waiting);
    }
  }
};

Runner::Runner(Run& run, Keys keys, RunnerOptions options) : state_(new State{run, options}) {
  // Trials point at items, so the items must stay where they are as each stage adds more.
  if (run.experiment.until) run.items.reserve(recorded_items(run));
  keys.models.resize(run.experiment.models.size());
  keys.models.push_back(std::move(keys.judge));
  const double most = run.experiment.concurrency;
  const Experiment& experiment = state_->agenda.experiment();
  for (std::size_t lane = 0; lane < lane_count(experiment); ++lane) {
    state_->lanes.push_back({&model_of_lane(experiment, lane), std::move(keys.models[lane]), {most, most}});
    if (const SentSettings* sent = sent_for(run, state_->role, lane))
      state_->lanes.back().adjustments = sent->adjustments;
  }
  // The budget may have been set while this judge was not the run's own.
  if (const models::ModelSpec* unpriced = unpriced_model(experiment); unpriced && experiment.budget.usd) {
    state_->stop_for({models::label_of(*unpriced), "the budget is in dollars, but it has no price",
                      "Name it again with a price, or set the budget in tokens or requests."});
  }
}

Runner::~Runner() = default;

Effects Runner::advance(double now_ms) {
  State& state = *state_;
  if (!state.started_ms) state.started_ms = now_ms;
  const auto has_free_slot = [&] {
    return std::cmp_less(state.in_flight.size(), state.run.experiment.concurrency) &&
           budget_has_room(state.run, state.in_flight.size());
  };

  if (state.run.reply_bytes > kMostBytesToRun && asks_models(state.options.scope) &&
      state.agenda.trials_done() < state.agenda.trials_in_all())
    state.stop_for(out_of_room(kMostBytesToRun));
  Effects effects;
  for (int batch = 0; batch < kSimulatedBatch && has_free_slot();) {
    const auto lane = state.next_lane(now_ms, state.last_id + state.simulated);
    if (!lane) break;
    if (models::is_simulated(*state.lanes[*lane].spec)) {
      const Job job = state.agenda.take_job(*lane);
      state.agenda.finish_job(job, simulate_call(state.run, job.call));
      ++state.simulated;
      ++batch;
    } else {
      effects.sends.push_back(state.send_from(*lane, now_ms));
    }
  }
  state.send_to_reader(effects.sends);
  state.analyse_if_due();
  for (std::size_t lane = 0; lane < state.lanes.size() && has_free_slot(); ++lane) {
    if (const auto ready = state.ready_at(lane))
      effects.wake_at_ms = std::min(*ready, effects.wake_at_ms.value_or(*ready));
  }
  state.finished = state.in_flight.empty() && state.being_read.empty() && !effects.wake_at_ms;
  if (state.finished) {
    for (Lane& lane : state.lanes) {
      state.give_up_parked(lane);
      state.keep_unread_bodies(lane);
    }
    if (state.role == Role::regrade && progress_of(state.run, Role::regrade).is_whole())
      adopt_regrade(state.run, state.log);
  }
  effects.append = std::exchange(state.log, {});
  return effects;
}

void Runner::on_response(std::uint32_t id, const models::HttpResponse& response, double now_ms) {
  State& state = *state_;
  if (const auto read = state.being_read.extract(id)) {
    const auto taken = state.agenda.finish_reading(read.mapped(), parse_json(response.body).value_or(Json()));
    if (!taken) state.stop_for(taken.error());
    return;
  }
  auto entry = state.in_flight.extract(id);
  if (!entry) return;
  Attempt& attempt = entry.mapped();
  Lane& lane = state.lanes[attempt.lane];
  --lane.in_flight;
  const bool local = models::is_local(*lane.spec);
  auto reply = local ? models::read_local_response(response)
                     : models::read_response(*lane.spec, lane.secrets, response);
  if (reply) {
    state.on_reply(attempt, std::move(*reply),
                   local ? models::engine_that_ran(response) : models::EngineUsed(), now_ms);
    return;
  }
  if (!local && !response.withheld) state.count_failure(attempt, reply.error());
  if (response.cancelled) return;
  state.on_fault(std::move(attempt), reply.error(), response.timed_out, now_ms);
  if (rejects_everything(lane) && lane.in_flight == 0 && !lane.problem)
    lane.problem = problem_of(*lane.spec, reply.error());
}

bool Runner::takes_back(std::uint32_t id) {
  State& state = *state_;
  const auto found = state.in_flight.find(id);
  if (found == state.in_flight.end()) return false;
  Lane& lane = state.lanes[found->second.lane];
  if (!state.stopped && !lane.problem) return false;
  --lane.in_flight;
  lane.retries.emplace(0, std::move(state.in_flight.extract(found).mapped()));
  return true;
}

void Runner::stop() { state_->stopped = true; }

void Runner::go_on() { state_->stopped = false; }

void Runner::keep_to(const Keys& held) {
  for (std::size_t index = 0; index < state_->lanes.size(); ++index) {
    Lane& lane = state_->lanes[index];
    const models::Secrets& now = index < held.models.size() ? held.models[index] : held.judge;
    const auto is_gone = [&](const auto& header) { return !now.headers.contains(header.first); };
    if ((now.key.empty() && !lane.secrets.key.empty()) || std::ranges::any_of(lane.secrets.headers, is_gone))
      lane.problem = {models::label_of(*lane.spec), "its key was forgotten, so nothing more is sent to it",
                      "Enter a key, then resume."};
  }
}

bool Runner::finished() const { return state_->finished; }

Progress Runner::progress(double now_ms) const {
  const State& state = *state_;
  Progress progress{state.agenda.trials_done() - state.agenda.trials_failed(), state.agenda.trials_in_all(),
                    static_cast<std::int64_t>(state.in_flight.size()), state.retries,
                    state.agenda.trials_failed()};
  std::vector<std::optional<double>> oldest(state.lanes.size());
  for (const auto& [id, attempt] : state.in_flight)
    oldest[attempt.lane] = std::min(attempt.sent_ms, oldest[attempt.lane].value_or(now_ms));
  for (std::size_t lane = 0; lane < state.lanes.size() && !state.stopped; ++lane)
    if (auto words = hold_up_of(state.lanes[lane], oldest[lane], now_ms))
      progress.hold_ups.push_back(std::move(*words));
  const auto done_now = static_cast<double>(progress.done - state.done_before);
  // With `until`, the total only reaches to the next interim analysis.
  if (state.started_ms && done_now >= 5 && (state.role != Role::in_use || !state.run.experiment.until)) {
    progress.seconds_left = (now_ms - *state.started_ms) / 1000 *
                            static_cast<double>(progress.total - progress.done - progress.failed) / done_now;
  }
  return progress;
}

std::vector<Error> Runner::problems() const {
  std::vector<Error> problems;
  if (state_->grader_problem) problems.push_back(*state_->grader_problem);
  for (const Lane& lane : state_->lanes) {
    if (lane.problem) problems.push_back(*lane.problem);
  }
  if (state_->agenda.trials_done() - state_->agenda.trials_failed() < state_->agenda.trials_in_all()) {
    if (auto spent = spent_budget(state_->run)) problems.push_back(std::move(*spent));
  }
  return problems;
}

}  // namespace demur::run
