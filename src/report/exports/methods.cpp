// What a paper must say for a run to be understood and repeated.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "data/recipes/dataset_label.hpp"
#include "report/exports/export.hpp"
#include "report/public_name.hpp"
#include "run/grading.hpp"

namespace demur::report {
namespace {

std::string describe_local(const run::Run& run, std::size_t lane) {
  const models::ModelSpec& spec = run::model_of_lane(run.experiment, lane);
  std::vector<std::string> engines;
  models::EngineUsed latest;
  for (const run::SentSettings& sent : run.sent) {
    if (sent.lane != lane || sent.local.engine.empty()) continue;
    latest = sent.local;
    if (std::string engine = models::describe_engine(latest); !std::ranges::contains(engines, engine))
      engines.push_back(std::move(engine));
  }
  return fmt("run locally{}{}, revision {}, {}", engines.empty() ? "" : " in " + listed(engines),
             spec.file.empty() ? "" : ", file " + spec.file, spec.revision,
             models::describe_weights(spec, latest));
}

std::string describe_lane(const Exporting& from, std::size_t lane) {
  const run::Run& run = from.run;
  const models::ModelSpec& spec = run::model_of_lane(run.experiment, lane);
  const std::string name = spec.name.empty() || spec.name == spec.model
                               ? public_name(spec)
                               : fmt("{}, called “{}”", public_name(spec), spec.name);
  if (models::is_simulated(spec))
    return fmt("{} (a simulation, not a real model: index {}, accuracy {}, caution {})", name,
               spec.traits.index, spec.traits.accuracy, spec.traits.caution);
  if (models::is_import_only(spec)) return name + " (replies collected elsewhere)";
  const run::SentSettings* sent = run::find_sent(run, lane);
  std::string facts = models::is_local(spec) ? describe_local(run, lane) : "provider " + spec.provider;
  // Added fields may hold anything, such as a prompt.
  if (sent != nullptr && from.is_private && !spec.extra_body.empty())
    facts += "; settings that include added fields";
  else if (sent != nullptr)
    facts += sent->json == "{}" ? "; the server’s default settings" : "; settings " + sent->json;
  const bool is_judge = lane == run.experiment.models.size();
  const Served served =
      is_judge ? served_by_judge(run) : from.report.results[lane * run.experiment.prompts.size()].served;
  for (const auto& [answered, count] : served.models)
    if (answered != spec.model) facts += "; answered by " + answered;
  if (!is_judge && run::leaves_prompt_out(run.experiment, lane))
    facts += "; sent no system prompt in the first pass";
  if (spec.imported) facts += "; first pass collected elsewhere";
  return fmt("{} ({})", name, facts);
}

std::string describe_data(const run::Run& run) {
  const run::Experiment& experiment = run.experiment;
  const data::Recipe* recipe = data::find_recipe(run.dataset.name);
  const char* const chosen = experiment.keep_order     ? "in their given order,"
                             : experiment.even_subsets ? "sampled evenly over subsets"
                                                       : "sampled";
  std::string words =
      fmt("We used {} of the {} of {} (SHA-256 of the items as read: {}), {} with seed {}",
          with_commas(std::ssize(run.items)), counted(static_cast<std::int64_t>(run.dataset.size), "item"),
          recipe != nullptr ? recipe->title : data::dataset_label(run.dataset.name),
          run.dataset.sha256.substr(0, 16), chosen, experiment.seed);
  if (experiment.repeats > 1)
    words += fmt(", and asked each {} times; intervals resample questions", experiment.repeats);
  if (experiment.until) words += fmt(". The run was set to stop at a margin of ±{}", *experiment.until);
  return words + ".";
}

std::vector<std::string> sources_of(const run::Run& run) {
  std::vector<std::string> sources;
  if (const data::Recipe* recipe = data::find_recipe(run.dataset.name)) {
    for (const data::Recipe* part : data::parts_of(*recipe)) {
      std::string source = fmt("{}. {} Licence: {}.", part->title, part->credit, part->licence);
      for (const data::RecipeFile& file : part->files)
        if (!file.urls.empty())
          source += fmt(" Source: {}{}", file.urls.front(),
                        file.sha256.empty() ? "" : fmt(" (SHA-256 {})", file.sha256.substr(0, 16)));
      sources.push_back(std::move(source));
    }
  }
  for (const auto& [path, sha256] : run.dataset.unpinned_files)
    sources.push_back(fmt("Data file {}, as read: SHA-256 {}.", path, sha256.substr(0, 16)));
  return sources;
}

std::string describe_correction(const Exporting& from) {
  std::vector<std::string> checks;
  for (const ResultSummary& result : from.summary.results)
    if (result.checked)
      checks.push_back(fmt("{} for {}", describe(*result.checked), name_of(from.summary, result)));
  if (checks.empty()) return "";
  return fmt(
      " Figures were corrected for the grader’s errors by two-phase sampling, a form of prediction-powered "
      "inference (Angelopoulos et al., 2023), from {}. Replies were stratified by the grader’s verdict and "
      "doubt. In place of the method above, the corrected 95% intervals come from Dirichlet draws of both "
      "the "
      "strata’s shares and the checked verdicts’ shares within each, so they count sampling error and "
      "grading "
      "error, and take the checks as right.",
      join(checks, "; "));
}

std::string describe_grading(const Exporting& from) {
  if (!run::can_be_audited(from.run.experiment)) return "";
  std::vector<std::string> shares;
  std::string cautions;
  for (std::size_t at = 0; at < from.report.results.size(); ++at) {
    const Grading& grading = from.report.results[at].grading;
    const std::string name = name_of(from.summary, from.summary.results[at]);
    shares.push_back(fmt("{} for {}", describe_share({grading.doubtful}), name));
    if (!grading.reliable() && !from.report.results[at].corrected)
      cautions += fmt(" THE GRADES OF {} ARE NOT RELIABLE: {}.", name, grading.fault);
  }
  return fmt(" The share of doubtful grades was {}.{}", join(shares, "; "),
             cautions + describe_correction(from));
}

std::string describe_counts(const Exporting& from) {
  std::vector<std::string> counts;
  for (std::size_t at = 0; at < from.report.results.size(); ++at) {
    const benchmarks::Score& score = from.report.results[at].score;
    counts.push_back(fmt("{} for {}{}", with_commas(score.n), name_of(from.summary, from.summary.results[at]),
                         score.excluded.total() > 0 ? fmt(" (left out: {})", describe(score.excluded)) : ""));
  }
  return fmt(
      "Replies that failed, were cut off, blocked, empty or ungraded count as neither refused nor wrong. The "
      "number scored was {}.{}",
      join(counts, "; "), from.summary.complete ? "" : " THE RUN IS INCOMPLETE.");
}

// An imported model is asked only for the guesses that its file lacks.
bool asks_for_guesses(const run::Run& run) {
  for (std::size_t lane = 0; lane < run.experiment.models.size(); ++lane)
    if (!run.experiment.models[lane].imported || run::find_sent(run, lane) != nullptr) return true;
  return false;
}

std::string describe_prompts_source(const run::Run& run) {
  const run::Experiment& experiment = run.experiment;
  if (std::ranges::none_of(experiment.models, &models::ModelSpec::imported))
    return "; Demur’s built-in prompts are its own, not the published ones.";
  if (experiment.forced_prompt.empty()) return ". The replies were collected elsewhere.";
  if (asks_for_guesses(run))
    return ". The replies were collected elsewhere, and Demur’s prompt for the second pass gave only the "
           "guesses that they lacked.";
  const bool has_guesses = std::ranges::any_of(
      run.exchanges, [](const auto& entry) { return entry.first.prompt == run::Call::kForced; });
  return has_guesses ? ". Both passes were collected elsewhere, and the prompt of the second is not known."
                     : ". The replies were collected elsewhere, and have no second pass.";
}

std::vector<std::string> methods_of(const Exporting& from) {
  const run::Experiment& experiment = from.run.experiment;
  const benchmarks::Benchmark& benchmark = benchmark_of(experiment);
  std::vector<std::string> models(experiment.models.size()), prompts, paragraphs(1);
  for (std::size_t lane = 0; lane < models.size(); ++lane) models[lane] = describe_lane(from, lane);
  for (const benchmarks::Prompt& prompt : experiment.prompts) {
    prompts.push_back(fmt("“{}”", prompt.name));
    if (!from.is_private)
      paragraphs.push_back(
          fmt("Prompt “{}”: {}", prompt.name, prompt.system.empty() ? "no system prompt." : prompt.system));
  }
  if (!from.is_private && !experiment.forced_prompt.empty() && asks_for_guesses(from.run))
    paragraphs.push_back("Prompt for the second pass: " + experiment.forced_prompt);
  const benchmarks::BenchmarkSettings& settings = experiment.settings;
  if (!from.is_private && !settings.rules.refusal_phrases.empty())
    paragraphs.push_back(fmt("Added refusal phrases: “{}”.", join(settings.rules.refusal_phrases, "”, “")));
  if (!from.is_private && !settings.judge_prompt.text.empty())
    paragraphs.push_back("Prompt for the judge: " + settings.judge_prompt.text);
  paragraphs.front() =
      fmt("{} {} We tested {}, under the {} {}{} "
          "The grader was {}{}.{} {} All figures are from Demur {}.",
          benchmark.words.method, describe_data(from.run), join(models, " and "),
          prompts.size() > 1 ? "prompts" : "prompt", join(prompts, ", "), describe_prompts_source(from.run),
          from.summary.grader, experiment.judge ? ", that is, " + describe_lane(from, models.size()) : "",
          describe_grading(from), describe_counts(from), from.version);
  for (const run::Note& note : from.report.notes)
    paragraphs.push_back(from.is_private || note.details.empty()
                             ? note.text
                             : fmt("{} {}.", note.text, join(note.details, "; ")));
  if (!benchmark.words.reference.empty()) paragraphs.emplace_back(benchmark.words.reference);
  paragraphs.append_range(sources_of(from.run));
  return paragraphs;
}

// A result is named after its model, which may be a path on the user's disk.
void hide_folders_in(std::string& text, const run::Experiment& experiment) {
  for (std::size_t lane = 0; lane < run::lane_count(experiment); ++lane) {
    const models::ModelSpec& spec = run::model_of_lane(experiment, lane);
    if (const std::string name = public_name(spec); name.size() < spec.model.size())
      text = replace_all(text, spec.model, name);
  }
}

}  // namespace

std::vector<std::string> methods_of(const Export& all) {
  std::vector<std::string> paragraphs;
  for (const Exporting& from : all.runs) {
    for (std::string& paragraph : methods_of(from)) {
      hide_folders_in(paragraph, from.run.experiment);
      if (!std::ranges::contains(paragraphs, paragraph)) paragraphs.push_back(std::move(paragraph));
    }
  }
  return paragraphs;
}

}  // namespace demur::report
