#include "run/schedule/agenda.hpp"

#include "grade/reader/reader.hpp"
#include "run/grading.hpp"
#include "run/log/records.hpp"

namespace demur::run {

Agenda::Agenda(Run& run, std::string& log, Scope scope)
    : run_(run), log_(log), scope_(scope), lanes_(lane_count(run.experiment)) {
  // One table must not mix two versions of the rules, and grading without a judge costs nothing.
  const bool uses_both = run.experiment.settings.judge_only_doubtful;
  if ((!run.experiment.judge || uses_both) && run.rules != keyless_version(run.experiment))
    record_regrade(run, log, grader_in(run.experiment), uses_both);
  for (std::int64_t trial = 0; trial < trials_per_model() && !run.exchanges.empty(); ++trial) {
    for (std::size_t model = 0; model < run.experiment.models.size(); ++model) {
      if (const Call call = call_at(model, trial); has_reply(call)) follow_up(call);
    }
  }
}

bool Agenda::has_job(std::size_t lane) {
  Lane& queue = lanes_[lane];
  if (lane == run_.experiment.models.size()) return !queue.follow_ups.empty();
  if (scope_ == Scope::only_grades) return false;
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
  (job.for_judge ? record_judge_reply : record_reply)(run_, log_, job.call, std::move(reply));
  if (failed) {
    close(job.call);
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

benchmarks::GradingStep Agenda::grading_step(const Call& call) const { return step_of_grader(run_, call); }

void Agenda::follow_up(const Call& call) {
  const benchmarks::Exchange& exchange = run_.exchanges.at(call);
  if (benchmarks::needs_grade(exchange.reply) && !benchmarks::graders_grade(exchange)) {
    benchmarks::GradingStep step = grading_step(call);
    if (std::holds_alternative<Chat>(step)) return lanes_.back().follow_ups.push_back({call, true});
    if (auto* request = std::get_if<grade::ReaderRequest>(&step)) {
      // A reply that is half read goes first, so that grades come in from the start.
      const bool is_begun = exchange.readings.refuses.has_value();
      to_read_.emplace(is_begun ? to_read_.begin() : to_read_.end(), call, std::move(*request));
      return;
    }
    record_grade(run_, log_, call, std::get<grade::Grade>(std::move(step)));
  }
  const bool has_second_pass = !benchmark_of(run_.experiment).forced_prompt.empty() &&
                               !data::has_no_right_answer(run_.items[call.item]);
  if (has_second_pass && call.prompt != Call::kForced && benchmarks::was_refused(&exchange)) {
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
