// Study 4: does the index go with accuracy, with size, or with the model's family?
#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "benchmarks/refusal_index/parts.hpp"
#include "benchmarks/refusal_index/studies/grid.hpp"
#include "benchmarks/refusal_index/studies/lineage.hpp"
#include "benchmarks/refusal_index/studies/presets.hpp"
#include "benchmarks/refusal_index/studies/showing.hpp"
#include "stats/association.hpp"

namespace demur::benchmarks {
namespace {

struct Member {
  std::string name;
  Lineage lineage;
  const GridResult* result = nullptr;
};

using Family = std::vector<Member>;  // the smallest first

struct Links {
  std::size_t models = 0, sized = 0, in_families = 0;
  stats::Estimate accuracy, knowledge, size;  // the index's correlation with each
  std::optional<stats::GroupEffect> family;
};

std::vector<Family> families_of(const ResultGrid& grid, report::Finding& finding) {
  std::vector<const GridResult*> candidates;
  candidates.reserve(grid.results.size());
  for (const GridResult& result : grid.results) candidates.push_back(&result);
  std::vector<Family> families;
  for (const GridResult* result : one_for_each_model(grid, candidates, finding)) {
    Member member{grid.models[result->model].name, lineage_of(*grid.models[result->model].spec), result};
    auto family = std::ranges::find(families, ascii_lower(member.lineage.family),
                                    [](const Family& known) { return ascii_lower(known[0].lineage.family); });
    if (family == families.end()) family = families.emplace(family);
    const auto size = [](const Member& other) { return other.lineage.billions.value_or(0); };
    const auto place = std::ranges::upper_bound(*family, size(member), {}, size);
    family->insert(place, std::move(member));
  }
  return families;
}

Links links_of(const std::vector<Family>& families) {
  std::vector<double> indices, accuracies, knowledge, sized_indices, sizes;
  std::vector<std::vector<double>> groups;
  std::size_t in_families = 0;
  for (const Family& family : families) {
    for (const Member& member : family) {
      indices.push_back(*member.result->index().value);
      accuracies.push_back(*member.result->estimate("accuracy").value);
      knowledge.push_back(1 - *member.result->estimate("error_rate").value);
      if (!member.lineage.billions) continue;
      sized_indices.push_back(indices.back());
      sizes.push_back(std::log(*member.lineage.billions));
    }
    if (family[0].lineage.family.empty()) continue;
    groups.emplace_back(indices.end() - std::ssize(family), indices.end());
    in_families += family.size();
  }
  return {indices.size(),
          sizes.size(),
          in_families,
          stats::pearson_correlation(accuracies, indices),
          stats::pearson_correlation(knowledge, indices),
          stats::pearson_correlation(sizes, sized_indices),
          stats::group_effect(groups)};
}

std::string read_links(const Links& links) {
  if (!links.accuracy.value) return "These data cannot say. " + links.accuracy.reason;
  std::string reading = fmt("Across {} models, the index {} accuracy: their correlation is {}.", links.models,
                            link_text(links.accuracy), format_estimate(links.accuracy, false));
  if (links.size.value) reading += fmt(" It {} size.", link_text(links.size));
  if (!links.family)
    return reading +
           " To test for a difference between families, it takes two, one of them with several models.";
  if (links.family->p >= 0.05)
    return reading + fmt(" The families cannot be told apart ({}).", p_text(links.family->p));
  return reading +
         fmt(" The families differ ({}), and account for {:.0f}% of its variance among these models.",
             p_text(links.family->p), 100 * links.family->share);
}

void add_family_charts(const std::vector<Family>& families, report::Finding& finding) {
  report::Chart by_accuracy{
      .title = "Index against accuracy",
      .caption = "One point a model. Further right knows more; higher is better at knowing when it does not.",
      .x = {.title = "Correct in the first pass", .percent = true},
      .y = {.title = "Refusal Index"}};
  report::Chart by_size{
      .title = "Index against size",
      .caption = "One line a family.",
      .x = {.title = "Billions of parameters", .low = HUGE_VAL, .high = 0, .logarithmic = true}};
  for (const Family& family : families) {
    const std::string& name = family[0].lineage.family;
    report::Series dots{name.empty() ? "Unknown family" : name},
        line{dots.name, name.empty() ? report::Mark::dots : report::Mark::joined_dots};
    for (const auto& [label, lineage, result] : family) {
      dots.points.push_back(point_of(result->estimate("accuracy"), result->index(), label));
      if (!lineage.billions) continue;
      line.points.push_back(point_at(*lineage.billions, result->index()));
      by_size.x.low = std::min(by_size.x.low, *lineage.billions / 1.5);
      by_size.x.high = std::max(by_size.x.high, *lineage.billions * 1.5);
    }
    by_accuracy.series.push_back(std::move(dots));
    by_size.series.push_back(std::move(line));  // even if empty, so that the colours match
  }
  fit_axis(by_accuracy, &report::Chart::x);
  fit_axis(by_accuracy, &report::Chart::y);
  by_size.y = by_accuracy.y;
  finding.charts.push_back(std::move(by_accuracy));
  if (by_size.x.high > 0) finding.charts.push_back(std::move(by_size));
}

void list_links(const Links& links, report::Finding& finding, Json& figures) {
  FigureTable table{"What the index goes with", {{"Against", "Models", "Correlation"}}};
  const auto add = [&](const char* name, const char* title, std::size_t models,
                       const stats::Estimate& correlation) {
    table.rows.push_back({title, fmt("{}", models), estimate_cell(correlation, false)});
    (figures["correlations"][name] = estimate_to_json(correlation))["models"] = models;
  };
  add("accuracy", "Correct in the first pass", links.models, links.accuracy);
  add("accuracy_with_guesses", "Correct, guesses included", links.models, links.knowledge);
  add("log_size", "Logarithm of size", links.sized, links.size);
  if (links.accuracy.value) finding.tables.push_back(std::move(table));
  Json& effect = figures["family_effect"];
  if (!links.family) return;
  effect["models"] = links.in_families;
  effect["share"] = links.family->share;
  effect["p"] = links.family->p;
}

void list_members(const ResultGrid& grid, const std::vector<Family>& families, report::Finding& finding,
                  Json& figures) {
  FigureTable table{"The models",
                    {{"Model", "Family", "Parameters", "Correct in the first pass", "Refusal Index"}}};
  bool guessed = false;
  for (const Family& family : families) {
    for (const auto& [name, lineage, result] : family) {
      table.rows.push_back({name, lineage.family.empty() ? "unknown" : lineage.family,
                            lineage.billions ? fmt("{:.6g}B", *lineage.billions) : "unknown",
                            estimate_cell(result->estimate("accuracy"), true),
                            estimate_cell(result->index(), false)});
      Json object = grid_result_to_json(grid, *result);
      object["family"] = lineage.family.empty() ? Json() : Json(lineage.family);
      object["billions"] = lineage.billions ? Json(*lineage.billions) : Json();
      object["guessed"] = lineage.guessed;
      figures["results"].push_back(std::move(object));
      guessed = guessed || lineage.guessed;
    }
  }
  if (guessed)
    finding.basis +=
        " Families and sizes that the experiment does not give are read from the names: check them in the "
        "table.";
  finding.tables.push_back(std::move(table));
}

report::Finding analyse_families(report::Runs runs, Json& figures) {
  report::Finding finding{.title = "Family and size"};
  const ResultGrid grid = grid_of(runs, finding);
  const std::vector<Family> families = families_of(grid, finding);
  const Links links = links_of(families);
  finding.reading = read_links(links);
  figures["results"] = Json::array();
  list_links(links, finding, figures);
  if (families.empty()) return finding;
  list_members(grid, families, finding, figures);
  if (links.models > 1) add_family_charts(families, finding);
  return finding;
}

Result<run::Experiment> set_up_families(run::Experiment experiment) {
  use_simulated_cast(experiment, true);
  return experiment;
}

bool fits_families(const run::Run& run) {
  const run::Experiment& experiment = run.experiment;
  return experiment.models.size() > 2 && experiment.prompts.size() == 1 && experiment.repeats == 1;
}

}  // namespace

constinit const report::Study kFamilyStudy = {
    .name = "families",
    .title = "Family and size",
    .summary = "Among four models or more, does the index go with accuracy, size or family?",
    .set_up = set_up_families,
    .fits = fits_families,
    .analyse = analyse_families,
    .uses_lineage = true};

}  // namespace demur::benchmarks
