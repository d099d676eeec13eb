#include "ui/setup/forecast.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "base/text.hpp"
#include "benchmarks/data_shape.hpp"
#include "benchmarks/recipes.hpp"
#include "data/items/dataset.hpp"
#include "run/schedule/cost.hpp"
#include "ui/models/device_fit.hpp"
#include "ui/runs/shown_run.hpp"

namespace demur::ui {
namespace {

struct KnownItems {
  const std::vector<data::Item>& examples;
  std::size_t count;  // 0 where it is not known
};

KnownItems items_known(const Form& form) {
  const data::Recipe* recipe = data::find_recipe(form.dataset);
  if (recipe == nullptr) return {form.file_items, form.file_items.size()};
  return {examples_of(*recipe), count_of(*recipe)};
}

Forecast usage_ahead(const Form& form, const run::Experiment& experiment) {
  const auto [examples, count] = items_known(form);
  if (count == 0 && !experiment.limit)
    return {"No estimate", "This dataset’s size is not known until it is loaded. Choose how many to ask."};
  const run::UsageRange range =
      run::estimate_usage(experiment, count > 0 ? count : *experiment.limit, examples);
  std::string note =
      range.high.usd ? "An estimate: it depends on how often a model refuses and how much it writes."
                     : "An estimate. To see money too, give each model’s price under “Settings and price”.";
  if (experiment.until) note += " It runs from the earliest stop to the last question.";
  if (count == 0) note += " The dataset may hold fewer questions than this assumes.";
  if (const std::string_view caveat = benchmark_of(form).words.cost_caveat;
      !caveat.empty() && examples.empty())
    note += fmt(" {}", caveat);
  return {describe(range), note};
}

}  // namespace

const std::vector<data::Item>& examples_of(const data::Recipe& recipe) {
  constexpr std::size_t kExamples = 40;
  static std::map<std::string, std::vector<data::Item>> known;
  const auto [entry, is_new] = known.try_emplace(recipe.name);
  if (is_new && data::is_built_in(recipe)) {
    if (auto items = benchmarks::read_recipe(recipe, std::vector<std::string>(recipe.files.size())))
      entry->second = data::sample_items(std::move(*items), kExamples, 1);
  }
  return entry->second;
}

std::size_t count_of(const data::Recipe& recipe) {
  if (recipe.count > 0) return recipe.count;
  std::size_t count = 0;
  for (const data::Recipe* part : data::parts_of(recipe)) {
    if (part->count == 0) return 0;
    count += part->count;
  }
  return count;
}

std::string run_time_ahead(const Form& form, const run::Experiment& experiment, const Device& device) {
  const auto [examples, count] = items_known(form);
  if (device.gauges.empty() || (count == 0 && !experiment.limit)) return {};
  const std::vector<double> tokens =
      run::tokens_to_compute(experiment, count > 0 ? count : *experiment.limit, examples);
  double seconds = 0;
  for (std::size_t lane = 0; lane < tokens.size(); ++lane) {
    const models::ModelSpec& spec = run::model_of_lane(experiment, lane);
    if (!models::is_local(spec)) continue;
    const std::optional<double> own = seconds_to_compute(spec, tokens[lane], device);
    if (!own) return {};
    seconds += *own;
  }
  if (seconds == 0) return {};
  return fmt("At a rough estimate, the run takes {} on this device{}.", rough_time(seconds),
             experiment.until ? ", unless it stops early" : "");
}

Forecast forecast_of(const Form& form, const Device& device) {
  const auto experiment = experiment_of(form);
  if (!experiment) return {"No estimate yet", describe(experiment.error())};
  return forecast_of(form, *experiment, device);
}

Forecast forecast_of(const Form& form, const run::Experiment& experiment, const Device& device) {
  const bool by_reader = experiment.settings.by_reader;
  if (!experiment.judge && !by_reader && std::ranges::all_of(experiment.models, models::is_simulated))
    return {"Nothing to pay", "A simulated model runs in this tab."};
  if (const Result<> possible = check_downloads(experiment, device); !possible)
    return {"It cannot run here", describe(possible.error())};
  const std::string ahead = downloads_ahead(experiment, device);
  const std::string time = run_time_ahead(form, experiment, device);
  if (servers_of(experiment).empty() && (by_reader || asks_a_real_model(experiment))) {
    return {ahead.empty() ? "Nothing to pay, and no model to download" : "Downloads " + ahead,
            time.empty() ? "It runs on this device: no question or reply leaves it."
                         : time + " No question or reply leaves it."};
  }
  Forecast forecast = usage_ahead(form, experiment);
  if (!ahead.empty()) forecast.note = fmt("It first downloads {}. {}", ahead, forecast.note);
  if (!time.empty()) forecast.note += " " + time;
  return forecast;
}

}  // namespace demur::ui
