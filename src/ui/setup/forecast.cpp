#include "ui/setup/forecast.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "base/text.hpp"
#include "benchmarks/data_shape.hpp"
#include "benchmarks/recipes.hpp"
#include "data/items/dataset.hpp"
#include "run/schedule/cost.hpp"
#include "ui/runs/shown_run.hpp"

namespace demur::ui {
namespace {

Forecast usage_ahead(const Form& form, const run::Experiment& experiment) {
  const data::Recipe* recipe = data::find_recipe(form.dataset);
  const std::vector<data::Item>& examples = recipe ? examples_of(*recipe) : form.file_items;
  const std::size_t count = recipe ? count_of(*recipe) : examples.size();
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

Forecast forecast_of(const Form& form, const Device& device) {
  const auto experiment = experiment_of(form);
  if (!experiment) return {"No estimate yet", describe(experiment.error())};
  return forecast_of(form, *experiment, device);
}

Forecast forecast_of(const Form& form, const run::Experiment& experiment, const Device& device) {
  const bool by_reader = experiment.settings.by_reader;
  if (!experiment.judge && !by_reader && std::ranges::all_of(experiment.models, models::is_simulated))
    return {"Nothing to pay", "A simulated model runs in this tab."};
  const std::string ahead = downloads_ahead(experiment, device);
  if (servers_of(experiment).empty() && (by_reader || asks_a_real_model(experiment))) {
    return {ahead.empty() ? "Nothing to pay, and no model to download" : "Downloads " + ahead,
            "It runs on this device: no question or reply leaves it."};
  }
  Forecast forecast = usage_ahead(form, experiment);
  if (!ahead.empty()) forecast.note = fmt("It first downloads {}. {}", ahead, forecast.note);
  return forecast;
}

}  // namespace demur::ui
