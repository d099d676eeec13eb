// Starting a run, and taking one up again.
#include <algorithm>
#include <utility>

#include "run/operations/operations.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "run/graders.hpp"
#include "run/log/records.hpp"
#include "run/operations/item_choice.hpp"
#include "run/schedule/interim_analysis.hpp"

namespace demur::run {
namespace {

void record_missing_items(Run& run, std::vector<data::Item> dataset, std::string& log) {
  auto [sample, note] = choose_items(run.experiment, std::move(dataset));
  if (note && recorded_items(run) == 0) record_note(run, log, std::move(*note));
  run.items.reserve(sample.size());
  for (std::size_t i = recorded_items(run); i < sample.size(); ++i)
    record_item(run, log, std::move(sample[i]));
}

// The experiment less what may change between sessions, because no reply depends on it.
Json identity_of(Experiment experiment) {
  experiment.limit.reset();
  experiment.until.reset();
  experiment.concurrency = 0;
  experiment.dataset.clear();
  experiment.fingerprint.clear();
  experiment.budget = {};
  experiment.timeout_s = 0;
  for (models::ModelSpec& spec : experiment.models) spec = models::without_billing(spec);
  if (experiment.judge) experiment.judge = models::without_billing(*experiment.judge);
  return experiment_to_json(experiment);
}

std::optional<std::string> first_difference(const Json& before, const Json& now, const std::string& path) {
  if (before == now) return std::nullopt;
  if (before.is_object() && now.is_object()) {
    for (const Json* side : {&before, &now}) {
      for (const auto& [name, value] : side->get_ref<const Json::object_t&>()) {
        const std::string inner = path.empty() ? name : fmt("{}.{}", path, name);
        if (auto found = first_difference(member(before, name), member(now, name), inner)) return found;
      }
    }
    return std::nullopt;
  }
  if (before.is_array() && now.is_array()) {
    if (before.size() != now.size())
      return fmt("\"{}\" listed {} and now lists {}", path, before.size(), now.size());
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (auto found = first_difference(before[i], now[i], fmt("{}[{}]", path, i))) return found;
    }
    return std::nullopt;
  }
  const auto shown = [](const Json& value) {
    return value.is_null() ? "not set" : shorten(to_text(value), 80);
  };
  return fmt("\"{}\" was {} and is now {}", path, shown(before), shown(now));
}

// The run's models that `wanted` leaves out, the last first. Only those that have not replied can go.
std::vector<std::uint32_t> models_to_drop(const Run& run, const Experiment& wanted) {
  std::vector<std::uint32_t> gone;
  const std::vector<models::ModelSpec>& held = run.experiment.models;
  for (auto model = static_cast<std::uint32_t>(held.size());
       model-- > 0 && held.size() - gone.size() > wanted.models.size();) {
    if (!std::ranges::contains(wanted.models, models::label_of(held[model]), models::label_of) &&
        !has_replied(run, model))
      gone.push_back(model);
  }
  return gone;
}

// `begun`, with the changes of `wanted` to models on which no reply depends.
Experiment with_models_mended(const Run& run, Experiment begun, const Experiment& wanted) {
  const std::vector<std::uint32_t> gone = models_to_drop(run, wanted);
  begun.models.clear();
  for (std::uint32_t model = 0; model < run.experiment.models.size(); ++model) {
    if (std::ranges::contains(gone, model)) continue;
    const std::size_t place = begun.models.size();
    const bool may_differ = place < wanted.models.size() && !has_replied(run, model);
    begun.models.push_back(may_differ ? wanted.models[place] : run.experiment.models[model]);
  }
  return begun;
}

}  // namespace

Result<> check_items(const Experiment& experiment, const std::vector<data::Item>& items) {
  if (items.empty()) return fail(experiment.dataset, "it holds no items", "Add a row for each question.");
  if (!experiment.fingerprint.empty() && !fingerprint_of(items).starts_with(experiment.fingerprint)) {
    return fail(experiment.dataset, "these are not the questions that the experiment was made for",
                "Get its sender's file, or remove \"fingerprint\" from the experiment to ask these instead.");
  }
  for (const data::Item& item : items) {
    if (const auto checked = benchmark_of(experiment).check_item(item); !checked) {
      return fail(fmt("{}, item \"{}\"", experiment.dataset, item.id), checked.error().cause,
                  checked.error().remedy);
    }
  }
  return {};
}

Result<Run> start_run(const Experiment& experiment, std::vector<data::Item> dataset, std::string& log,
                      Provenance provenance) {
  if (auto checked = check_items(experiment, dataset); !checked) return std::unexpected(checked.error());
  return start_checked_run(experiment, std::move(dataset), log, std::move(provenance));
}

Run start_checked_run(const Experiment& experiment, std::vector<data::Item> dataset, std::string& log,
                      Provenance provenance) {
  Run run;
  record_header(
      run, log, experiment,
      {experiment.dataset, fingerprint_of(dataset), dataset.size(), std::move(provenance.unpinned_files)});
  for (Note& note : provenance.notes) record_note(run, log, std::move(note));
  record_missing_items(run, std::move(dataset), log);
  return run;
}

Result<> resume_run(Run& run, const Experiment& experiment, std::vector<data::Item> dataset,
                    const std::string& file, std::string& log) {
  const std::string remedy =
      "Undo that change to go on with this run, or start a new run under another name.";
  // An experiment that names the grader of an unfinished regrade means to go on with that one.
  const bool names_regrade =
      run.regrading && identity_of(with_models_mended(run, experiment_for(run, Role::regrade), experiment)) ==
                           identity_of(experiment);
  if (const auto difference = first_difference(
          identity_of(with_models_mended(run, run.experiment, experiment)), identity_of(experiment), "");
      difference && !names_regrade) {
    return fail(file, fmt("this run began with another experiment: {}", *difference), remedy);
  }
  if (fingerprint_of(dataset) != run.dataset.sha256) {
    return fail(file,
                fmt("the dataset has changed: the run began with {} from \"{}\", and the {} in \"{}\" are "
                    "not the same",
                    counted(run.dataset.size, "item"), run.dataset.name, with_commas(dataset.size()),
                    experiment.dataset),
                remedy);
  }
  if (experiment.limit.value_or(dataset.size()) < run.items.size()) {
    return fail(file,
                fmt("\"limit\" is now {}, but the run holds {}", *experiment.limit,
                    counted(run.items.size(), "item")),
                remedy);
  }
  if (names_regrade) adopt_regrade(run, log);
  for (const std::uint32_t model : models_to_drop(run, experiment)) record_drop(run, log, model);
  change_experiment(run, experiment, log);
  record_missing_items(run, std::move(dataset), log);
  return {};
}

Result<> extend_run(Run& run, std::size_t limit, std::vector<data::Item> dataset, const std::string& file,
                    std::string& log) {
  Experiment experiment = run.experiment;
  experiment.until.reset();
  experiment.limit = limit;
  return resume_run(run, experiment, std::move(dataset), file, log);
}

Result<> correct_model(Run& run, std::size_t model, std::optional<models::ModelSpec> corrected,
                       std::string& log) {
  Experiment experiment = run.experiment;
  const std::string name = models::label_of(experiment.models[model]);
  if (has_replied(run, model))
    return fail(name, "it has replied, so its results belong to this run", "Start a new run.");
  if (!corrected) {
    if (experiment.models.size() == 1)
      return fail(name, "it is the run's only model", "Correct it, or close the run.");
    record_drop(run, log, static_cast<std::uint32_t>(model));
    return {};
  }
  experiment.models[model] = std::move(*corrected);
  return resolve_experiment(experiment).transform([&](Experiment checked) {
    change_experiment(run, std::move(checked), log);
  });
}

}  // namespace demur::run
