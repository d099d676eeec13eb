#include "ui/runs/past_run.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "data/recipes/recipe.hpp"
#include "ui/runs/run_traits.hpp"
#include "ui/runs/shown_run.hpp"

namespace demur::ui {
namespace {

std::string headline_of(const report::ModelResult& result) {
  if (result.score.n == 0) return {};
  const benchmarks::Metric& metric = leading_metrics(result).front();
  if (metric.estimate.is_range)
    return fmt("{} {}", metric.title, benchmarks::format_estimate(metric.estimate, false));
  if (!metric.estimate.value) return metric.title + " undefined";
  const std::string value = benchmarks::format_value(metric.estimate, metric.is_rate),
                    interval = benchmarks::format_interval(metric.estimate, metric.is_rate);
  if (metric.estimate.at_boundary) return fmt("{} {} (95% interval)", metric.title, interval);
  return fmt("{} {} ({})", metric.title, value, interval);
}

std::string basis_of(const report::Report& report) {
  const report::ModelResult& first = report.results.front();
  std::string basis = fmt("n = {} · {}", with_commas(first.score.n), shorten(report.grader, 60));
  if (first.corrected)
    basis += " · corrected";
  else if (!first.grading.reliable())
    basis += " · grades not reliable";
  if (first.score.excluded.total() > 0)
    basis += fmt(" · {} left out", with_commas(first.score.excluded.total()));
  if (report.results.size() > 1)
    basis += fmt(" · {}, {} (first of {})", shorten(first.model, 60), shorten(first.prompt, 40),
                 report.results.size());
  return basis;
}

// The sets of two or more runs that share a title.
std::vector<std::vector<PastRun*>> namesakes_in(std::span<PastRun> runs) {
  std::map<std::string, std::vector<PastRun*>> by_title;
  for (PastRun& past : runs) by_title[past.title].push_back(&past);
  std::vector<std::vector<PastRun*>> sets;
  for (auto& [title, set] : by_title)
    if (set.size() > 1) sets.push_back(std::move(set));
  return sets;
}

}  // namespace

std::string title_of(const run::Run& run) {
  const auto& models = run.experiment.models;
  const data::Recipe* recipe = data::find_recipe(run.dataset.name);
  const std::string who = models.size() > 1                 ? counted(std::ssize(models), "model")
                          : models::is_simulated(models[0]) ? "A simulated model"
                                                            : shorten(models::label_of(models[0]), 200);
  const std::string title = fmt("{} on {}", who, recipe ? recipe->title : shorten(run.dataset.name, 200));
  // The list shows the headline figure, which may already name the benchmark.
  const benchmarks::Benchmark& benchmark = benchmark_of(run.experiment);
  return headline_of(benchmark).title == benchmark.title || title.contains(benchmark.title)
             ? title
             : fmt("{} ({})", title, benchmark.title);
}

Json summary_of(const ShownRun& shown) {
  const run::Experiment& experiment = shown.run.experiment;
  return {{"title", title_of(shown.run)},
          {"traits", traits_of(shown.run, shown.report.grader)},
          {"simulated", std::ranges::any_of(experiment.models, models::is_simulated)},
          {"disposable", !asks_a_real_model(experiment) && !shown.contacted_server},
          {"used_key", !shown.used_slots.empty()},
          {"key_slots", shown.used_slots},
          {"complete", shown.activity == Activity::idle && shown.report.complete},
          {"done", shown.progress.done},
          {"total", shown.progress.total},
          {"headline", headline_of(shown.report.results.front())},
          {"basis", basis_of(shown.report)}};
}

PastRun past_run_of(const Json& row) {
  const Json& summary = member(row, "summary");
  const auto count = [&](std::string_view name) {
    return static_cast<std::int64_t>(std::clamp(number_of(member(summary, name)), 0.0, 1e15));
  };
  std::set<std::string> slots;
  for (const Json& slot : member(summary, "key_slots")) slots.insert(text_of(slot));
  if (slots.empty() && is_true(member(summary, "used_key"))) slots.insert(kUnknownSlots);
  std::map<std::string, std::string> traits;
  for (const char* name : trait_names()) traits[name] = text_of(member(member(summary, "traits"), name));
  return {.id = text_of(member(row, "id")),
          .updated_ms = number_of(member(row, "updated_ms")),
          .date = text_of(member(row, "date")),
          .title = text_of(member(summary, "title")),
          .traits = std::move(traits),
          .simulated = is_true(member(summary, "simulated")),
          .disposable = is_true(member(summary, "disposable")),
          .used_slots = std::move(slots),
          .complete = is_true(member(summary, "complete")),
          .done = count("done"),
          .total = count("total"),
          .headline = text_of(member(summary, "headline")),
          .basis = text_of(member(summary, "basis"))};
}

void tell_apart(std::span<PastRun> runs) {
  for (const char* name : trait_names()) {
    for (const std::vector<PastRun*>& set : namesakes_in(runs)) {
      std::set<std::string> known;
      for (PastRun* past : set) known.insert(past->traits[name]);
      known.erase("");
      if (known.size() < 2) continue;
      for (PastRun* past : set)
        if (!past->traits[name].empty()) past->title += " · " + past->traits[name];
    }
  }
  // The oldest is run 1, so that a new run changes no number.
  for (const std::vector<PastRun*>& set : namesakes_in(runs))
    for (std::size_t at = 0; at < set.size(); ++at) set[at]->title += fmt(" · run {}", set.size() - at);
}

}  // namespace demur::ui
