#include "ui/results/result_parts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "report/exports/export.hpp"
#include "report/exports/svg.hpp"
#include "ui/audit/sample_view.hpp"
#include "ui/gallery/gallery_view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/results/examples_view.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/takeaway_view.hpp"
#include "ui/runs/next_steps_view.hpp"

namespace demur::ui {
namespace {

// At the boundary the point estimate says little, so the interval leads.
void headline(Ui& ui, const benchmarks::Metric& metric, benchmarks::Reference reference) {
  const stats::Estimate& estimate = metric.estimate;
  const bool plain = estimate.value && !estimate.at_boundary;
  const std::string value = benchmarks::format_value(estimate, metric.is_rate),
                    interval = benchmarks::format_interval(estimate, metric.is_rate);
  const std::string lead = plain ? value : interval.empty() ? "Undefined" : interval;
  const TextStyle style = plain ? kHuge : TextStyle{34, kHuge.leading, Face::display};
  const auto figure = [&] {
    text(ui, lead, style.in(interval.empty() ? &Theme::muted : &Theme::accent), "index");
  };
  const bool stacked = metric.is_rate && ui.width < 400;  // a percentage and its interval are wider
  const auto beside = [&] {
    if (plain && !stacked) gap(ui, reference.value ? 8 : 26);
    if (estimate.value)
      text(ui, plain ? "95% interval " + interval : "95% interval; the estimate is at its limit, " + value,
           kControl, "interval");
    if (estimate.is_range) text(ui, "The range that the replies allow", kControl, "interval");
    if (reference.value)
      text(ui, fmt("▼ {} {}", reference.name, benchmarks::format_figure(*reference.value, metric.is_rate)),
           {14, 20, Face::regular, &Theme::muted}, "truth");
  };
  if (plain) {
    std::string widest = value;  // so that what is beside it stays put as the digits change
    for (char& letter : widest)
      if (letter >= '1' && letter <= '9') letter = '0';
    const float width = std::max(text_width(ui, widest, style), text_width(ui, value, style)) + 2;
    return columns(ui, {{.content = figure, .fixed = width}, {beside}},
                   {.stack_below = stacked ? ui.width + 1 : 0, .gutter = stacked ? 0 : kMedium});
  }
  figure();
  beside();
}

// Where the checks give no headline, as for one pass of logs, the next figure leads.
std::size_t lead_position(const report::ModelResult& result) {
  const auto& corrected = result.corrected;
  return corrected && !corrected->metrics.front().estimate.is_range
             ? report::leading_figure(corrected->metrics)
             : 0;
}

void corrected_card(Ui& ui, const report::ModelResult& result) {
  const benchmarks::FigureTable table = report::corrected_table(*result.corrected, result.score);
  card_title(ui, table.title, result);
  text(ui, "Only the corrected intervals count the grader’s errors. Tables and charts below are as graded.",
       kNote);
  gap(ui, kSmall);
  figures_view(ui, "corrected", table);
}

void headline_card(Ui& ui, const ShownRun& shown, const report::Takeaway& own) {
  const report::ModelResult& result = chosen_result(shown);
  const benchmarks::Score& score = result.score;
  const benchmarks::Metric& metric = lead_of(result);
  const stats::Estimate& estimate = metric.estimate;
  card_title(ui, metric.title + (result.corrected ? ", corrected" : ""), result);
  gap(ui, kTight);
  if (score.n == 0 && shown.activity != Activity::idle)
    return empty_chart(ui, "Waiting for the first replies…", 200);
  lead_figure(ui, shown);
  gap(ui, 12);
  reading_view(ui, "reading", own.reading);
  if (!estimate.reason.empty() && !score.reading.contains(estimate.reason)) {
    gap(ui, kSmall);
    notice(ui, Tone::warning, estimate.reason);
  }
  gap(ui, kSmall);
  const std::string left_out = score.excluded.total() > 0 ? describe(score.excluded) : "none";
  text(ui,
       fmt("n = {} · prompt: {} · grader: {} · left out: {} · {}",
           with_commas(result.corrected ? result.corrected->n : score.n), result.prompt, shown.report.grader,
           left_out,
           result.corrected ? "corrected by " + describe(result.corrected->checked)
                            : describe(result.grading)),
       kNote, "basis");
  if (shown.activity == Activity::idle) warnings_view(ui, "warnings", own.warnings);
}

void examples_card(Ui& ui, const ShownRun& shown, const ResultPanel& panel) {
  card_title(ui, panel.is_live ? "The latest replies" : "What it said", chosen_result(shown));
  if (!panel.is_live) text(ui, "The first clear case of each kind, in the order of asking.", kNote);
  gap(ui, 12);
  (panel.is_live ? live_examples_view : examples_view)(ui, "examples", panel.examples);
}

void trace_card(Ui& ui, App& app) {
  const ShownRun& shown = *app.shown;
  constexpr float kHeight = 210;
  const report::ModelResult& result = chosen_result(shown);
  const benchmarks::Score& score = result.score;
  const benchmarks::Reference reference = reference_of(shown, result);
  card_title(ui, "How the estimate settles", result);
  text(ui,
       fmt("{} and its 95% interval, by replies scored.{}", score.metrics.front().title,
           reference.value ? fmt(" Dashed: {}.", ascii_lower(reference.name)) : ""),
       kNote);
  gap(ui, kSmall);
  std::vector<TracePoint> points = shown.traces[shown.chosen].points;
  if (score.metrics.front().estimate.value) points.push_back({score.n, score.metrics.front().estimate});
  if (points.empty() || score.metrics.front().estimate.is_range)
    return empty_chart(ui, "The trace begins once the figure is defined.", kHeight);
  const report::Chart chart = trace_chart(points, score.metrics.front(),
                                          static_cast<double>(score.n + score.pending), reference.value);
  chart_view(ui, "trace", chart);
  chart_saving(ui, app, "trace/save", chart.title, [&] { return result_svg(chart, shown); });
}

}  // namespace

const benchmarks::Metric& lead_of(const report::ModelResult& result) {
  return leading_metrics(result)[lead_position(result)];
}

void lead_figure(Ui& ui, const ShownRun& shown) {
  const report::ModelResult& result = chosen_result(shown);
  const benchmarks::Metric& metric = lead_of(result);
  const benchmarks::Reference reference =
      result.corrected
          ? benchmarks::Reference{result.score.metrics[lead_position(result)].estimate.value, "As graded"}
          : reference_of(shown, result);
  large_figure(ui, metric, reference);
}

void large_figure(Ui& ui, const benchmarks::Metric& metric, benchmarks::Reference reference) {
  headline(ui, metric, reference);
  gap(ui, kSmall);
  draw_interval(ui, take(ui, 24), scale_of(metric), metric.estimate, reference.value);
  draw_scale(ui, take(ui, 16), scale_of(metric));
}

void card_title(Ui& ui, const std::string& title, const report::ModelResult& result) {
  card_title(ui, title, result.simulated);
}

std::string result_svg(const report::Chart& chart, const ShownRun& shown) {
  const report::ModelResult& result = chosen_result(shown);
  return report::chart_svg(
      chart, result.simulated,
      report::caption_for(report::chart_basis(result.model, result.prompt, result.score.n,
                                              fmt("{} ({})", shown.report.grader, describe(result.grading))),
                          shown.report.complete));
}

void headline_view(Ui& ui, App& app, const Content& in_place_of_trace) {
  ShownRun& shown = *app.shown;
  ResultPanel& panel = refreshed_result_panel(shown, ui.view.seconds);
  const report::ModelResult& result = chosen_result(shown);
  const auto lead = [&] {
    const float top = ui.y;
    headline_card(ui, shown, panel.own);
    // The reading changes length with each report, which must not shake the replies under it.
    if (panel.is_live) ui.y = top + (panel.tallest = std::max(panel.tallest, ui.y - top));
  };
  const auto beside = [&] {
    result.corrected    ? corrected_card(ui, result)
    : in_place_of_trace ? in_place_of_trace()
                        : trace_card(ui, app);
  };
  const bool has_room = ui.width >= kPair.stack_below;
  has_room ? cards(ui, {{lead}, {beside}}, kPair) : card(ui, lead);
  if (shown.report.results.size() == 1) next_steps_view(ui, app);
  if (panel.is_live || !panel.examples.empty()) {
    gap(ui, kMedium);
    card(ui, [&] { examples_card(ui, shown, panel); });
  }
  if (shown.activity != Activity::idle) warnings_view(ui, "warnings", panel.own.warnings);
  placing_view(ui, app);
  if (!has_room) {
    gap(ui, kMedium);
    card(ui, beside);
  }
  check_invitation(ui, app);
}

void metrics_card(Ui& ui, const report::ModelResult& result, const std::string& note) {
  card_title(ui, result.corrected ? "Companion metrics, corrected" : "Companion metrics", result);
  text(ui, note, kNote);
  gap(ui, kMedium);
  std::vector<benchmarks::Metric> metrics = leading_metrics(result);
  std::erase_if(metrics, [](const benchmarks::Metric& metric) { return metric.is_extra; });
  metric_grid(ui, std::span(metrics).subspan(1));
}

void metric_grid(Ui& ui, std::span<const benchmarks::Metric> metrics) {
  grid(ui, metrics.size(), is_narrow(ui) ? 130 : 165, [&](std::size_t i) {
    const benchmarks::Metric& metric = metrics[i];
    text(ui, metric.title, {is_narrow(ui) ? 12.0F : 13.0F, 20, Face::strong, &Theme::muted});
    text(ui, benchmarks::format_value(metric.estimate, metric.is_rate), kTitle, "metric/" + metric.name);
    text(ui,
         metric.estimate.value ? benchmarks::format_interval(metric.estimate, metric.is_rate)
                               : metric.estimate.reason,
         kNote);
  });
}

void figure_table_card(Ui& ui, const report::ModelResult& result, const benchmarks::FigureTable& table) {
  card_title(ui, table.title, result);
  gap(ui, kSmall);
  figures_view(ui, "table/" + table.title, table);
}

void cell_button(Ui& ui, App& app, Cases cases, std::int64_t count, const std::string& meaning,
                 Colour colour) {
  const bool on = is_listed(app, cases.opener);
  const bool roomy = ui.width > 200;
  const Rect rect = take(ui, roomy ? 134 : 108);
  fill(ui, rect, faded(colour, 0.12F), 10);
  outline(ui, rect, on ? colour : faded(colour, 0.3F), 10, on ? 2 : 1);
  const Rect inner = rect.inset(roomy ? 16 : 10, roomy ? 14 : 10);
  draw_label(ui, {inner.x, inner.y, inner.width, 20}, cases.title, {roomy ? 14.0F : 12.0F, 20, Face::strong});
  draw_label(ui, inner.inset(0, 20), with_commas(count),
             text_width(ui, with_commas(count), kDisplay) < inner.width ? kDisplay : kHeading);
  draw_label(ui, {inner.x, inner.bottom() - 20, inner.width, 20}, meaning,
             {roomy ? 13.0F : 12.0F, 20, Face::regular, &Theme::muted});
  if (hotspot(ui, {.kind = "button",
                   .id = cases.opener,
                   .label = fmt("{}: {}", cases.title, with_commas(count)),
                   .rect = rect,
                   .radius = 10}))
    open_listing(app, std::move(cases));
}

void left_out_button(Ui& ui, App& app) {
  const std::int64_t left_out = chosen_result(*app.shown).score.excluded.total();
  if (left_out == 0) return;
  gap(ui, 12);
  if (!button(ui, "left-out", fmt("See the {} left out", with_commas(left_out)))) return;
  const benchmarks::Benchmark* benchmark = &benchmark_of(app.shown->run.experiment);
  open_listing(
      app, {"left-out", "Left out: neither refused nor wrong", [benchmark](const benchmarks::Trial& trial) {
              return benchmarks::standing_under(*benchmark, trial) != benchmarks::Standing::graded;
            }});
}

}  // namespace demur::ui
