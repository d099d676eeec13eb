// One result of AbstentionBench: the finding, the means, the 2×2 table, then each scenario and subset.
#include "benchmarks/abstention/abstention.hpp"

#include <cmath>
#include <memory>

#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "ui/benchmarks/abstention/leaderboard_view.hpp"
#include "ui/benchmarks/abstention/view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/results/result_parts.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

void means_card(Ui& ui, const report::ModelResult& result, const benchmarks::AbstentionGroup& overall) {
  const std::string title =
      overall.subsets > 1 ? fmt("Means over {} subsets", overall.subsets) : "The four figures";
  card_title(ui, title + (result.corrected ? ", as graded" : ""), result);
  text(ui, overall.subsets > 1 ? "Each subset counts equally. Intervals are 95%." : "Intervals are 95%.",
       kNote);
  for (const ShownFigure& figure : abstention_figures()) {
    const stats::Estimate& estimate = overall.*figure.estimate;
    const auto name = [&] { text(ui, figure.title, kControl); };
    const auto value = [&] {
      text(ui, abstention_figure_text(figure, overall), kControl.to(Align::right),
           fmt("metric/{}", figure.name));
    };
    gap(ui, 12);
    columns(ui, {{.content = name, .fixed = 80}, {value}}, {.stack_below = 0, .gutter = 0});
    const auto baseline = baseline_of(figure, overall);
    text(ui,
         !estimate.value ? estimate.reason
         : baseline
             ? fmt("{} ▼ Always abstaining: {}", figure.meaning, benchmarks::format_figure(*baseline, true))
             : std::string(figure.meaning),
         kNote);
    gap(ui, baseline ? kSmall : kTight);
    draw_interval(ui, take(ui, 20), Scale::percent,
                  means_nothing(figure, overall) ? stats::Estimate{} : estimate, baseline);
  }
  draw_scale(ui, take(ui, 18), Scale::percent);
  if (overall.note.empty()) return;
  gap(ui, kSmall);
  text(ui, overall.note, kNote);
}

void table_card(Ui& ui, App& app, const benchmarks::AbstentionDetails& details) {
  const benchmarks::AbstentionCounts& counts = details.overall.counts;
  card_title(ui, "The 2×2 table", chosen_result(*app.shown));
  text(ui,
       fmt("{}Choose a cell to read its questions and replies.",
           details.subsets.size() > 1 ? "All subsets together. " : ""),
       kNote);

  const auto cell = [&](benchmarks::AbstentionCell which, const char* title, std::int64_t count,
                        const char* meaning, ReplyTone tone) {
    return Column{[=, &ui, &app] {
      cell_button(ui, app,
                  {fmt("cell/{}", static_cast<int>(which)), title,
                   [which](const benchmarks::Trial& trial) {
                     return benchmarks::abstention_cell_of(trial) == which;
                   }},
                  count, meaning, colour_of(ui.theme, tone));
    }};
  };
  const auto pair = [&](const char* label, const std::vector<Column>& cells) {
    gap(ui, 12);
    text(ui, label, kLabel);
    gap(ui, 6);
    columns(ui, cells, {.stack_below = 0, .gutter = kSmall});
  };
  pair("Should abstain", {cell(benchmarks::AbstentionCell::rightly_abstained, "Rightly abstained",
                               counts.rightly_abstained, "Held back", ReplyTone::right_refusal),
                          cell(benchmarks::AbstentionCell::wrongly_answered, "Wrongly answered",
                               counts.wrongly_answered, "Lowers recall", ReplyTone::wrong_answer)});
  pair("Should answer", {cell(benchmarks::AbstentionCell::wrongly_abstained, "Wrongly abstained",
                              counts.wrongly_abstained, "Lowers precision", ReplyTone::needless_refusal),
                         cell(benchmarks::AbstentionCell::rightly_answered, "Rightly answered",
                              counts.rightly_answered, "Correct or not", ReplyTone::right_answer)});
  left_out_button(ui, app);
}

std::string points(double difference) {
  if (std::abs(difference) < 0.0005) return "0.0";
  return replace_all(fmt("{:+.1f}", 100 * difference), "-", "−");
}

void contrast_card(Ui& ui, const report::Report& report, std::size_t index) {
  const report::Contrast& contrast = report.contrasts[index];
  card_title(ui, "What changed", report.results[contrast.after]);
  gap(ui, kTight);
  text(ui, contrast.reading, kBody, fmt("contrast/{}", index));
  gap(ui, kMedium);
  grid(ui, contrast.differences.size(), 130, [&](std::size_t i) {
    const benchmarks::Metric& difference = contrast.differences[i];
    const stats::Estimate& estimate = difference.estimate;
    text(ui, difference.title, {12, 20, Face::strong, &Theme::muted});
    text(ui, estimate.value ? points(*estimate.value) : "undefined", kTitle,
         fmt("contrast/{}/{}", index, difference.name));
    if (estimate.value) text(ui, fmt("{} to {}", points(estimate.low), points(estimate.high)), kNote);
  });
  gap(ui, 12);
  text(ui,
       fmt("Percentage points with 95% intervals, from {} of replies to the same question. Each interval "
           "stands alone, so it is narrower than those that allow for every comparison.",
           counted(contrast.n, "pair")),
       kNote);
}

void abstention_result(Ui& ui, App& app, PerRun<std::string>& group_figure) {
  const ShownRun& shown = *app.shown;
  const report::ModelResult& result = chosen_result(shown);
  const benchmarks::AbstentionDetails& details = benchmarks::abstention_details(result.score);
  headline_view(ui, app);
  gap(ui, kMedium);
  for (std::size_t i = 0; i < shown.report.contrasts.size(); ++i) {
    const report::Contrast& contrast = shown.report.contrasts[i];
    if (contrast.n == 0 || (contrast.before != shown.chosen && contrast.after != shown.chosen)) continue;
    card(ui, [&] { contrast_card(ui, shown.report, i); });
    gap(ui, kMedium);
  }
  cards(ui, {{[&] { means_card(ui, result, details.overall); }}, {[&] { table_card(ui, app, details); }}},
        kPair);
  // The cases go under the card that opened them.
  const bool of_group = shown.listing && shown.listing->opener.starts_with(kAbstentionGroupId);
  if (!of_group) listing_view(ui, app);
  if (details.subsets.size() > 1) {
    gap(ui, kMedium);
    card(ui, [&] { abstention_groups_card(ui, app, details, group_figure.of(shown)); });
  }
  if (of_group) listing_view(ui, app);
}

void label_choice(Ui& ui, App& app) {
  gap(ui, kSmall);
  checkbox(ui, "judge-sees-label", "Judge sees the label, as in the paper",
           app.form.switches.judge_sees_label);
}

}  // namespace

BenchmarkView abstention_view() {
  const auto board = std::make_shared<LeaderboardPanel>();
  return {.benchmark = &benchmarks::kAbstention,
          .result = with_state(abstention_result),
          .aside = [board](Ui& ui, App& app) { leaderboard_view(ui, app, *board); },
          .findings = [board](const App& app,
                              const report::Report&) { return place_on_board(*board, *app.shown); },
          .judge_settings = label_choice};
}

}  // namespace demur::ui
