#include "ui/results/takeaway_view.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "report/exports/svg.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/results/finding_view.hpp"

namespace demur::ui {
namespace {

constexpr TextStyle kRowName{13, 18, Face::regular},
    kRowFigure{13, 18, Face::strong, &Theme::ink, Align::right};
constexpr float kRowHeight = 34;

// Where the parts of a row go, from its top left corner.
struct RowLayout {
  Rect name, bar, figure, interval;
};

Rect moved(Rect part, Rect line) { return {line.x + part.x, line.y + part.y, part.width, part.height}; }

std::string row_tag(const report::Takeaway& takeaway, const report::RankedResult& row) {
  const bool is_marked =
      row.simulated && !std::ranges::all_of(takeaway.rows, &report::RankedResult::simulated);
  return fmt("{}{}", is_marked ? " · simulated" : "", row.corrected ? " · corrected" : "");
}

// On a phone the bar goes under the name, and alone shows the interval.
RowLayout lay_out_rows(const Ui& ui, const report::Takeaway& takeaway) {
  float name = 0, figure = 0, tag = 0;
  for (const report::RankedResult& row : takeaway.rows) {
    name = std::max(name, widest_width(ui, row.name, kRowName));
    tag = std::max(tag, text_width(ui, row_tag(takeaway, row), kRowName));
    const benchmarks::FigureCell cell = benchmarks::estimate_cell(row.estimate, takeaway.metric.is_rate);
    figure = std::max(figure, text_width(ui, cell.text, kRowFigure));
  }
  if (ui.width < 620) {
    return {.name = {0, 1, ui.width - figure - kSmall, 18},
            .bar = {0, 18, ui.width, 14},
            .figure = {ui.width - figure, 1, figure, 18}};
  }
  name = std::min(name + tag, 0.34F * ui.width) + 1;
  figure = std::max(figure, 64.0F);
  const float interval = takeaway.metric.is_rate ? 124 : 100;
  const float end = ui.width - figure - interval;
  return {.name = {0, 0, name, kRowHeight},
          .bar = {name + kLarge, 0, end - name - kLarge - kSmall, kRowHeight},
          .figure = {end, 0, figure, kRowHeight},
          .interval = {end + figure + 10, 0, interval - 10, kRowHeight}};
}

void ranking_caption(Ui& ui, const report::Takeaway& takeaway) {
  const auto words = [&] {
    text(ui,
         fmt("{}{}, with 95% intervals", takeaway.metric.title,
             takeaway.lower_is_better ? " (lower is better)" : ""),
         {12, 24, Face::strong, &Theme::muted});
  };
  if (!takeaway.simulated) return words();
  columns(ui, {{words}, {.content = [&] { badge(ui, "Simulated", &Theme::warning); }, .fixed = 80}},
          {.stack_below = 0, .gutter = kSmall});
}

Markup warning_markup(const report::MergedWarning& warning) {
  const char* style = warning.is_grave ? "warning grave" : "warning";
  if (warning.each.empty()) return {"p", style, warning.line};
  Markup list{"ul", "points"};
  for (const std::string& line : warning.each) list.children.push_back({"li", "", line});
  return {"details", style, "", {{"summary", "", warning.line}, std::move(list)}};
}

void differences_fold(Ui& ui, App& app, const std::string& id, const report::Takeaway& takeaway, bool& open) {
  if (!disclosure(ui, id + "/differences", "The paired differences", open)) return;
  const report::Chart& chart = *takeaway.differences;
  text(ui, fmt("{} {}", chart.caption, chart.basis), kNote);
  gap(ui, 12);
  chart_view(ui, id + "/chart/1", chart);
  chart_saving(ui, app, id + "/save/1", chart.title,
               [&] { return report::chart_svg(chart, takeaway.simulated, chart.basis); });
}

}  // namespace

std::optional<std::size_t> ranking_view(Ui& ui, const std::string& id, const report::Takeaway& takeaway,
                                        RankingOptions options) {
  ranking_caption(ui, takeaway);
  gap(ui, kTight);
  std::vector<report::RankedResult> rows = takeaway.rows;
  if (options.in_run_order) std::ranges::sort(rows, {}, &report::RankedResult::position);
  const RowLayout layout = lay_out_rows(ui, takeaway);
  const Scale scale = scale_of(takeaway.metric);
  std::vector<std::string> names;
  names.reserve(rows.size());
  float tag_width = 0;
  for (const report::RankedResult& row : rows) {
    names.push_back(row.name);
    tag_width = std::max(tag_width, text_width(ui, row_tag(takeaway, row), kRowName));
  }
  names = names_within(ui, names, kRowName, layout.name.width - tag_width);

  std::optional<std::size_t> picked;
  const Rect area{ui.x, ui.y, ui.width, kRowHeight * static_cast<float>(rows.size())};
  const auto draw_rows = [&] {
    for (std::size_t at = 0; at < rows.size(); ++at) {
      const report::RankedResult& row = rows[at];
      const benchmarks::FigureCell cell = benchmarks::estimate_cell(row.estimate, takeaway.metric.is_rate);
      const bool on = row.position == options.chosen;
      const Rect line = take(ui, kRowHeight);
      if (on) fill(ui, line.inset(-kSmall, 0), faded(ui.theme.accent, 0.1F), kControlRadius);
      draw_label(ui, moved(layout.name, line), names[at] + row_tag(takeaway, row),
                 kRowName.in(on ? &Theme::accent : &Theme::ink));
      draw_interval(ui, moved(layout.bar, line), scale, row.estimate, std::nullopt,
                    layout.interval.width > 0 ? 14 : 10);
      draw_label(ui, moved(layout.figure, line), cell.text,
                 kRowFigure.in(row.estimate.value ? &Theme::ink : &Theme::muted));
      if (layout.interval.width > 0) draw_label(ui, moved(layout.interval, line), cell.interval, kNote);
      if (options.chosen &&
          hotspot(ui, {.kind = "radio",
                       .id = fmt("result/{}", row.position),
                       .label = fmt("{}{}{}: {}", row.name, row.simulated ? " (simulated)" : "",
                                    row.corrected ? ", corrected" : "", benchmarks::format_cell(cell)),
                       .rect = line.inset(-kSmall, 0),
                       .on = on}))
        picked = row.position;
    }
  };
  if (options.chosen) {
    group(ui, "result", "Result in view", draw_rows);
  } else {
    describe_chart(ui, id, area, takeaway.chart);
    draw_rows();
  }
  const Rect ticks = take(ui, 22);
  draw_scale(ui, {ticks.x + layout.bar.x, ticks.y, layout.bar.width, ticks.height}, scale);
  return picked;
}

std::optional<std::size_t> takeaway_view(Ui& ui, App& app, const std::string& id,
                                         const report::Takeaway& takeaway, bool& differences_open,
                                         std::optional<std::size_t> chosen) {
  const report::ReadingParts& reading = takeaway.reading;
  text(ui, reading.caution, kLabel.in(&Theme::warning), id + "/caution");
  if (!reading.caution.empty()) gap(ui, kTight);
  text(ui, reading.sentence,
       is_narrow(ui) ? TextStyle{16, 22, Face::strong} : TextStyle{21, 30, Face::strong}, id);
  gap(ui, is_narrow(ui) ? kSmall : 12);
  const auto picked = ranking_view(ui, id + "/chart/0", takeaway, {chosen});
  gap(ui, kSmall);
  text(ui, reading.grounds, {14, 21}, id + "/grounds");
  gap(ui, kTight);
  text(ui, takeaway.basis + (chosen ? " Choose a row to see it in full." : ""), kNote, id + "/basis");
  warnings_view(ui, id + "/warnings", takeaway.warnings);
  const float saving = within(ui, {ui.x + ui.width - 72, ui.y + kTight, 72}, [&] {
    chart_saving(ui, app, id + "/save/0", takeaway.chart.title,
                 [&] { return report::chart_svg(takeaway.chart, takeaway.simulated, takeaway.chart.basis); });
  });
  takeaway.differences ? differences_fold(ui, app, id, takeaway, differences_open) : gap(ui, saving);
  return picked;
}

void reading_view(Ui& ui, const std::string& id, const report::ReadingParts& reading) {
  if (!reading.caution.empty()) {
    text(ui, reading.caution, kLabel.in(&Theme::warning), id + "/caution");
    gap(ui, kSmall);
  }
  text(ui, reading.sentence, {is_narrow(ui) ? 16.0F : 18.0F, is_narrow(ui) ? 22.0F : 26.0F, Face::strong},
       id);
  if (!reading.grounds.empty()) gap(ui, kTight);
  text(ui, reading.grounds, kBody, id + "/grounds");
}

void warnings_view(Ui& ui, const std::string& id, std::span<const report::MergedWarning> warnings) {
  if (warnings.empty()) return;
  const auto grave = std::ranges::count_if(warnings, &report::MergedWarning::is_grave);
  const auto others = std::ssize(warnings) - grave;
  Markup list{"div", "warnings"};
  Markup rest{
      "details", "folded", "", {{"summary", "", counted(others, grave > 0 ? "more warning" : "warning")}}};
  for (const report::MergedWarning& warning : warnings)
    (warning.is_grave ? list : rest).children.push_back(warning_markup(warning));
  if (others > 0) list.children.push_back(std::move(rest));
  gap(ui, kSmall);
  document(ui, id, std::move(list));
}

}  // namespace demur::ui
