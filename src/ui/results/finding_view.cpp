#include "ui/results/finding_view.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/charts/drawing.hpp"
#include "report/exports/escape.hpp"
#include "report/exports/export.hpp"
#include "report/exports/svg.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"

namespace demur::ui {
namespace {

constexpr std::size_t kLongName = 16;
constexpr TextStyle kChartText{report::kChartTextSize, report::kChartLeading};

Colour colour_of(const Theme& theme, report::Ink ink) {
  const Colour series[] = {theme.accent, theme.series[1], theme.series[0], theme.series[2], theme.muted};
  const Colour by_role[] = {theme.ink, theme.muted, theme.line, series[ink.series % std::size(series)]};
  return faded(by_role[static_cast<std::size_t>(ink.role)], ink.opacity);
}

struct Painter {
  Ui& ui;
  Rect rect;

  ImVec2 at(report::Spot spot) const { return {rect.x + spot.x, rect.y + spot.y}; }

  void dashes(const report::Stroke& stroke) const {
    constexpr float kPeriod = 9, kDash = 5;
    float walked = 0;
    for (std::size_t i = 1; i < stroke.spots.size(); ++i) {
      const report::Spot from = stroke.spots[i - 1], to = stroke.spots[i];
      const float length = std::hypot(to.x - from.x, to.y - from.y);
      const auto along = [&](float distance) {
        const float share = std::clamp((distance - walked) / length, 0.0F, 1.0F);
        return at({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
      };
      for (int dash = static_cast<int>(walked / kPeriod); length > 0; ++dash) {
        const float start = kPeriod * static_cast<float>(dash);
        if (start >= walked + length) break;
        if (start + kDash > walked)
          ui.draw->AddLine(along(start), along(start + kDash), colour_of(ui.theme, stroke.ink), stroke.width);
      }
      walked += length;
    }
  }

  void operator()(const report::Stroke& stroke) const {
    if (stroke.dashed) return dashes(stroke);
    for (const report::Spot spot : stroke.spots) ui.draw->PathLineTo({at(spot).x + 0.5F, at(spot).y + 0.5F});
    ui.draw->PathStroke(colour_of(ui.theme, stroke.ink), stroke.width);
  }

  void operator()(const report::Band& band) const {
    // Smoothed edges would show as seams between the strips.
    ui.draw->PushDrawFlag(ImDrawFlags_AAFill, false);
    for (std::size_t i = 1; i < band.upper.size(); ++i)
      ui.draw->AddQuadFilled(at(band.upper[i - 1]), at(band.upper[i]), at(band.lower[i]),
                             at(band.lower[i - 1]), colour_of(ui.theme, band.ink));
    ui.draw->PopDrawFlag();
  }

  void operator()(const report::Marker& marker) const {
    const Colour colour = colour_of(ui.theme, marker.ink);
    if (marker.corners == 0) return dot(ui, at(marker.centre).x, at(marker.centre).y, marker.radius, colour);
    for (const report::Spot spot : report::corners_of(marker)) ui.draw->PathLineTo(at(spot));
    ui.draw->PathFillConvex(colour);
  }

  void operator()(const report::Caption& caption) const {
    draw_label(ui, {at(caption.corner).x, at(caption.corner).y, caption.width + 1, report::kChartLeading},
               caption.text,
               kChartText.in(caption.ink.role == report::Ink::Role::text ? &Theme::ink : &Theme::muted));
  }
};

// An interval stays in one piece, and is quieter than its figure.
Markup cell_markup(const benchmarks::FigureCell& cell) {
  if (cell.interval.empty()) return {"td", "", benchmarks::format_cell(cell)};
  Markup markup{"td", "", cell.text + " ", {{"span", "interval", fmt("({})", cell.interval)}}};
  if (!cell.remark.empty()) markup.children.push_back({"span", "", cell.remark});
  return markup;
}

Markup table_markup(const benchmarks::FigureTable& table) {
  Markup rows{"table"};
  for (const auto& cells : table.rows) {
    Markup line{"tr"};
    for (const benchmarks::FigureCell& cell : cells)
      line.children.push_back(rows.children.empty() ? Markup{"th", "", benchmarks::format_cell(cell)}
                                                    : cell_markup(cell));
    // A browser would break a model's name at every hyphen before it let the table scroll.
    if (!cells.empty() && cells[0].text.size() > kLongName &&
        !cells[0].text.substr(0, kLongName).contains(' '))
      line.children[0].style = "name";
    rows.children.push_back(std::move(line));
  }
  return rows;
}

// A chart with a basis of its own may be a link's, and not the shown run's.
std::string foot_of(const report::Chart& chart, const report::Finding& finding, const App& app) {
  return chart.basis.empty() ? report::caption_for(finding.basis, !app.shown || app.shown->report.complete)
                             : chart.basis;
}

}  // namespace

void card_title(Ui& ui, const std::string& title, bool simulated) {
  if (!simulated) return heading(ui, 3, title);
  columns(ui,
          {{[&] { heading(ui, 3, title); }},
           {.content = [&] { badge(ui, "Simulated", &Theme::warning); }, .fixed = 80}},
          {.stack_below = 0, .gutter = kSmall});
}

void describe_chart(Ui& ui, const std::string& id, Rect rect, const report::Chart& chart) {
  add_node(ui, {.kind = "document",
                .id = id,
                .rect = rect,
                .markup = Markup{"div", "unseen", "", {table_markup(report::chart_table(chart))}}});
}

void chart_view(Ui& ui, const std::string& id, const report::Chart& chart) {
  const report::Drawing drawing = report::lay_out(
      chart, ui.width, [&](std::string_view words) { return widest_width(ui, words, kChartText); });
  const Rect rect = take(ui, drawing.height);
  describe_chart(ui, id, rect, chart);
  for (const report::Shape& shape : drawing.shapes)
    if (is_on_canvas(ui, rect) || std::holds_alternative<report::Caption>(shape))
      std::visit(Painter{ui, rect}, shape);
}

void chart_saving(Ui& ui, App& app, const std::string& id, const std::string& title,
                  const std::function<std::string()>& make_svg) {
  constexpr TextStyle kStyle{12, 24, Face::strong, &Theme::accent, Align::centre};
  Rect rect{ui.x - kSmall, take(ui, 24).y, 44, 28};
  for (const std::string format : {"SVG", "PNG"}) {
    draw_label(ui, rect, format, kStyle);
    if (hotspot(ui, {.kind = "button",
                     .id = fmt("{}/{}", id, ascii_lower(format)),
                     .label = fmt("Save as {}: {}", format, title),
                     .rect = rect}))
      enqueue(app, SaveChart{fmt("{}.{}", report::file_stem(title), ascii_lower(format)), make_svg(),
                             format == "PNG"});
    rect.x += rect.width;
  }
  gap(ui, kTight);
}

void figures_view(Ui& ui, const std::string& id, const benchmarks::FigureTable& table) {
  document(ui, id, {"div", "figures", "", {table_markup(table)}});
}

void finding_cards(Ui& ui, App& app, const std::string& id, const report::Finding& finding) {
  card(ui, [&] {
    card_title(ui, finding.title, finding.simulated);
    gap(ui, kSmall);
    text(ui, finding.reading, kLead.in(&Theme::ink), id);
    if (!finding.grounds.empty()) {
      gap(ui, kSmall);
      text(ui, finding.grounds);
    }
    if (!finding.basis.empty()) gap(ui, kSmall);
    text(ui, finding.basis, kNote);
    for (const std::string& warning : finding.warnings) {
      gap(ui, kSmall);
      notice(ui, Tone::warning, warning);
    }
  });
  for (std::size_t first = 0; first < finding.charts.size(); first += 2) {
    std::vector<Column> pair;
    for (std::size_t i = first; i < std::min(first + 2, finding.charts.size()); ++i)
      pair.push_back({[&ui, &app, &id, &finding, i] {
        card_title(ui, finding.charts[i].title, finding.simulated);
        text(ui, finding.charts[i].caption, kNote);
        gap(ui, 12);
        chart_view(ui, fmt("{}/chart/{}", id, i), finding.charts[i]);
        chart_saving(ui, app, fmt("{}/save/{}", id, i), finding.charts[i].title, [&] {
          return report::chart_svg(finding.charts[i], finding.simulated,
                                   foot_of(finding.charts[i], finding, app));
        });
      }});
    gap(ui, kMedium);
    cards(ui, pair, {.stack_below = 820});
  }
  table_cards(ui, id, finding.tables, finding.simulated);
}

void table_cards(Ui& ui, const std::string& id, std::span<const benchmarks::FigureTable> tables,
                 bool simulated) {
  for (std::size_t i = 0; i < tables.size(); ++i) {
    gap(ui, kMedium);
    card(ui, [&] {
      card_title(ui, tables[i].title, simulated);
      gap(ui, kSmall);
      figures_view(ui, fmt("{}/table/{}", id, i), tables[i]);
    });
  }
}

}  // namespace demur::ui
