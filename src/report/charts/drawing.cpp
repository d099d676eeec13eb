#include "report/charts/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "base/text.hpp"
#include "report/charts/ticks.hpp"
#include "report/short_names.hpp"

namespace demur::report {
namespace {

constexpr Ink kText{}, kQuiet{Ink::Role::quiet}, kGrid{Ink::Role::grid};
constexpr int kCorners[] = {0, 4, 3, 5};
constexpr float kDodge = 11;  // between the series within one category

struct Sheet {
  const Chart& chart;
  const TextMeasure& measure;
  Drawing drawing;
  std::size_t data_series = 0;
  float left = 0, top = 0, right = 0, bottom = 0;  // of the plot
  bool names_above = false;                        // each row's name has a line of its own
  std::vector<Caption> labels;                     // those within the plot, which must not overlap
  std::map<std::string, Caption> point_names;      // by label
};

bool has_rows(const Sheet& sheet) { return !sheet.chart.y.names.empty(); }

float x_of(const Sheet& sheet, double value) {
  return std::lerp(sheet.left, sheet.right, static_cast<float>(share_along(sheet.chart.x, value)));
}

float y_of(const Sheet& sheet, double value) {
  const auto share = static_cast<float>(share_along(sheet.chart.y, value));
  return std::lerp(sheet.bottom, sheet.top, has_rows(sheet) ? 1 - share : share);
}

Caption caption_of(const Sheet& sheet, const std::string& text, float room, Ink ink) {
  std::string shown = shorten(text, 200);
  for (std::size_t limit = shown.size(); limit > 4 && sheet.measure(shown) > room; --limit)
    shown = shorten(text, limit);
  return {.width = std::ceil(sheet.measure(shown)), .text = std::move(shown), .ink = ink};
}

// Each keeps what tells it from the others.
std::vector<Caption> captions_of(const Sheet& sheet, const std::vector<std::string>& names, float room,
                                 Ink ink) {
  std::vector<Caption> captions;
  for (std::string& text :
       short_names(names, [&](std::string_view cut) { return sheet.measure(cut) <= room; })) {
    const std::string& name = names[captions.size()];
    std::string whole = text == name ? "" : name;
    captions.push_back({{}, std::ceil(sheet.measure(text)), std::move(text), ink, std::move(whole)});
  }
  return captions;
}

std::vector<Caption> tick_captions(const Sheet& sheet, const std::vector<Tick>& ticks, float room, Ink ink) {
  std::vector<std::string> texts(ticks.size());
  std::ranges::transform(ticks, texts.begin(), &Tick::text);
  return captions_of(sheet, texts, room, ink);
}

// `align` is 0 where `x` is the text's left end, 1 where it is the right.
void write(Sheet& sheet, Caption caption, float x, float y, float align) {
  const float last = std::max(0.0F, sheet.drawing.width - caption.width);
  caption.corner = {std::clamp(x - align * caption.width, 0.0F, last), y};
  sheet.drawing.shapes.emplace_back(std::move(caption));
}

Marker marker_of(std::size_t series, Spot centre, float radius) {
  const int corners = kCorners[series % std::size(kCorners)];
  return {centre, corners == 0 ? radius : radius * 1.25F, corners, {Ink::Role::series, series}};
}

// Returns its height.
float draw_legend(Sheet& sheet) {
  if (sheet.data_series < 2) return 0;
  Spot at;
  std::size_t number = 0;
  std::vector<std::string> names;
  for (const Series& series : sheet.chart.series)
    if (series.mark != Mark::guide) names.push_back(series.name);
  for (const Caption& name : captions_of(sheet, names, sheet.drawing.width - 16, kText)) {
    if (at.x > 0 && at.x + 16 + name.width > sheet.drawing.width) at = {0, at.y + 20};
    sheet.drawing.shapes.emplace_back(marker_of(number++, {at.x + 6, at.y + 8}, 4));
    write(sheet, name, at.x + 16, at.y, 0);
    at.x += name.width + 32;
  }
  return at.y + 28;
}

void place_plot(Sheet& sheet, const std::vector<Tick>& y_ticks) {
  const float width = sheet.drawing.width;
  sheet.top = draw_legend(sheet);
  if (!sheet.chart.y.title.empty() && !has_rows(sheet)) {
    write(sheet, caption_of(sheet, "↑ " + sheet.chart.y.title, width, kQuiet), 0, sheet.top, 0);
    sheet.top += 28;
  }
  float widest = 0;
  for (const Tick& tick : y_ticks) widest = std::max(widest, sheet.measure(tick.text));
  sheet.names_above = has_rows(sheet) && widest > 0.36F * width;
  sheet.left = sheet.names_above ? 8 : std::ceil(widest) + 14;
  sheet.right = width - 12;
  const float row = 17 + kDodge * static_cast<float>(std::max<std::size_t>(1, sheet.data_series)) +
                    (sheet.names_above ? kChartLeading : 0);
  if (!has_rows(sheet)) sheet.top = std::max(sheet.top, 8.0F);
  sheet.bottom =
      sheet.top + (has_rows(sheet)
                       ? row * static_cast<float>(y_ticks.size())
                       : std::round(std::min(std::max(0.5F * width, 200.0F), sheet.chart.most_height)));
  sheet.drawing.height = sheet.bottom + (sheet.chart.x.title.empty() ? 24.0F : 44.0F);
}

void draw_axes(Sheet& sheet, const std::vector<Tick>& y_ticks) {
  const float width = sheet.drawing.width;
  const std::vector<Tick> x_ticks = ticks_of(sheet.chart.x, sheet.right - sheet.left < 420 ? 5 : 9);
  const float room =
      (sheet.right - sheet.left) / static_cast<float>(std::max<std::size_t>(1, x_ticks.size()));
  const auto x_names = tick_captions(sheet, x_ticks, sheet.chart.x.names.empty() ? width : room - 4, kQuiet);
  for (std::size_t at = 0; at < x_ticks.size(); ++at) {
    const float x = std::round(x_of(sheet, x_ticks[at].value));
    if (sheet.chart.x.names.empty())
      sheet.drawing.shapes.emplace_back(Stroke{{{x, sheet.top}, {x, sheet.bottom}}, kGrid});
    write(sheet, x_names[at], x, sheet.bottom + 6, 0.5F);
  }
  const auto y_names = tick_captions(sheet, y_ticks, width - 12, has_rows(sheet) ? kText : kQuiet);
  for (std::size_t at = 0; at < y_ticks.size(); ++at) {
    const Tick& tick = y_ticks[at];
    const float y = std::round(y_of(sheet, tick.value));
    const Caption& name = y_names[at];
    if (!has_rows(sheet))
      sheet.drawing.shapes.emplace_back(Stroke{{{sheet.left, y}, {sheet.right, y}}, kGrid});
    if (sheet.names_above)
      write(sheet, name, 12, y_of(sheet, tick.value - 0.5) + 4, 0);
    else
      write(sheet, name, has_rows(sheet) ? 0 : sheet.left - 8, y - kChartLeading / 2,
            has_rows(sheet) ? 0 : 1);
  }
  if (sheet.chart.x.title.empty()) return;
  const std::string title = sheet.chart.x.title + (sheet.chart.x.names.empty() ? " →" : "");
  write(sheet, caption_of(sheet, title, width, kQuiet), width, sheet.bottom + 28, 1);
}

// Beside the spot, on the first side where it is clear of the other labels; else not at all.
void label(Sheet& sheet, Spot spot, Caption caption) {
  if (caption.text.empty()) return;
  const float before = spot.x - caption.width - 6, above = spot.y - kChartLeading - 2;
  for (const Spot corner :
       {Spot{spot.x + 6, above}, {before, above}, {spot.x + 6, spot.y + 2}, {before, spot.y + 2}}) {
    const auto overlaps = [&](const Caption& other) {
      return corner.x < other.corner.x + other.width + 4 && other.corner.x < corner.x + caption.width + 4 &&
             std::fabs(corner.y - other.corner.y) < kChartLeading - 2;
    };
    if (corner.x < sheet.left || corner.x + caption.width > sheet.drawing.width ||
        corner.y < sheet.top - 10 || corner.y + kChartLeading > sheet.bottom + 4 ||
        std::ranges::any_of(sheet.labels, overlaps))
      continue;
    caption.corner = corner;
    sheet.labels.push_back(std::move(caption));
    return;
  }
}

void name_points(Sheet& sheet) {
  std::vector<std::string> names;
  for (const Series& series : sheet.chart.series)
    for (const ChartPoint& point : series.points)
      if (!point.label.empty()) names.push_back(point.label);
  const std::vector<Caption> captions = captions_of(sheet, names, sheet.drawing.width / 2, kText);
  for (std::size_t at = 0; at < names.size(); ++at) sheet.point_names.emplace(names[at], captions[at]);
}

void draw_guide(Sheet& sheet, const Series& series) {
  if (series.points.empty()) return;
  Stroke stroke{.ink = {.role = Ink::Role::quiet, .opacity = 0.7F}, .dashed = true};
  for (const ChartPoint& point : series.points)
    stroke.spots.push_back({x_of(sheet, point.x), y_of(sheet, point.y)});
  label(sheet, stroke.spots.back(), caption_of(sheet, series.name, sheet.drawing.width / 2, kQuiet));
  sheet.drawing.shapes.emplace_back(std::move(stroke));
}

void draw_line(Sheet& sheet, const Series& series, std::size_t number) {
  Band band{.ink = {Ink::Role::series, number, 0.2F}};
  std::vector<Stroke> pieces(1);  // a point with no value leaves a gap
  for (const ChartPoint& point : series.points) {
    const float x = x_of(sheet, point.x);
    if (point.y_interval && series.mark == Mark::line) {
      band.upper.push_back({x, y_of(sheet, point.y_interval->high)});
      band.lower.push_back({x, y_of(sheet, point.y_interval->low)});
    }
    if (point.interval_only)
      pieces.emplace_back();
    else
      pieces.back().spots.push_back({x, y_of(sheet, point.y)});
  }
  if (band.upper.size() > 1) sheet.drawing.shapes.emplace_back(std::move(band));
  for (Stroke& piece : pieces) {
    if (piece.spots.size() > 1)
      sheet.drawing.shapes.emplace_back(Stroke{std::move(piece.spots), {Ink::Role::series, number}, 2});
  }
}

void draw_dots(Sheet& sheet, const Series& series, std::size_t number) {
  const float dodge = kDodge * (static_cast<float>(number) - static_cast<float>(sheet.data_series - 1) / 2);
  const float across = !sheet.chart.x.names.empty() && series.mark == Mark::dots ? dodge : 0;
  const float down = has_rows(sheet) ? dodge + (sheet.names_above ? kChartLeading / 2 : 0) : 0;
  const Ink bar{Ink::Role::series, number, 0.4F};
  const float thickness = has_rows(sheet) ? 6 : 2;
  const bool crowded = std::ranges::any_of(sheet.chart.series, [](const Series& each) {
    return each.mark != Mark::guide && each.mark != Mark::line && each.points.size() > 60;
  });
  for (const ChartPoint& point : series.points) {
    const Spot at{x_of(sheet, point.x) + across, y_of(sheet, point.y) + down};
    if (const auto& span = point.x_interval)
      sheet.drawing.shapes.emplace_back(
          Stroke{{{x_of(sheet, span->low), at.y}, {x_of(sheet, span->high), at.y}}, bar, thickness});
    if (const auto& span = point.y_interval)
      sheet.drawing.shapes.emplace_back(
          Stroke{{{at.x, y_of(sheet, span->low)}, {at.x, y_of(sheet, span->high)}}, bar, thickness});
    if (!point.interval_only) sheet.drawing.shapes.emplace_back(marker_of(number, at, crowded ? 2.5F : 4.5F));
    if (!point.label.empty()) label(sheet, at, sheet.point_names.at(point.label));
  }
}

}  // namespace

Drawing lay_out(const Chart& chart, float width, const TextMeasure& measure) {
  Sheet sheet{chart, measure, {.width = width}};
  for (const Series& series : chart.series) sheet.data_series += series.mark == Mark::guide ? 0 : 1;
  const std::vector<Tick> y_ticks = ticks_of(chart.y, 6);
  place_plot(sheet, y_ticks);
  draw_axes(sheet, y_ticks);
  name_points(sheet);
  for (const Series& series : chart.series)
    if (series.mark == Mark::guide) draw_guide(sheet, series);
  std::size_t number = 0;
  for (const Series& series : chart.series) {
    if (series.mark == Mark::guide) continue;
    if (series.mark != Mark::dots) draw_line(sheet, series, number);
    if (series.mark != Mark::line) draw_dots(sheet, series, number);
    ++number;
  }
  for (Caption& caption : sheet.labels) sheet.drawing.shapes.emplace_back(std::move(caption));
  return std::move(sheet.drawing);
}

std::vector<Spot> corners_of(const Marker& marker) {
  std::vector<Spot> spots;
  spots.reserve(static_cast<std::size_t>(marker.corners));
  for (int i = 0; i < marker.corners; ++i) {
    const float angle =
        2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(marker.corners);
    spots.push_back({marker.centre.x + marker.radius * std::sin(angle),
                     marker.centre.y - marker.radius * std::cos(angle)});
  }
  return spots;
}

}  // namespace demur::report
