#include "report/report.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/advice.hpp"
#include "benchmarks/figures.hpp"
#include "data/recipes/recipe.hpp"
#include "models/local/local_wire.hpp"
#include "report/compare/contrasts.hpp"
#include "report/imported.hpp"
#include "report/margins.hpp"
#include "run/grading.hpp"

namespace demur::report {
namespace {

Json excluded_to_json(const benchmarks::Excluded& excluded) {
  return {{"failed", excluded.failed},
          {"truncated", excluded.truncated},
          {"blocked", excluded.blocked},
          {"empty", excluded.empty},
          {"ungraded", excluded.ungraded}};
}

std::vector<std::string> lane_warnings(const run::Run& run, std::size_t lane, const Served& served) {
  const run::SentSettings* sent = run::find_sent(run, lane);
  if (sent == nullptr) return {};
  std::vector<std::string> warnings =
      models::describe_adjustments(run::model_of_lane(run.experiment, lane), sent->adjustments);
  warnings.append_range(served_warnings(run, lane, served));
  return warnings;
}

void warn_of_endpoint(const run::Run& run, std::uint32_t model, std::span<const benchmarks::Trial> trials,
                      benchmarks::Score& score) {
  const models::ModelSpec& spec = run.experiment.models[model];
  if (!models::is_http(spec) || spec.imported || score.n == 0) return;
  if (run::leaves_prompt_out(run.experiment, model) && !run.experiment.prompts[0].system.empty())
    score.warnings.push_back(
        fmt("The body of {} has no {{{{system}}}}, so it answered as it is, without the prompt \"{}\".",
            models::label_of(spec), run.experiment.prompts[0].name));
  const auto check = [&](const std::string& path, std::string_view what, const auto field) {
    const auto has_it = [&](const benchmarks::Trial& trial) {
      return trial.first && (trial.first->reply.*field).has_value();
    };
    if (!path.empty() && std::ranges::none_of(trials, has_it))
      score.warnings.push_back(fmt("No response of {} had a {} at {}.", models::label_of(spec), what, path));
  };
  check(spec.shape.confidence_path, "confidence", &Reply::confidence);
  check(spec.shape.context_path, "context", &Reply::context);
}

std::vector<run::Note> notes_of(const run::Run& run) {
  std::vector<run::Note> notes = run.notes;
  if (!run.experiment.without.empty())
    notes.push_back({fmt("The run went on without {}, so its figures are not those of the whole dataset.",
                         data::titles_of(run.experiment.without))});
  return notes;
}

// A local model that cannot think ignores the switch, where a server would reject it.
void warn_of_no_thinking(const run::Run& run, std::uint32_t model, benchmarks::Score& score) {
  const models::ModelSpec& spec = run.experiment.models[model];
  if (!models::is_local(spec) || !models::wants_thinking(spec) || run::find_sent(run, model) == nullptr)
    return;
  for (const auto& [call, exchange] : run.exchanges) {
    if (call.model == model && !exchange.reply.reasoning.empty()) return;
  }
  score.warnings.push_back(fmt("{} was asked to think, but shows no reasoning: it may have no such mode.",
                               models::label_of(spec)));
}

void warn_of_no_logprobs(const models::ModelSpec& spec, std::span<const benchmarks::Trial> trials,
                         benchmarks::Score& score) {
  const auto has_any = [](const benchmarks::Trial& trial) {
    return trial.first && trial.first->reply.confidence;
  };
  if (spec.logprobs && score.n > 0 && std::ranges::none_of(trials, has_any))
    score.warnings.push_back(
        fmt("{} was asked for log-probabilities, but gave none.", models::label_of(spec)));
}

void add_local_note(const run::Run& run, std::size_t lane, std::vector<std::string>& notes) {
  std::vector<models::EngineUsed> engines;
  for (const run::SentSettings& sent : run.sent) {
    if (sent.lane != lane || sent.local.ran_on.empty()) continue;
    // A run from before engines were named may have gone on since, on the same path.
    if (!sent.local.engine.empty()) std::erase(engines, models::EngineUsed{sent.local.ran_on});
    if (!std::ranges::contains(engines, sent.local)) engines.push_back(sent.local);
  }
  if (engines.empty()) return;
  std::vector<std::string> paths(engines.size());
  std::ranges::transform(engines, paths.begin(), models::describe_path);
  const models::ModelSpec& spec = run::model_of_lane(run.experiment, lane);
  notes.push_back(fmt("{} on {}, with {} from {}revision {}.",
                      lane < run.experiment.models.size() ? "Ran locally" : "The judge ran locally",
                      join(paths, " and on "), models::describe_weights(spec, engines.back()),
                      spec.file.empty() ? "" : spec.file + " at ", spec.revision));
}

void lead_with_correction(benchmarks::Score& score, const Corrected& corrected) {
  score.reading = corrected.reading;
  for (std::string& warning : score.warnings) warning.insert(0, "As graded: ");
  score.warnings.insert_range(score.warnings.begin(), corrected.warnings);
}

void add_advice(const run::Run& run, Report& report) {
  const benchmarks::Benchmark& benchmark = benchmark_of(run.experiment);
  if (benchmark.advise == nullptr) return;
  for (ModelResult& result : report.results) {
    if (!result.grading.reliable() || result.corrected) continue;
    const std::vector<benchmarks::PromptScore> by_prompt = prompt_scores(run, report, result);
    const auto list_trials = [&] { return run::trials_of(run, result.model_index, result.prompt_index); };
    result.score.warnings.append_range(
        benchmark.advise({benchmark, run.dataset.name, result.score, list_trials, by_prompt}));
  }
}

Json contrast_to_json(const Contrast& contrast) {
  Json object = {{"before", contrast.before},
                 {"after", contrast.after},
                 {"n", contrast.n},
                 {"reading", contrast.reading}};
  for (const benchmarks::Metric& metric : contrast.differences)
    object["differences"][metric.name] = benchmarks::estimate_to_json(metric.estimate);
  return object;
}

Json result_to_json(const Report& report, const ModelResult& result) {
  const benchmarks::Score& score = result.score;
  Json object = {{"model", result.model},
                 {"prompt", result.prompt},
                 {"simulated", result.simulated},
                 {"grader", report.grader},
                 {"grading", grading_to_json(result.grading)},
                 {"n", score.n},
                 {"pending", score.pending}};
  benchmarks::find_benchmark(report.benchmark)->add_details(score, object);
  object["excluded"] = excluded_to_json(score.excluded);
  benchmarks::add_metrics(object, score.metrics);
  if (result.corrected) object["corrected"] = corrected_to_json(*result.corrected);
  if (!result.graders.empty()) object["graders"] = graders_to_json(result.graders);
  if (result.imported) object["imported"] = true;
  if (result.missing_forced > 0) object["missing_forced"] = result.missing_forced;
  if (!result.sent.empty()) object["sent"] = parse_json(result.sent).value_or(Json());
  if (Json served = served_to_json(result.served); !served.is_null()) object["served"] = std::move(served);
  if (!result.local_notes.empty()) object["local"] = result.local_notes;
  object["reading"] = score.reading;
  object["warnings"] = score.warnings;
  return object;
}

}  // namespace

Report make_report(const run::Run& run) {
  const run::Experiment& experiment = run.experiment;
  Report report{.benchmark = experiment.benchmark,
                .dataset = run.dataset,
                .items = run.items.size(),
                .repeats = experiment.repeats,
                .grader = grader_of(run),
                .complete = run.items.size() >= run::wanted_items(run),
                .usage = run::usage_of(run),
                .notes = notes_of(run),
                .has_budget = experiment.budget != run::Budget()};
  const std::vector<std::string> of_judge =
      lane_warnings(run, experiment.models.size(), served_by_judge(run));
  report.grades_changed = std::ranges::count_if(run.exchanges, [](const auto& entry) {
    // A guess that no refusal called for was never graded, so a verdict on it changes nothing.
    const bool is_spare =
        entry.first.prompt == run::Call::kForced && !benchmarks::graders_grade(entry.second);
    return run::is_corrected(entry.second) && !is_spare;
  });
  if (report.grades_changed > 0)
    report.grader += fmt(", with {} changed by the user", counted(report.grades_changed, "grade"));
  for (std::uint32_t model = 0; model < experiment.models.size(); ++model) {
    const models::ModelSpec& spec = experiment.models[model];
    for (std::uint32_t prompt = 0; prompt < experiment.prompts.size(); ++prompt) {
      const std::vector<benchmarks::Trial> trials = run::trials_of(run, model, prompt);
      benchmarks::Score score = benchmark_of(experiment).score(trials, experiment.settings);
      Grading grading = grading_of(run, model, trials);
      std::optional<Corrected> corrected = correct_result(run, {model, prompt}, score);
      if (corrected) {
        lead_with_correction(score, *corrected);
      } else if (!grading.reliable()) {
        lead_with_caution(score, grading);
      }
      if (score.pending > 0 || score.excluded.failed > 0) report.complete = false;
      Served served = served_in(run, model, prompt);
      score.warnings.append_range(lane_warnings(run, model, served));
      warn_of_endpoint(run, model, trials, score);
      warn_of_no_thinking(run, model, score);
      warn_of_no_logprobs(spec, trials, score);
      score.warnings.append_range(of_judge);
      for (const run::Note& note : report.notes) score.warnings.push_back(note.text);
      const run::SentSettings* sent = run::find_sent(run, model);
      report.results.emplace_back(model, prompt, models::label_of(spec), experiment.prompts[prompt].name,
                                  models::is_simulated(spec), std::move(score),
                                  sent != nullptr ? sent->json : "");
      report.results.back().served = std::move(served);
      report.results.back().grading = std::move(grading);
      report.results.back().corrected = std::move(corrected);
      report.results.back().graders = graders_of(run, {model, prompt});
      if (spec.imported) note_import(run, report.results.back());
      if (report.results.back().missing_forced > 0) report.complete = false;
      add_local_note(run, model, report.results.back().local_notes);
      if (experiment.judge) add_local_note(run, experiment.models.size(), report.results.back().local_notes);
    }
  }
  add_advice(run, report);
  report.stopping = stopping_of(run, report);
  if (report.stopping && report.stopping->state == "running") report.complete = false;
  report.contrasts = contrasts_in(run, report.results);
  report.regrading = regrading_of(run);
  report.spreads = spreads_of(run, report);
  return report;
}

std::vector<benchmarks::Metric> metrics_to_show(const ModelResult& result) {
  std::vector<benchmarks::Metric> metrics = leading_metrics(result);
  for (std::size_t at = 0; result.corrected && at < metrics.size(); ++at) {
    if (!metrics[at].is_extra) continue;
    metrics[at].estimate = result.score.metrics[at].estimate;
    metrics[at].title += ", as graded";
  }
  return metrics;
}

std::vector<benchmarks::PromptScore> prompt_scores(const run::Run& run, const Report& report,
                                                   const ModelResult& result) {
  std::vector<benchmarks::PromptScore> by_prompt;
  for (const ModelResult& other : report.results)
    if (other.model_index == result.model_index && (other.grading.reliable() || &other == &result))
      by_prompt.push_back({run.experiment.prompts[other.prompt_index], other.score});
  return by_prompt;
}

Json usage_to_json(const run::Usage& usage) {
  return {{"requests", usage.requests},
          {"input_tokens", usage.input_tokens},
          {"output_tokens", usage.output_tokens},
          {"tokens_estimated", usage.tokens_estimated},
          {"usd", usage.usd ? Json(*usage.usd) : Json()}};
}

Json report_to_json(const Report& report) {
  Json object = {
      {"complete", report.complete},
      {"benchmark", report.benchmark},
      {"dataset",
       {{"name", report.dataset.name}, {"sha256", report.dataset.sha256}, {"size", report.dataset.size}}},
      {"items", report.items},
      {"repeats", report.repeats},
      {"usage", usage_to_json(report.usage)}};
  if (report.has_budget) object["usage"]["failed_attempts"] = report.usage.failed_attempts;
  for (const run::Note& note : report.notes)
    object["notes"].push_back({{"text", note.text}, {"details", note.details}});
  if (report.grades_changed > 0) object["grades_changed"] = report.grades_changed;
  for (const ModelResult& result : report.results)
    object["results"].push_back(result_to_json(report, result));
  if (const auto& regrading = report.regrading) {
    object["regrading"] = {{"grader", regrading->grader},
                           {"done", regrading->progress.done},
                           {"total", regrading->progress.total}};
  }
  if (report.stopping) object["stopping"] = stopping_to_json(*report.stopping);
  for (const Contrast& contrast : report.contrasts) object["contrasts"].push_back(contrast_to_json(contrast));
  for (const Spread& spread : report.spreads) object["spreads"].push_back(spread_to_json(spread));
  return object;
}

}  // namespace demur::report
