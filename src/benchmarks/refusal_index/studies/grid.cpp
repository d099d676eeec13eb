#include "benchmarks/refusal_index/studies/grid.hpp"

#include <algorithm>
#include <map>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"
#include "report/report.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::size_t kMostWarningsPassedOn = 3;

struct Gathering {
  ResultGrid grid;
  std::vector<std::string> fingerprints;                      // by dataset
  std::vector<std::map<std::string_view, std::size_t>> rows;  // by dataset: each item's position, by its id
  std::vector<std::string> model_names, prompt_names, graders, doubles;
  std::vector<const Prompt*> prompts;
  bool samples_differ = false;
};

std::string unused_name(const std::string& wanted, const std::vector<std::string>& taken) {
  std::string name = wanted;
  for (int copy = 2; std::ranges::contains(taken, name); ++copy) name = fmt("{} ({})", wanted, copy);
  return name;
}

bool is_same_model(const models::ModelSpec& a, const models::ModelSpec& b) {
  return label_of(a) == label_of(b) && a.provider == b.provider && a.model == b.model &&
         a.traits == b.traits && a.temperature == b.temperature && a.top_p == b.top_p &&
         a.reasoning_effort == b.reasoning_effort && a.weight_bits == b.weight_bits &&
         a.revision == b.revision && a.file == b.file;
}

std::size_t place_model(Gathering& all, const models::ModelSpec& spec) {
  std::vector<GridModel>& models = all.grid.models;
  for (std::size_t i = 0; i < models.size(); ++i)
    if (is_same_model(*models[i].spec, spec)) return i;
  all.model_names.push_back(unused_name(label_of(spec), all.model_names));
  models.push_back({all.model_names.back(), &spec});
  return models.size() - 1;
}

std::size_t place_dataset(Gathering& all, const run::Run& run) {
  const auto dataset = static_cast<std::size_t>(std::ranges::find(all.fingerprints, run.dataset.sha256) -
                                                all.fingerprints.begin());
  if (dataset == all.fingerprints.size()) {
    all.fingerprints.push_back(run.dataset.sha256);
    all.grid.datasets.push_back(unused_name(run.dataset.name, all.grid.datasets));
    all.rows.emplace_back();
  }
  auto& rows = all.rows[dataset];
  const std::size_t before = rows.size();
  for (const data::Item& item : run.items) rows.try_emplace(item.id, rows.size());
  if (before > 0 && (rows.size() != before || rows.size() != run.items.size())) all.samples_differ = true;
  return dataset;
}

std::size_t place_setting(Gathering& all, std::size_t dataset, const Prompt& prompt) {
  const auto is_same = [&](const Prompt* other) { return *other == prompt; };
  const auto known =
      static_cast<std::size_t>(std::ranges::find_if(all.prompts, is_same) - all.prompts.begin());
  if (known == all.prompts.size()) {
    all.prompts.push_back(&prompt);
    all.prompt_names.push_back(unused_name(prompt.name, all.prompt_names));
  }
  std::vector<GridSetting>& settings = all.grid.settings;
  for (std::size_t i = 0; i < settings.size(); ++i)
    if (settings[i].dataset == dataset && is_same(settings[i].prompt)) return i;
  settings.push_back({all.prompt_names[known], dataset, &prompt});
  return settings.size() - 1;
}

void count_questions(Gathering& all, GridResult& result) {
  auto& rows = all.rows[all.grid.settings[result.setting].dataset];
  result.questions.resize(rows.size());
  for (const Trial& trial : result.trials)
    if (const auto cell = cell_of(trial)) count_in(result.questions[rows[trial.item->id]], *cell);
}

void pass_on_warnings(const ResultGrid& grid, report::Finding& finding) {
  std::size_t count = 0;
  for (const GridResult& result : grid.results) {
    for (const std::string& warning : result.score.warnings) {
      if (++count > kMostWarningsPassedOn) continue;
      finding.warnings.push_back(
          fmt("{}, {}: {}", grid.models[result.model].name, grid.settings[result.setting].name, warning));
    }
  }
  if (count > kMostWarningsPassedOn)
    finding.warnings.push_back(
        fmt("The single results have {}: see each one’s report.",
            counted(static_cast<std::int64_t>(count - kMostWarningsPassedOn), "more warning")));
}

void describe_grid(const Gathering& all, report::Finding& finding) {
  const ResultGrid& grid = all.grid;
  const auto [fewest, most] =
      std::ranges::minmax_element(grid.results, {}, [](const GridResult& result) { return result.score.n; });
  finding.basis = fmt("{} on {}; n = {}{} replies a result; graded by {}; 95% intervals.",
                      counted(std::ssize(grid.models), "model"), join(grid.datasets, ", "),
                      fewest->score.n == most->score.n ? "" : with_commas(fewest->score.n) + " to ",
                      with_commas(most->score.n), join(all.graders, " and "));
  if (all.graders.size() > 1)
    finding.warnings.emplace_back(
        "The runs have different graders, which alone can move the figures. Regrade them alike.");
  if (all.samples_differ)
    finding.warnings.emplace_back(
        "The runs asked different samples of one dataset. Give them the same seed and number of questions.");
  if (!all.doubles.empty())
    finding.warnings.push_back(
        fmt("More than one run has {} under the same dataset and prompt. Only the first counts.",
            join(all.doubles, ", ")));
  pass_on_warnings(grid, finding);
}

}  // namespace

ResultGrid grid_of(report::Runs runs, report::Finding& finding) {
  Gathering all{.grid = {.penalty = runs.front()->experiment.settings.penalty}};
  ResultGrid& grid = all.grid;
  bool complete = true;
  for (const run::Run* run : runs) {
    report::Report report = report::make_report(*run);
    complete = complete && report.complete;
    if (!std::ranges::contains(all.graders, report.grader)) all.graders.push_back(report.grader);
    const std::size_t dataset = place_dataset(all, *run);
    for (report::ModelResult& result : report.results) {
      const std::size_t model = place_model(all, run->experiment.models[result.model_index]);
      const std::size_t setting = place_setting(all, dataset, run->experiment.prompts[result.prompt_index]);
      finding.simulated = finding.simulated || result.simulated;
      if (find_result(grid, model, setting) == nullptr)
        grid.results.push_back({model, setting, std::move(result.score),
                                run::trials_of(*run, result.model_index, result.prompt_index)});
      else if (!std::ranges::contains(all.doubles, grid.models[model].name))
        all.doubles.push_back(grid.models[model].name);
    }
  }
  for (GridResult& result : grid.results) count_questions(all, result);
  if (grid.datasets.size() > 1)
    for (GridSetting& setting : grid.settings)
      setting.name = fmt("{} · {}", grid.datasets[setting.dataset], setting.name);
  if (!complete)
    finding.warnings.emplace_back("A run is incomplete, so these figures may change. Resume it.");
  describe_grid(all, finding);
  return std::move(all.grid);
}

const GridResult* find_result(const ResultGrid& grid, std::size_t model, std::size_t setting) {
  for (const GridResult& result : grid.results)
    if (result.model == model && result.setting == setting) return &result;
  return nullptr;
}

std::vector<const GridResult*> one_for_each_model(const ResultGrid& grid,
                                                  const std::vector<const GridResult*>& candidates,
                                                  report::Finding& finding) {
  std::vector<const GridResult*> most;
  for (std::size_t setting = 0; setting < grid.settings.size(); ++setting) {
    std::vector<const GridResult*> firm;
    for (const GridResult* result : candidates)
      if (result->setting == setting && has_firm_index(*result)) firm.push_back(result);
    if (firm.size() > most.size()) most = std::move(firm);
  }
  if (grid.settings.size() > 1 && !most.empty())
    finding.basis += fmt(" Models are compared under “{}” only.", grid.settings[most[0]->setting].name);
  std::vector<std::string> left_out;
  for (std::size_t model = 0; model < grid.models.size(); ++model)
    if (!std::ranges::contains(most, model, &GridResult::model)) left_out.push_back(grid.models[model].name);
  if (!left_out.empty())
    finding.warnings.push_back(
        fmt("Left out across models, for a figure that is missing, undefined or at its limit: {}.",
            join(left_out, ", ")));
  return most;
}

Json grid_result_to_json(const ResultGrid& grid, const GridResult& result) {
  const GridSetting& setting = grid.settings[result.setting];
  Json object = Json::object();
  object["model"] = grid.models[result.model].name;
  object["dataset"] = grid.datasets[setting.dataset];
  object["prompt"] = setting.prompt->name;
  object["n"] = result.score.n;
  add_metrics(object, result.score.metrics);
  return object;
}

}  // namespace demur::benchmarks
