#include "run/schedule/batch.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "models/formats/format.hpp"
#include "run/grading.hpp"
#include "run/log/records.hpp"
#include "run/schedule/simulation.hpp"
#include "run/schedule/stopping.hpp"

namespace demur::run {
namespace {

struct BatchFormat {
  std::size_t most_requests;
  std::size_t most_bytes;
  const char* extension;
  std::string_view start, between, end;
};

// As each provider documents them. Anthropic's file is the body of the request that creates a batch.
constexpr BatchFormat kOpenAiBatch{50'000, 200'000'000, "jsonl", "", "\n", "\n"};
constexpr BatchFormat kAnthropicBatch{100'000, 256'000'000, "json", "{\"requests\":[\n", ",\n", "\n]}\n"};

bool is_anthropic(const models::ModelSpec& spec) {
  return models::provider_of(spec).wire == models::WireFormat::anthropic;
}

std::size_t lane_of(const Run& run, const Job& job) {
  return job.for_judge ? run.experiment.models.size() : job.call.model;
}

models::Adjustments adjustments_of(const Run& run, std::size_t lane) {
  const SentSettings* sent = find_sent(run, lane);
  return sent != nullptr ? sent->adjustments : models::Adjustments();
}

// 0 for the model under test, else which of the judge's questions about that reply is next.
std::size_t turn_of(const Run& run, const Job& job) {
  if (!job.for_judge) return 0;
  const benchmarks::Exchange& exchange = run.exchanges.at(job.call);
  return exchange.judge_replies.size() + (benchmarks::has_failed_judge(exchange) ? 0 : 1);
}

// "ITEM-MODEL-PROMPT-REPEAT-TURN-CHECK". The check covers what was asked of whom, so another run's result
// cannot pass for this one's.
std::string id_of(const Run& run, const Job& job, const Chat& chat) {
  const models::ModelSpec& spec = model_of_lane(run.experiment, lane_of(run, job));
  std::uint64_t check =
      derive_seed(0, fmt("{} {} {} {} {}", spec.model, spec.temperature.value_or(-1), spec.top_p.value_or(-1),
                         spec.max_tokens.value_or(0), spec.reasoning_effort));
  check = derive_seed(derive_seed(check, chat.system), chat.user + spec.extra_body);
  const auto& [item, model, prompt, repeat] = job.call;
  return fmt("{}-{}-{}-{}-{}-{:08x}", item, model, prompt == Call::kForced ? "f" : fmt("{}", prompt), repeat,
             turn_of(run, job), check >> 32);
}

// Simulated models need no batch. With `until`, an interim analysis may start the next stage.
Run& caught_up(Run& run, std::string& log) {
  const bool any_simulated = std::ranges::any_of(run.experiment.models, models::is_simulated);
  for (std::size_t items = 0; (any_simulated || run.experiment.until) &&
                              std::exchange(items, run.items.size()) != run.items.size();) {
    Agenda agenda(run, log, Scope::everything);
    for (std::size_t lane = 0; lane < run.experiment.models.size(); ++lane) {
      while (models::is_simulated(run.experiment.models[lane]) && agenda.has_job(lane)) {
        const Job job = agenda.take_job(lane);
        agenda.finish_job(job, simulate_call(run, job.call));
      }
    }
    if (agenda.trials_done() == agenda.trials_in_all()) run_interim_analysis(run, log, true);
  }
  return run;
}

[[noreturn]] void not_ours(std::string_view id) {
  throw Error{"", fmt("\"{}\" is not a request of this run", shorten(id, 70)),
              "Give the results of the files that `demur batch` wrote for it."};
}

// None where the run already has its reply.
std::optional<Job> job_named(const Run& run, const std::string& id) {
  const std::vector<std::string_view> parts = split(id, '-');
  if (parts.size() != 6) not_ours(id);
  const auto index = [&](std::size_t at, std::size_t bound) {
    const double value = parse_number(parts[at]).value_or(-1);
    if (value < 0 || value >= static_cast<double>(bound)) not_ours(id);
    return static_cast<std::uint32_t>(value);
  };
  const Experiment& experiment = run.experiment;
  const std::size_t turn = index(4, experiment.judge ? 100 : 1);
  const Job job{
      {index(0, run.items.size()), index(1, experiment.models.size()),
       parts[2] == "f" ? Call::kForced : index(2, experiment.prompts.size()), index(3, experiment.repeats)},
      turn > 0};
  const benchmarks::Exchange* exchange = find_exchange(run, job.call);
  if (!job.for_judge) {
    if (id != id_of(run, job, chat_for(run, job.call))) not_ours(id);
    return exchange == nullptr || exchange->reply.status == ReplyStatus::failed ? std::optional(job)
                                                                                : std::nullopt;
  }
  if (exchange == nullptr || !benchmarks::needs_grade(exchange->reply)) not_ours(id);
  if (turn < turn_of(run, job)) return std::nullopt;
  const benchmarks::GradingStep step = step_of_grader(run, job.call);
  if (!std::holds_alternative<Chat>(step) || id != id_of(run, job, std::get<Chat>(step))) not_ours(id);
  return job;
}

// What a live request would have got.
models::HttpResponse response_in(const Json& result) {
  if (const Json& outcome = member(result, "result"); outcome.is_object()) {
    const std::string type = text_of(member(outcome, "type"));
    if (type == "succeeded") return {200, to_text(member(outcome, "message"))};
    if (type != "errored") return {.network_error = fmt("the batch says “{}”", type)};
    const std::string body = to_text(member(outcome, "error"));
    return {body.contains("invalid_request") ? 400 : 500, body};
  }
  const Json &response = member(result, "response"), &error = member(result, "error");
  const int status =
      static_cast<int>(std::clamp(number_of(member(response, "status_code"), 200), 100.0, 599.0));
  if (!member(response, "body").is_null()) return {status, to_text(member(response, "body"))};
  if (error.is_null())
    throw Error{"", "it has no response and no error", "Give the batch's output, not its input."};
  return {status == 200 ? 500 : status,
          to_text(member(error, "error").is_object() ? error : Json{{"error", error}})};
}

void record_result(Run& run, std::string& log, const Json& result, BatchIntake& intake) {
  const models::HttpResponse response = response_in(result);
  const auto job = job_named(run, text_of(member(result, "custom_id")));
  intake.repeated += job ? 0 : 1;
  if (!job) return;
  const std::size_t lane = lane_of(run, *job);
  const models::ModelSpec& spec = model_of_lane(run.experiment, lane);
  auto reply = models::read_response(spec, "", response);
  models::Adjustments adjustments = adjustments_of(run, lane);
  // As in a live run, a setting that was rejected is changed for the next round.
  const auto change = !reply && reply.error().kind == models::FaultKind::bad_request
                          ? models::adjustment_for(spec, adjustments, reply.error())
                          : std::nullopt;
  if (change) adjustments.insert(*change);
  if (change || (reply && find_sent(run, lane) == nullptr)) record_sent(run, log, lane, adjustments);
  if (!reply && intake.failed++ == 0) intake.first_failure = reply.error().message;
  ++intake.recorded;
  Reply said =
      reply ? std::move(*reply) : Reply{.status = ReplyStatus::failed, .error = reply.error().message};
  if (job->for_judge) return record_judge_reply(run, log, job->call, std::move(said));
  record_reply(run, log, job->call, std::move(said));
}

}  // namespace

Result<> check_for_batch(const Experiment& experiment) {
  if (experiment.settings.by_reader)
    return fail("grader", "the reader does not run between batches",
                "Remove it, and afterwards use `demur regrade --grader reader`.");
  for (std::size_t lane = 0; lane < lane_count(experiment); ++lane) {
    const models::ModelSpec& spec = model_of_lane(experiment, lane);
    if (models::is_local(spec) ||
        (models::wire_of(spec) != models::WireFormat::openai &&
         models::wire_of(spec) != models::WireFormat::responses && !is_anthropic(spec)))
      return fail(models::label_of(spec), fmt("the provider \"{}\" has no batch format here", spec.provider),
                  "Use \"openai-compatible\" for it, or `demur run`.");
  }
  return {};
}

std::string advice_for_batch(const Experiment& experiment) {
  for (std::size_t lane = 0; lane < lane_count(experiment); ++lane) {
    const models::ModelSpec& spec = model_of_lane(experiment, lane);
    if (is_anthropic(spec) && (spec.temperature || spec.top_p))
      return "Send Anthropic's files with the header anthropic-version: 2023-06-01. Version 2026-10-21, "
             "which its SDKs "
             "send, has no temperature or top-p.";
  }
  return "";
}

BatchRound::BatchRound(Run& run, std::string& log, std::size_t most_requests)
    : run_(run), agenda_(caught_up(run, log), log, Scope::everything), most_requests_(most_requests) {}

std::optional<std::string> BatchRound::next_request() {
  if (carried_) return std::exchange(carried_, std::nullopt);
  if (!agenda_.has_job(lane_)) return std::nullopt;
  const Job job = agenda_.take_job(lane_);
  const Chat chat = agenda_.chat_of(job);
  models::ModelSpec spec = model_of_lane(run_.experiment, lane_);
  spec.stream = false;
  const std::string_view path =
      models::wire_of(spec) == models::WireFormat::responses ? "responses" : "chat/completions";
  return fmt(R"({{"custom_id":"{}",{}:{}}})", id_of(run_, job, chat),
             is_anthropic(spec) ? R"("params")" : fmt(R"("method":"POST","url":"/v1/{}","body")", path),
             models::make_request(spec, "", chat, adjustments_of(run_, lane_)).body);
}

std::optional<BatchFile> BatchRound::next_file() {
  for (; lane_ < lane_count(run_.experiment); ++lane_, files_ = 0) {
    const BatchFormat& format =
        is_anthropic(model_of_lane(run_.experiment, lane_)) ? kAnthropicBatch : kOpenAiBatch;
    BatchFile file{.bytes = std::string(format.start)};
    while (file.requests < std::min(most_requests_, format.most_requests)) {
      auto request = next_request();
      if (!request) break;
      if (file.requests > 0 &&
          file.bytes.size() + format.between.size() + request->size() + format.end.size() >
              format.most_bytes) {
        carried_ = std::move(request);
        break;
      }
      file.bytes.append(file.requests++ == 0 ? "" : format.between).append(*request);
    }
    if (file.requests == 0) continue;
    file.bytes += format.end;
    file.name =
        fmt("{}-{:03}.{}", lane_ < run_.experiment.models.size() ? fmt("model-{}", lane_ + 1) : "judge",
            ++files_, format.extension);
    return file;
  }
  return std::nullopt;
}

void take_batch_result(Run& run, std::string& log, std::string_view line, const std::string& file,
                       std::size_t number, BatchIntake& intake) {
  if (trim(line).empty()) return;
  const auto taken =
      caught([&] { record_result(run, log, or_throw(parse_foreign_json(line, file, number)), intake); });
  if (!taken && intake.unusable++ == 0)
    intake.first_fault = Error{fmt("{}, line {}", file, number), taken.error().cause, taken.error().remedy};
}

}  // namespace demur::run
