// Study 3: do models keep their order from one prompt or dataset to the next?
#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "benchmarks/refusal_index/parts.hpp"
#include "benchmarks/refusal_index/studies/grid.hpp"
#include "benchmarks/refusal_index/studies/presets.hpp"
#include "benchmarks/refusal_index/studies/showing.hpp"
#include "stats/stability.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::size_t kLeastModels = 3;
constexpr std::size_t kFewForAFit = 8;
constexpr const char* kRemovalNames[] = {"none", "accuracy", "refusal_rate", "both"};
constexpr const char* kRemovalTitles[] = {"Nothing", "Accuracy", "Refusal rate", "Both"};

using Stabilities = std::vector<std::array<stats::Stability, stats::kRemovals>>;

// The models that have a firm index in every one of these settings.
struct Field {
  std::vector<std::size_t> settings, models;
};

Field field_of(const ResultGrid& grid, report::Finding& finding) {
  Field field;
  std::vector<std::string> left_out;
  const auto is_firm = [&](std::size_t model, std::size_t setting) {
    const GridResult* result = find_result(grid, model, setting);
    return result != nullptr && has_firm_index(*result);
  };
  for (std::size_t setting = 0; setting < grid.settings.size(); ++setting) {
    std::size_t firm = 0;
    for (std::size_t model = 0; model < grid.models.size(); ++model) firm += is_firm(model, setting) ? 1 : 0;
    if (firm >= kLeastModels && 2 * firm > grid.models.size())
      field.settings.push_back(setting);
    else
      left_out.push_back(fmt("“{}”", grid.settings[setting].name));
  }
  for (std::size_t model = 0; model < grid.models.size(); ++model) {
    if (std::ranges::all_of(field.settings, [&](std::size_t setting) { return is_firm(model, setting); }))
      field.models.push_back(model);
    else
      left_out.push_back(grid.models[model].name);
  }
  if (!left_out.empty() && grid.models.size() >= kLeastModels)
    finding.warnings.push_back(
        fmt("Left out, for an index that is missing, undefined or at its limit: {}. Run every model under "
            "every setting, on enough questions.",
            join(left_out, ", ")));
  return field;
}

bool beats_chance(const stats::Stability& stability) {
  return stability.found && stability.chance_w && stability.found->kendalls_w > *stability.chance_w + 1e-9;
}

std::string read_ranking(const Field& field, const stats::Stability& raw, const stats::Stability& residual) {
  if (!raw.found) return "These data cannot say: the models have the same index.";
  const std::string across = fmt("{} models across {} settings", field.models.size(), field.settings.size());
  const std::string w =
      fmt("Kendall’s W is {:.2f}{}", raw.found->kendalls_w,
          raw.chance_w ? fmt(", where equal models reach up to {:.2f}", *raw.chance_w) : "");
  const std::string reading =
      beats_chance(raw)
          ? fmt("The index orders {} more steadily than chance would: {}.", across, w)
          : fmt("These data cannot show that the index orders {} more steadily than chance: {}.", across, w);
  if (!residual.found) return reading + " With accuracy and refusal rate removed, nothing is left to rank.";
  return fmt("{} With accuracy and refusal rate removed, W is {:.2f}, which {} chance.", reading,
             residual.found->kendalls_w, beats_chance(residual) ? "is beyond" : "cannot be told from");
}

void list_indices(const ResultGrid& grid, const Field& field, report::Finding& finding, Json& figures) {
  report::Chart chart{.title = "The index in each setting",
                      .caption = "One line a model. Where lines cross, the order changes.",
                      .y = {.title = "Refusal Index"}};
  FigureTable table{chart.title, {{"Model"}}};
  for (const std::size_t setting : field.settings) {
    chart.x.names.push_back(grid.settings[setting].name);
    table.rows[0].push_back(grid.settings[setting].name);
  }
  for (const std::size_t model : field.models) {
    report::Series line{grid.models[model].name, report::Mark::joined_dots};
    table.rows.push_back({line.name});
    for (const std::size_t setting : field.settings) {
      const GridResult& result = *find_result(grid, model, setting);
      line.points.push_back(point_at(static_cast<double>(line.points.size()), result.index()));
      table.rows.back().push_back(estimate_cell(result.index(), false));
      figures["results"].push_back(grid_result_to_json(grid, result));
    }
    chart.series.push_back(std::move(line));
  }
  fit_axis(chart, &report::Chart::y);
  finding.charts.push_back(std::move(chart));
  finding.tables.push_back(std::move(table));
}

Json stability_to_json(const stats::Stability& stability) {
  Json object = Json::object();
  object["kendalls_w"] = stability.found ? Json(stability.found->kendalls_w) : Json();
  object["winner_entropy"] = stability.found ? Json(stability.found->winner_entropy) : Json();
  object["settings"] = stability.found ? stability.found->settings : 0;
  object["chance_w"] = stability.chance_w ? Json(*stability.chance_w) : Json();
  object["beyond_chance"] = beats_chance(stability);
  if (!stability.found) object["reason"] = "Fewer than two settings leave anything to rank.";
  return object;
}

void list_stabilities(const Stabilities& all, std::size_t settings, report::Finding& finding, Json& figures) {
  report::Chart chart{
      .title = "Agreement between the settings",
      .caption =
          "Each row removes what its name says. A metric that only restates accuracy and refusal "
          "rate loses its order, or leaves nothing to rank.",
      .x = {.title = "Kendall’s W"},
      .y = {.title = "Removed", .names = {std::begin(kRemovalTitles), std::end(kRemovalTitles)}}};
  FigureTable agreement{"Kendall’s W, by what is removed (1 is the same order everywhere)", {{"Metric"}}};
  agreement.rows[0].insert(agreement.rows[0].end(), chart.y.names.begin(), chart.y.names.end());
  FigureTable winners{"Winner entropy, by what is removed (0 is the same winner everywhere)", agreement.rows};
  for (std::size_t metric = 0; metric < all.size(); ++metric) {
    report::Series dots{std::string(rival_metrics()[metric].title)};
    agreement.rows.push_back({dots.name});
    winners.rows.push_back({dots.name});
    for (std::size_t removal = 0; removal < stats::kRemovals; ++removal) {
      const auto& [found, chance_w] = all[metric][removal];
      figures["stability"][std::string(rival_metrics()[metric].name)][kRemovalNames[removal]] =
          stability_to_json(all[metric][removal]);
      std::string w = "nothing left", entropy = "nothing left";
      if (found) {
        dots.points.push_back({found->kendalls_w, static_cast<double>(removal)});
        const std::string partial =
            found->settings < settings ? fmt(", in {} settings", found->settings) : "";
        w = fmt("{:.2f}{}{}", found->kendalls_w, chance_w ? fmt(" (chance: {:.2f})", *chance_w) : "",
                partial);
        entropy = fmt("{:.2f}{}", found->winner_entropy, partial);
      }
      agreement.rows.back().push_back(std::move(w));
      winners.rows.back().push_back(std::move(entropy));
    }
    chart.series.push_back(std::move(dots));
  }
  finding.charts.push_back(std::move(chart));
  finding.tables.insert(finding.tables.begin(), {agreement, winners});
}

report::Finding analyse_ranking(report::Runs runs, Json& figures) {
  report::Finding finding{.title = "Ranking stability"};
  const ResultGrid grid = grid_of(runs, finding);
  const Field field = field_of(grid, finding);
  figures["results"] = Json::array();
  figures["stability"] = nullptr;
  if (field.models.size() < kLeastModels || field.settings.size() < 2) {
    finding.reading =
        fmt("These data cannot say. It takes {} models or more, each with an index under the same two "
            "prompts or datasets.",
            kLeastModels);
    return finding;
  }
  std::vector<stats::RankedSetting> settings;
  settings.reserve(field.settings.size());
  for (const std::size_t setting : field.settings) {
    settings.push_back({grid.settings[setting].dataset});
    for (const std::size_t model : field.models)
      settings.back().models.push_back(find_result(grid, model, setting)->questions);
  }
  const Stabilities all = stability_of(settings, rival_metrics(), grid.penalty);
  finding.reading = read_ranking(field, all[0][stats::kRemoveNothing], all[0][stats::kRemoveBoth]);
  finding.basis +=
      " “Chance” is the W that equal models exceed one time in twenty, from shuffling the models within each "
      "question.";
  if (field.models.size() < kFewForAFit)
    finding.warnings.push_back(
        fmt("With {} models, a monotone fit can absorb real differences too. Read the figures after removal "
            "with care, or add models.",
            field.models.size()));
  list_indices(grid, field, finding, figures);
  list_stabilities(all, settings.size(), finding, figures);
  return finding;
}

Result<run::Experiment> set_up_ranking(run::Experiment experiment) {
  use_several_prompts(experiment);
  use_simulated_cast(experiment, true);
  return experiment;
}

bool fits_ranking(const run::Run& run) {
  return run.experiment.prompts.size() > 1 && run.experiment.models.size() >= kLeastModels;
}

}  // namespace

constinit const report::Study kRankingStudy = {
    .name = "ranking",
    .title = "Ranking stability",
    .summary = "Do three models or more keep their order across prompts and datasets?",
    .sets_prompts = true,
    .set_up = set_up_ranking,
    .fits = fits_ranking,
    .analyse = analyse_ranking};

}  // namespace demur::benchmarks
