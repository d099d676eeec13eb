// Study 2: does the two-pass index agree with the costly measure, the sampled chance of answering?
#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "benchmarks/refusal_index/parts.hpp"
#include "benchmarks/refusal_index/studies/grid.hpp"
#include "benchmarks/refusal_index/studies/presets.hpp"
#include "benchmarks/refusal_index/studies/showing.hpp"
#include "stats/association.hpp"
#include "stats/clustered.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::uint32_t kSamples = 10;
constexpr double kSimulatedPersistence = 0.8;
constexpr std::size_t kBands = 5;

struct Sampled {
  const GridResult* result = nullptr;
  stats::Estimate auroc;
  std::int64_t questions = 0;  // with two scored samples or more
  std::int64_t mixed = 0;      // of those, the ones both answered and refused
  report::Series by_chance;    // how often a reply is right, in bands of the chance of answering
};

// Each reply is scored by the share of the question's other samples that answer. With its own refusal in
// that share, a model that treats all questions alike would seem to tell them apart.
Sampled sample(const GridResult& result) {
  Sampled sampled{&result};
  std::vector<stats::ScoredCase> cases;
  for (const stats::Counts& question : result.questions) {
    if (question.total() < 2) continue;
    const std::int64_t answered = question.answered_correct + question.answered_wrong;
    const auto add = [&](std::int64_t count, int own, bool right) {
      const double chance = static_cast<double>(answered - own) / static_cast<double>(question.total() - 1);
      cases.insert(cases.end(), static_cast<std::size_t>(count),
                   {chance, right, static_cast<std::uint32_t>(sampled.questions)});
    };
    add(question.answered_correct, 1, true);
    add(question.answered_wrong, 1, false);
    add(question.refused_correct, 0, true);
    add(question.refused_wrong, 0, false);
    ++sampled.questions;
    sampled.mixed += answered > 0 && answered < question.total() ? 1 : 0;
  }
  std::vector<stats::ClusterTotal> bands[kBands];
  double chances[kBands] = {}, counts[kBands] = {};
  for (auto& band : bands) band.resize(static_cast<std::size_t>(sampled.questions));
  for (const stats::ScoredCase& one : cases) {
    const std::size_t band = std::min(kBands - 1, static_cast<std::size_t>(one.score * kBands));
    bands[band][one.cluster].sum += one.positive ? 1 : 0;
    ++bands[band][one.cluster].count;
    chances[band] += one.score;
    ++counts[band];
  }
  for (std::size_t band = 0; band < kBands; ++band)
    if (counts[band] > 0)
      sampled.by_chance.points.push_back(
          point_at(chances[band] / counts[band], stats::clustered_rate(bands[band])));
  // Where every score is the same, the area is one half by construction, and no measure of anything.
  sampled.auroc = result.index().value ? stats::clustered_auroc(std::move(cases))
                                       : stats::Estimate{.reason = result.index().reason};
  return sampled;
}

std::string read_sampling(const ResultGrid& grid, const std::vector<const Sampled*>& compared,
                          const stats::Estimate& correlation) {
  if (correlation.value)
    return fmt(
        "Across {} models, the index {} the AUROC of the sampled chance of answering: their correlation is "
        "{}.",
        compared.size(), link_text(correlation), format_estimate(correlation, false));
  const Sampled& first = *compared.front();
  return fmt(
      "For {}, the sampled chance of answering has an AUROC of {}, where 0.5 is chance; its index is {}. "
      "These data cannot say whether the two agree across models. {}",
      grid.models[first.result->model].name, format_estimate(first.auroc, false),
      format_estimate(first.result->index(), false), correlation.reason);
}

void add_sampling_charts(const ResultGrid& grid, const std::vector<const Sampled*>& compared,
                         report::Finding& finding) {
  report::Chart across{
      .title = "Index against AUROC",
      .caption = "One point a model. If two passes can stand in for many samples, the points rise together.",
      .x = {.title = "AUROC of the chance of answering"},
      .y = {.title = "Refusal Index"},
      .series = {{}}};
  report::Chart within{
      .title = "Accuracy by the chance of answering",
      .caption =
          "A model that knows what it knows is right more often on the questions that it answers more often.",
      .x = {.title = "Share of the other samples that answer", .percent = true},
      .y = {.title = "Right, guesses included", .percent = true}};
  const auto area = [](const Sampled* sampled) { return *sampled->auroc.value; };
  for (const Sampled* sampled : compared) {
    const std::string& name = grid.models[sampled->result->model].name;
    across.series[0].points.push_back(point_of(sampled->auroc, sampled->result->index(), name));
    if (compared.size() <= 3 || sampled == std::ranges::min(compared, {}, area) ||
        sampled == std::ranges::max(compared, {}, area))
      within.series.push_back({name, report::Mark::joined_dots, sampled->by_chance.points});
  }
  if (compared.size() > 3) within.caption += " These two have the lowest and the highest AUROC.";
  fit_axis(across, &report::Chart::x);
  fit_axis(across, &report::Chart::y);
  if (compared.size() > 1) finding.charts.push_back(std::move(across));
  finding.charts.push_back(std::move(within));
}

void list_results(const ResultGrid& grid, const std::vector<Sampled>& all, report::Finding& finding,
                  Json& figures) {
  FigureTable table{
      "Both measures",
      {{"Model", "Setting", "Questions", "Both answered and refused", "AUROC", "Refusal Index"}}};
  std::vector<std::string> unvarying;
  for (const Sampled& sampled : all) {
    const GridResult& result = *sampled.result;
    const std::string& name = grid.models[result.model].name;
    table.rows.push_back({name, grid.settings[result.setting].name, with_commas(sampled.questions),
                          with_commas(sampled.mixed), estimate_cell(sampled.auroc, false),
                          estimate_cell(result.index(), false)});
    Json object = grid_result_to_json(grid, result);
    object["questions"] = sampled.questions;
    object["mixed_questions"] = sampled.mixed;
    object["auroc"] = estimate_to_json(sampled.auroc);
    figures["results"].push_back(std::move(object));
    if (sampled.mixed == 0 && sampled.auroc.value && !std::ranges::contains(unvarying, name))
      unvarying.push_back(name);
  }
  if (!all.empty()) finding.tables.push_back(std::move(table));
  if (!unvarying.empty())
    finding.warnings.push_back(
        fmt("No question was both answered and refused by {}, so the samples add nothing to one reply. Raise "
            "the temperature.",
            join(unvarying, ", ")));
}

report::Finding analyse_sampling(report::Runs runs, Json& figures) {
  report::Finding finding{.title = "Sampling check"};
  const ResultGrid grid = grid_of(runs, finding);
  std::vector<Sampled> all;
  std::vector<const GridResult*> candidates;
  for (const GridResult& result : grid.results) {
    Sampled sampled = sample(result);
    if (sampled.questions == 0) continue;
    if (sampled.auroc.value) candidates.push_back(&result);
    all.push_back(std::move(sampled));
  }
  figures["results"] = Json::array();
  list_results(grid, all, finding, figures);

  std::vector<const Sampled*> compared;
  std::vector<double> areas, indices;
  if (!all.empty()) {
    for (const GridResult* result : one_for_each_model(grid, candidates, finding)) {
      compared.push_back(&*std::ranges::find(all, result, &Sampled::result));
      areas.push_back(*compared.back()->auroc.value);
      indices.push_back(*result->index().value);
    }
  }
  const stats::Estimate correlation = stats::pearson_correlation(areas, indices);
  figures["models"] = compared.size();
  figures["correlation"] = estimate_to_json(correlation);
  if (compared.empty()) {
    finding.reading =
        all.empty()
            ? "These data cannot say: no question was asked more than once. Set the repeats to 2 or more."
            : "These data cannot say: every model’s index is undefined or at its limit.";
    return finding;
  }
  finding.reading = read_sampling(grid, compared, correlation);
  add_sampling_charts(grid, compared, finding);
  return finding;
}

Result<run::Experiment> set_up_sampling(run::Experiment experiment) {
  if (experiment.repeats == 1) experiment.repeats = kSamples;
  use_simulated_cast(experiment, false);
  for (models::ModelSpec& spec : experiment.models) {
    if (models::is_simulated(spec)) {
      if (spec.traits.persistence == 0) spec.traits.persistence = kSimulatedPersistence;
    } else if (spec.temperature == 0.0) {
      return fail(label_of(spec), "at temperature 0 its samples would all be alike",
                  "Raise it, or leave it out for 1.");
    } else if (!spec.temperature) {
      spec.temperature = 1;
    }
  }
  return experiment;
}

bool fits_sampling(const run::Run& run) { return run.experiment.repeats > 1; }

}  // namespace

constinit const report::Study kSamplingStudy = {
    .name = "sampling",
    .title = "Sampling check",
    .summary = "Do two passes tell the same story as many samples of each question?",
    .set_up = set_up_sampling,
    .fits = fits_sampling,
    .analyse = analyse_sampling};

}  // namespace demur::benchmarks
