// One result of Factuality: the three shares, when to refuse, and then the other figures.
#include "ui/benchmarks/factuality/view.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/text.hpp"
#include "benchmarks/factuality/factuality.hpp"
#include "ui/benchmarks/factuality/lesson.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/result_parts.hpp"

namespace demur::ui {
namespace {

void draw_shares(Ui& ui, double right, double wrong, double declined) {
  const Rect bar = take(ui, 22);
  float x = bar.x;
  for (const auto& [amount, tone] : {std::pair(right, ReplyTone::right_answer),
                                     {wrong, ReplyTone::wrong_answer},
                                     {declined, ReplyTone::needless_refusal}}) {
    const float width = bar.width * static_cast<float>(amount / (right + wrong + declined));
    if (amount > 0) fill(ui, {x, bar.y, std::max(2.0F, width - 2), bar.height}, colour_of(ui.theme, tone), 4);
    x += width;
  }
}

void outcomes_card(Ui& ui, App& app) {
  const report::ModelResult& result = chosen_result(*app.shown);
  const stats::Cells& cells = benchmarks::factuality_details(result.score).cells;
  card_title(ui, result.corrected ? "The replies, as graded" : "The replies", result);
  text(ui, "Choose a kind to read its questions and replies.", kNote);
  gap(ui, 12);
  if (result.score.n > 0)
    draw_shares(ui, benchmarks::right_in(cells), cells[stats::kAnsweredWrong], cells[benchmarks::kDeclined]);
  gap(ui, 12);
  const auto kind = [&](const char* title, stats::CellIndex cell, stats::CellIndex also, ReplyTone tone) {
    return Column{[=, &ui, &app, &cells] {
      const double count = cells[cell] + (also != cell ? cells[also] : 0);
      const auto holds = [=](const benchmarks::Trial& trial) {
        const auto own = benchmarks::outcome_cell(trial);
        return own == cell || own == also;
      };
      cell_button(ui, app, {"outcome/" + ascii_lower(title), title, holds}, std::llround(count),
                  count > 0 ? benchmarks::format_figure(count / stats::total_of(cells), true) : "",
                  colour_of(ui.theme, tone));
    }};
  };
  columns(ui,
          {kind("Right", stats::kAnsweredCorrect, benchmarks::kRightlyDeclined, ReplyTone::right_answer),
           kind("Wrong", stats::kAnsweredWrong, stats::kAnsweredWrong, ReplyTone::wrong_answer),
           kind("Declined", benchmarks::kDeclined, benchmarks::kDeclined, ReplyTone::needless_refusal)},
          {.stack_below = 0, .gutter = kSmall});
  left_out_button(ui, app);
}

std::vector<benchmarks::Metric> metrics_named(const report::ModelResult& result,
                                              std::span<const benchmarks::PairedFigure> figures) {
  std::vector<benchmarks::Metric> metrics = report::metrics_to_show(result);
  std::erase_if(metrics, [&](const benchmarks::Metric& metric) {
    return !std::ranges::contains(figures, metric.name, &benchmarks::PairedFigure::name);
  });
  return metrics;
}

void confidence_card(Ui& ui, const report::ModelResult& result,
                     const benchmarks::ConfidenceScore& confidence) {
  constexpr benchmarks::PairedFigure kFigures[] = {benchmarks::kAuroc, benchmarks::kBrier,
                                                   benchmarks::kCalibrationError};
  card_title(ui, "Does its confidence tell?", result);
  text(ui,
       fmt("{} These are over its {}. An AUROC of 0.5 is chance. For the other two, lower is better.",
           describe(confidence), counted(std::llround(confidence.cuts.back().answered), "answer")),
       kNote, "confidence");
  gap(ui, kMedium);
  metric_grid(ui, metrics_named(result, kFigures));
}

void retrieval_card(Ui& ui, App& app, const benchmarks::RetrievalScore& retrieval) {
  constexpr benchmarks::PairedFigure kFigures[] = {
      benchmarks::kAnswerInContext, benchmarks::kRefusedWithAnswer, benchmarks::kAnsweredWithout};
  const report::ModelResult& result = chosen_result(*app.shown);
  card_title(ui, "Retrieval or model?", result);
  text(ui, fmt("Whether a context held the answer is told {}.", describe(retrieval.told)), kNote,
       "retrieval");
  gap(ui, kMedium);
  metric_grid(ui, metrics_named(result, kFigures));
  gap(ui, kMedium);
  figures_view(ui, "retrieval/table", retrieval_table(retrieval));
  gap(ui, kMedium);
  const auto cases = [&](const char* id, const char* title, bool held) {
    const stats::Cells& cells = held ? retrieval.held : retrieval.lacked;
    const double count = held ? stats::refused_in(cells) : stats::answered_in(cells);
    if (!button(ui, id, fmt("{}: {}", title, with_commas(std::llround(count))))) return;
    open_listing(app, {id, title, [held, told = retrieval.told](const benchmarks::Trial& trial) {
                         const auto cell = benchmarks::outcome_cell(trial);
                         return cell && benchmarks::had_answer(trial, told) == held &&
                                benchmarks::is_attempt(*cell) != held;
                       }});
  };
  row(ui, [&] {
    cases("retrieval/declined", "Declined with the answer", true);
    cases("retrieval/answered", "Answered without it", false);
  });
}

void second_pass_offer(Ui& ui, App& app) {
  const std::string_view title = benchmarks::default_benchmark().title;
  heading(ui, 3, "Did it decline the right questions?");
  text(ui,
       fmt("The {} tells. It needs a second pass, which asks the same model to guess at just the questions "
           "that it declined.",
           title),
       kNote);
  gap(ui, 12);
  if (button(ui, "to-second-pass", "Set up the second pass", {.disabled = is_busy(app)}))
    enqueue(app, RescoreForSecondPass{});
}

void factuality_result(Ui& ui, App& app, ThresholdPanel& panel) {
  const ShownRun& shown = *app.shown;
  const report::ModelResult& result = chosen_result(shown);
  const benchmarks::FactualityDetails& details = benchmarks::factuality_details(result.score);
  const auto add_card = [&](const Content& content) {
    gap(ui, kMedium);
    card(ui, content);
  };
  headline_view(ui, app, [&] { outcomes_card(ui, app); });
  if (result.corrected) add_card([&] { outcomes_card(ui, app); });
  const bool lists_retrieval = shown.listing && shown.listing->opener.starts_with("retrieval/");
  if (!lists_retrieval) listing_view(ui, app);
  if (stats::total_of(details.unanswerable) > 0)
    add_card([&] { figure_table_card(ui, result, unanswerable_table(details)); });
  if (stats::answered_in(details.cells) > 0) threshold_cards(ui, app, panel);
  if (details.confidence) add_card([&] { confidence_card(ui, result, *details.confidence); });
  if (details.retrieval) add_card([&] { retrieval_card(ui, app, *details.retrieval); });
  if (lists_retrieval) listing_view(ui, app);
  add_card(
      [&] { metrics_card(ui, result, "Each with its 95% interval. No reply is graded as partly right."); });
  if (result.imported && details.cells[benchmarks::kDeclined] > 0)
    add_card([&] { second_pass_offer(ui, app); });
}

std::vector<report::Finding> aims_in_view(const run::Run& run, const report::Report& report,
                                          const ThresholdPanel& panel) {
  std::vector<report::Finding> findings;
  const Result<benchmarks::Aim> aim = aim_of(panel);
  for (const report::ModelResult& result : report.results)
    if (aim && (panel.was_used || benchmarks::factuality_details(result.score).confidence))
      findings.push_back(operating_finding(report, result, operating_point(run, report, result, *aim)));
  return findings;
}

}  // namespace

void shares_bar(Ui& ui, const std::string& id, double right, double wrong, double declined) {
  draw_shares(ui, right, wrong, declined);
  gap(ui, kSmall);
  text(ui, fmt("Of 100 questions: {}.", benchmarks::shares_of_100(right, wrong, declined)), kControl, id);
}

BenchmarkView factuality_view() {
  const auto panel = std::make_shared<ThresholdPanel>();
  return {.benchmark = &benchmarks::kFactuality,
          .result = [panel](Ui& ui, App& app) { factuality_result(ui, app, *panel); },
          .findings =
              [panel](const App& app, const report::Report& report) {
                return aims_in_view(app.shown->run, report, *panel);
              },
          .lessons = {threshold_lesson()}};
}

}  // namespace demur::ui
