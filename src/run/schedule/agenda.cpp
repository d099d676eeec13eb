#include "run/schedule/agenda.hpp"

#include "grade/reader/reader.hpp"
#include "run/graders.hpp"
#include "run/grading.hpp"
#include "run/log/records.hpp"
#include "run/sample.hpp"

namespace demur::run {

Agenda::Agenda(Run& run, std::string& log, Scope scope)
    : run_(run), log_(log), scope_(scope), role_(role_in(scope)) {
  // One table must not mix two versions of the rules, and grading without a judge costs nothing.
  if (const KeptGrader* other = grader_for(run, role_)) {
    if (other->version != keyless_version(other->grader)) record_role(run, log, role_, other->grader);
  } else if ((!run.experiment.judge || run.experiment.settings.judge_only_doubtful) &&
             run.rules != keyless_version(run.experiment)) {
    record_regrade(run, log, grader_in(run.experiment));
  }
  if (role_ != Role::in_use) other_ = experiment_for(run, role_);
  lanes_.resize(lane_count(experiment()));
  kept_ = find_grader(run, grader_in(experiment()));
  if (role_ != Role::in_use) {
    if (grader_for(run, role_) == nullptr) return;
    const std::vector<Call> replies = replies_for(run, role_);
    replies_in_all_ = std::ssize(replies);
    for (const Call& call : replies) follow_up(call);
    return;
  }
  for (std::int64_t trial = 0; trial < trials_per_model() && !run.exchanges.empty(); ++trial) {
    for (std::size_t model = 0; model < run.experiment.models.size(); ++model) {
      if (const Call call = call_at(model, trial); has_reply(call)) follow_up(call);
    }
  }
}

bool Agenda::has_job(std::size_t lane) {
  Lane& queue = lanes_[lane];
  if (lane == run_.experiment.models.size()) return !queue.follow_ups.empty();
  if (!asks_models(scope_)) return false;
  const models::ModelSpec& spec = run_.experiment.models[lane];
  if (spec.imported) return !models::is_import_only(spec) && !queue.follow_ups.empty();
  if (!queue.follow_ups.empty()) return true;
  while (queue.next_trial < trials_per_model() && !is_wanted(call_at(lane, queue.next_trial)))
    ++queue.next_trial;
  return queue.next_trial < trials_per_model();
}

Job Agenda::take_job(std::size_t lane) {
  Lane& queue = lanes_[lane];
  if (queue.follow_ups.empty()) return {call_at(lane, queue.next_trial++)};
  const Job job = queue.follow_ups.front();
  queue.follow_ups.pop_front();
  return job;
}

Chat Agenda::chat_of(const Job& job) const {
  return job.for_judge ? std::get<Chat>(grading_step(job.call)) : chat_for(run_, job.call);
}

void Agenda::finish_job(const Job& job, Reply reply) {
  const bool failed = reply.status == ReplyStatus::failed;
  if (job.for_judge) {
    record_judge_reply(run_, log_, job.call, std::move(reply), role_);
  } else {
    record_reply(run_, log_, job.call, std::move(reply));
  }
  if (failed) {
    const std::int64_t before = trials_done_;
    close(job.call);
    trials_failed_ += trials_done_ - before;
  } else {
    follow_up(job.call);
  }
}

std::optional<std::pair<Call, grade::ReaderRequest>> Agenda::take_reading() {
  if (to_read_.empty()) return std::nullopt;
  auto next = std::move(to_read_.front());
  to_read_.pop_front();
  return next;
}

Result<> Agenda::finish_reading(const Call& call, const Json& response) {
  return grade::take_reading(run_.exchanges.at(call).readings, response).transform([&] { follow_up(call); });
}

std::int64_t Agenda::trials_in_all() const {
  if (role_ != Role::in_use) return replies_in_all_;
  return trials_per_model() * static_cast<std::int64_t>(run_.experiment.models.size());
}

std::int64_t Agenda::trials_per_model() const {
  return static_cast<std::int64_t>(run_.items.size()) * run_.experiment.repeats *
         static_cast<std::int64_t>(run_.experiment.prompts.size());
}

// Item by item, so that a run that stops early has asked every prompt the same questions.
Call Agenda::call_at(std::size_t model, std::int64_t trial) const {
  const auto prompts = static_cast<std::int64_t>(run_.experiment.prompts.size());
  const std::int64_t repeats = run_.experiment.repeats;
  return {static_cast<std::uint32_t>(trial / prompts / repeats), static_cast<std::uint32_t>(model),
          static_cast<std::uint32_t>(trial % prompts), static_cast<std::uint32_t>(trial / prompts % repeats)};
}

bool Agenda::has_reply(const Call& call) const {
  const benchmarks::Exchange* exchange = find_exchange(run_, call);
  return exchange != nullptr && exchange->reply.status != ReplyStatus::failed;
}

bool Agenda::is_wanted(const Call& call) const {
  return !has_reply(call) && (scope_ == Scope::everything || find_exchange(run_, call) != nullptr);
}

benchmarks::GradingStep Agenda::grading_step(const Call& call) const {
  return step_of_grader(run_, call, experiment(), judge_replies_for(run_, role_, call));
}

// False where the grade has to wait for the judge or the reader.
bool Agenda::grade(const Call& call) {
  const benchmarks::Exchange& exchange = run_.exchanges.at(call);
  if (!benchmarks::needs_grade(exchange.reply) || grade_for(run_, role_, call) != nullptr) return true;
  const grade::Grade* known = kept_ ? kept_grade(run_.graders[*kept_], call) : nullptr;
  benchmarks::GradingStep step = known != nullptr ? *known : grading_step(call);
  if (std::holds_alternative<Chat>(step)) {
    lanes_.back().follow_ups.push_back({call, true});
    return false;
  }
  if (auto* request = std::get_if<grade::ReaderRequest>(&step)) {
    // A reply that is half read goes first, so that grades come in from the start.
    const bool is_begun = exchange.readings.refuses.has_value();
    to_read_.emplace(is_begun ? to_read_.begin() : to_read_.end(), call, std::move(*request));
    return false;
  }
  record_grade(run_, log_, call, std::get<grade::Grade>(std::move(step)), role_);
  return true;
}

// A guess is asked for where the figures need it, or the check of the sample does. One that the run already
// holds is also graded where the user has overruled this grader's refusal.
bool Agenda::needs_guess(const Call& call) const {
  const bool is_held = has_reply(guess_of(call));
  if (is_held && calls_for_guess(run_, call, grade_for(run_, role_, call))) return true;
  if (role_ != Role::in_use) return false;
  const auto& counting = run_.exchanges.at(call).grade;
  return calls_for_guess(run_, call, counting ? &*counting : nullptr) ||
         (scope_ == Scope::everything && !is_held &&
          !models::is_import_only(run_.experiment.models[call.model]) && is_refusal_by_check(run_, call));
}

void Agenda::follow_up(const Call& call) {
  if (!grade(call)) return;
  if (needs_guess(call)) {
    await_forced_reply(call);
  } else {
    close(call);
  }
}

void Agenda::await_forced_reply(Call call) {
  call.prompt = Call::kForced;
  if (++trials_awaiting_[call] > 1) return;
  if (has_reply(call)) {
    follow_up(call);
  } else {
    lanes_[call.model].follow_ups.push_back({call});
  }
}

void Agenda::close(const Call& call) {
  trials_done_ += call.prompt == Call::kForced ? trials_awaiting_.extract(call).mapped() : 1;
}

}  // namespace demur::run
