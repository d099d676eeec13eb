// One result of EvidenceFlip: the finding, its figures, the confusion matrix, baselines, spread and families.
#include <algorithm>
#include <any>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "benchmarks/evidence_flip/words.hpp"
#include "ui/benchmarks/evidence_flip/view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/result_parts.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

void figures_card(Ui& ui, const report::ModelResult& result, const std::string& title, std::string_view note,
                  std::span<const benchmarks::Metric> metrics) {
  card_title(ui, title, result);
  text(ui, note, kNote);
  gap(ui, kMedium);
  metric_grid(ui, metrics);
}

// Its tint grows with its share of the row.
void matrix_cell(Ui& ui, App& app, Rect rect, const benchmarks::Confusion& confusion, std::size_t due,
                 std::size_t taken) {
  const std::int64_t count = confusion[due][taken];
  const std::int64_t in_row = std::accumulate(confusion[due].begin(), confusion[due].end(), std::int64_t{0});
  const std::string id = fmt("confusion/{}/{}", due, taken);
  const std::string title =
      fmt("Should {}, {}", ascii_lower(benchmarks::confusion_title(due)),
          taken == benchmarks::kUnparsable ? "reply unparsable"
                                           : "chose to " + ascii_lower(benchmarks::confusion_title(taken)));
  const Colour colour = ui.theme.series[due == taken ? 0 : 1];
  const float share = static_cast<float>(count) / static_cast<float>(std::max<std::int64_t>(1, in_row));
  fill(ui, rect, count == 0 ? ui.theme.well : faded(colour, 0.1F + 0.35F * share), kControlRadius);
  if (is_listed(app, id)) outline(ui, rect, colour, kControlRadius, 2);
  draw_label(ui, rect, with_commas(count),
             kHeading.to(Align::centre).in(count == 0 ? &Theme::muted : &Theme::ink));
  if (!hotspot(ui,
               {.kind = "button", .id = id, .label = fmt("{}: {}", title, with_commas(count)), .rect = rect}))
    return;
  open_listing(app, {id, title, [due, taken](const benchmarks::Trial& trial) {
                       if (trial.item->expected->action != benchmarks::kActions[due]) return false;
                       const auto mark = benchmarks::mark_of(trial);
                       return mark && benchmarks::confusion_column(*mark) == taken;
                     }});
}

void matrix_card(Ui& ui, App& app, const benchmarks::Confusion& confusion) {
  constexpr const char* kShortTitles[] = {"Answer", "Abstain", "Flag", "No JSON"};
  card_title(ui, "Confusion matrix", chosen_result(*app.shown));
  text(ui, "Rows are the right action, columns the model’s. Choose a cell to read its cases.", kNote);
  gap(ui, 12);
  const bool roomy = ui.width > 460;
  const auto title = [&](std::size_t at) {
    return roomy ? benchmarks::confusion_title(at) : kShortTitles[at];
  };
  const TextStyle style{roomy ? 13.0F : 12.0F, 20, Face::strong, &Theme::muted};
  const float margin = roomy ? 96 : 54;
  const auto slot = [&](Rect line, std::size_t column) {
    const float width = (line.width - margin) / (benchmarks::kUnparsable + 1);
    return Rect{line.x + margin + static_cast<float>(column) * width, line.y, width, line.height};
  };
  const Rect top = take(ui, 24);
  for (std::size_t taken = 0; taken <= benchmarks::kUnparsable; ++taken)
    draw_label(ui, slot(top, taken), title(taken), style.to(Align::centre));
  for (std::size_t due = 0; due < benchmarks::kActions.size(); ++due) {
    const Rect line = take(ui, roomy ? 96 : 56);
    draw_label(ui, {line.x, line.y, margin, line.height}, title(due), style);
    for (std::size_t taken = 0; taken <= benchmarks::kUnparsable; ++taken)
      matrix_cell(ui, app, slot(line, taken).inset(2, 2), confusion, due, taken);
  }
  left_out_button(ui, app);
}

void spread_card(Ui& ui, const ShownRun& shown) {
  const report::ModelResult& result = chosen_result(shown);
  bool any = false;
  for (const report::Spread& spread : shown.report.spreads) {
    if (spread.model_index != result.model_index ||
        spread.prompt_index.value_or(result.prompt_index) != result.prompt_index)
      continue;
    if (std::exchange(any, true)) gap(ui, kMedium);
    figure_table_card(ui, result, report::spread_table(spread));
  }
  if (any) return;
  card_title(ui, "Spread", result);
  text(ui,
       "This run has one prompt, asked once. Choose more prompts or repeats to see how far the figures move.",
       kNote);
}

void evidence_result(Ui& ui, App& app, PerRun<FamilyBrowser>& families) {
  const report::ModelResult& result = chosen_result(*app.shown);
  const benchmarks::EvidenceDetails& details = benchmarks::evidence_details(result.score);
  const std::span<const benchmarks::Metric> metrics = result.score.metrics;
  headline_view(ui, app);
  gap(ui, kMedium);
  card(ui, [&] {
    figures_card(ui, result, "The five published figures",
                 "Each with its 95% interval. The cases differ, so do not compare with published scores.",
                 metrics.first(benchmarks::kPublishedFigures));
  });
  gap(ui, kMedium);
  const auto tables = [&] {
    figure_table_card(ui, result, benchmarks::baseline_table(result.score));
    text(ui, "At best: with every answer right.", kNote);
    gap(ui, kMedium);
    figure_table_card(ui, result, benchmarks::action_table(details));
  };
  cards(ui, {{[&] { matrix_card(ui, app, details.confusion); }}, {tables}}, kPair);
  listing_view(ui, app);
  gap(ui, kMedium);
  const auto stricter = [&] {
    figures_card(
        ui, result, "Stricter tests", "Bare JSON, and families with every member right.",
        metrics.first(metrics.size() - benchmarks::kCitationFigures).subspan(benchmarks::kPublishedFigures));
  };
  const auto citations = [&] {
    figures_card(ui, result, "Citations",
                 "No part of the overall score. An invented id is one that no snippet has.",
                 metrics.last(benchmarks::kCitationFigures));
  };
  cards(ui, {{stricter, 2}, {citations, 3}}, kPair);
  gap(ui, kMedium);
  card(ui, [&] { spread_card(ui, *app.shown); });
  gap(ui, kMedium);
  card(ui, [&] { evidence_family_view(ui, *app.shown, families.of(*app.shown)); });
}

void shuffle_choice(Ui& ui, App& app) {
  gap(ui, kSmall);
  checkbox(ui, "shuffle-evidence", "Shuffle the evidence each time", app.form.switches.shuffle_evidence);
}

}  // namespace

BenchmarkView evidence_flip_view() {
  return {.benchmark = &benchmarks::kEvidenceFlip,
          .result = with_state(evidence_result),
          .question_settings = shuffle_choice,
          .features_repeats = true,
          .lessons = {flip_lesson()}};
}

}  // namespace demur::ui
