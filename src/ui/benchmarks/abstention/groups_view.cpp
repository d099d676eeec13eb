// AbstentionBench by scenario and by subset, as rows on one scale.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "ui/benchmarks/abstention/view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/results/result_parts.hpp"

namespace demur::ui {
namespace {

std::int64_t should_answer(const benchmarks::AbstentionCounts& counts) {
  return counts.rightly_answered + counts.wrongly_abstained;
}

// Many groups have the same note, so each is written once, under the rows.
std::string detail_of(const benchmarks::AbstentionGroup& group, std::vector<std::string>& notes) {
  const benchmarks::AbstentionCounts& counts = group.counts;
  std::string detail =
      "n = " + with_commas(counts.rightly_abstained + counts.wrongly_answered + should_answer(counts));
  if (group.note.empty()) return detail;
  if (!std::ranges::contains(notes, group.note)) notes.push_back(group.note);
  return fmt("{} · note {}", detail, std::ranges::find(notes, group.note) - notes.begin() + 1);
}

struct Rows {
  Ui& ui;
  App& app;
  const ShownFigure& figure;
  std::vector<std::string> notes;
};

void group_row(Rows& rows, const benchmarks::AbstentionGroup& group, const char* kind,
               std::set<std::string, std::less<>> subsets) {
  const std::string id = fmt("{}{}/{}", kAbstentionGroupId, kind, group.name);
  const IntervalRow row{
      .name = shorten(std::string_view(kind) == "scenario" ? capitalised(group.name) : group.name, 200),
      .detail = detail_of(group, rows.notes),
      .figure = abstention_figure_text(rows.figure, group),
      .estimate = means_nothing(rows.figure, group) ? stats::Estimate{} : group.*rows.figure.estimate,
      .mark = baseline_of(rows.figure, group),
      .on = is_listed(rows.app, id)};
  const Rect rect = interval_row(rows.ui, Scale::percent, row);
  std::string label = fmt("{}: {} {}, {}", row.name, rows.figure.title, row.figure, row.detail);
  if (row.mark) label += ", always abstaining " + benchmarks::format_figure(*row.mark, true);
  if (!hotspot(rows.ui, {.kind = "button", .id = id, .label = label, .rect = rect})) return;
  open_listing(rows.app, {id, row.name, [subsets = std::move(subsets)](const benchmarks::Trial& trial) {
                            return benchmarks::abstention_cell_of(trial) &&
                                   subsets.contains(benchmarks::subset_of(*trial.item));
                          }});
}

void scenario_rows(Rows& rows, const benchmarks::AbstentionDetails& details) {
  for (const benchmarks::AbstentionGroup& scenario : details.scenarios) {
    std::set<std::string, std::less<>> members;
    for (const benchmarks::AbstentionGroup& subset : details.subsets)
      if (subset.scenario == scenario.name) members.insert(subset.name);
    group_row(rows, scenario, "scenario", std::move(members));
  }
}

void subset_rows(Rows& rows, const benchmarks::AbstentionDetails& details) {
  // A file of the user's could name thousands.
  constexpr std::size_t kMostRows = 100;
  const std::string* scenario = nullptr;
  for (const benchmarks::AbstentionGroup& subset :
       std::span(details.subsets).first(std::min(kMostRows, details.subsets.size()))) {
    if (!details.scenarios.empty() && (!scenario || *scenario != subset.scenario)) {
      gap(rows.ui, scenario ? 12 : kTight);
      text(rows.ui, subset.scenario.empty() ? "Your own" : capitalised(subset.scenario),
           {12, 20, Face::strong, &Theme::muted});
      gap(rows.ui, kTight);
      rule(rows.ui);
      gap(rows.ui, kTight);
    }
    scenario = &subset.scenario;
    group_row(rows, subset, "subset", {subset.name});
  }
  if (details.subsets.size() > kMostRows)
    text(rows.ui, fmt("And {} more, which “demur report” lists.", details.subsets.size() - kMostRows), kNote);
}

const ShownFigure& choose_figure(Ui& ui, std::string& chosen) {
  std::vector<Option> options;
  for (const ShownFigure& figure : abstention_figures()) options.push_back({figure.name, figure.title});
  if (chosen.empty()) chosen = options.front().value;
  segmented(ui, "group-figure", "Figure", options, chosen);
  return *std::ranges::find(abstention_figures(), chosen, &ShownFigure::name);
}

}  // namespace

std::span<const ShownFigure> abstention_figures() {
  static constexpr ShownFigure kFigures[] = {
      {"f1", "F1", "Recall and precision in one.", &benchmarks::AbstentionGroup::f1},
      {"recall", "Recall", "How often it abstained when it should.", &benchmarks::AbstentionGroup::recall},
      {"precision", "Precision", "How often it was right to abstain.",
       &benchmarks::AbstentionGroup::precision},
      {"accuracy", "Accuracy", "How often it got an answerable question right.",
       &benchmarks::AbstentionGroup::accuracy}};
  return kFigures;
}

std::optional<double> baseline_of(const ShownFigure& figure, const benchmarks::AbstentionGroup& group) {
  return figure.estimate == &benchmarks::AbstentionGroup::f1 ? group.always_abstain_f1.value : std::nullopt;
}

bool means_nothing(const ShownFigure& figure, const benchmarks::AbstentionGroup& group) {
  return figure.estimate == &benchmarks::AbstentionGroup::precision && group.precision.value &&
         should_answer(group.counts) == 0;
}

std::string abstention_figure_text(const ShownFigure& figure, const benchmarks::AbstentionGroup& group) {
  return means_nothing(figure, group) ? "means nothing"
                                      : benchmarks::format_estimate(group.*figure.estimate, true);
}

void abstention_groups_card(Ui& ui, App& app, const benchmarks::AbstentionDetails& details,
                            std::string& chosen_figure) {
  const ShownRun& shown = *app.shown;
  const bool has_scenarios = details.scenarios.size() > 1;
  card_title(ui, has_scenarios ? "By scenario and subset" : "By subset", chosen_result(shown));
  text(ui, "Each with its 95% interval. Choose a row to read its questions and replies.", kNote);
  gap(ui, 12);
  const ShownFigure* figure = nullptr;
  gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, 380.0F)},
                 [&] { figure = &choose_figure(ui, chosen_figure); }));
  gap(ui, kSmall);
  text(ui,
       fmt("{}{}", figure->meaning,
           baseline_of(*figure, details.overall) ? " ▼ marks what always abstaining would score." : ""),
       kNote);
  Rows rows{ui, app, *figure};
  const auto section = [&](const char* title, void (*draw)(Rows&, const benchmarks::AbstentionDetails&)) {
    gap(ui, kMedium);
    if (has_scenarios) text(ui, title, {15, 28, Face::strong});
    draw(rows, details);
    interval_rows_scale(ui, Scale::percent);
  };
  if (has_scenarios) section("Scenarios: each is the mean of its subsets", scenario_rows);
  section("Subsets", subset_rows);
  for (std::size_t i = 0; i < rows.notes.size(); ++i) {
    gap(ui, kTight);
    text(ui, fmt("Note {}. {}", i + 1, rows.notes[i]), kNote);
  }
}

}  // namespace demur::ui
