// Findings, charts and tables from src/report, on the page.
#pragma once

#include <span>
#include <string>

#include "report/finding.hpp"
#include "ui/app.hpp"
#include "ui/kit/ui.hpp"

namespace demur::ui {

// Cards of their own: the reading and its warnings, each chart, then each table. The reading's node has
// the id `id`; the others' ids start with it.
void finding_cards(Ui& ui, App& app, const std::string& id, const report::Finding& finding);

// A card for each, with a gap before it.
void table_cards(Ui& ui, const std::string& id, std::span<const benchmarks::FigureTable> tables,
                 bool simulated);

// Gives screen readers the figures of a chart that is drawn in `rect`.
void describe_chart(Ui& ui, const std::string& id, Rect rect, const report::Chart& chart);

// With the Simulated badge, where that is so.
void card_title(Ui& ui, const std::string& title, bool simulated);

// Two small buttons that save a chart as SVG or PNG. `make_svg` is called only when one is pressed.
void chart_saving(Ui& ui, App& app, const std::string& id, const std::string& title,
                  const std::function<std::string()>& make_svg);

// These two go inside a card, and leave the title to the caller.
void chart_view(Ui& ui, const std::string& id, const report::Chart& chart);
void figures_view(Ui& ui, const std::string& id, const benchmarks::FigureTable& table);

}  // namespace demur::ui
