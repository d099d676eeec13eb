// The parts that every benchmark's view of the chosen result is made of.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "report/charts/chart.hpp"
#include "ui/app.hpp"
#include "ui/kit/layout.hpp"

namespace demur::ui {

inline constexpr ColumnOptions kPair{.stack_below = 820};  // for two cards side by side

// With the Simulated badge, where the result is.
void card_title(Ui& ui, const std::string& title, const report::ModelResult& result);

// A chart of the chosen result as a file, with the model, prompt, n and grader at its foot.
std::string result_svg(const report::Chart& chart, const ShownRun& shown);

// The figure that a result leads with, which is corrected where it can be; and that of the chosen result,
// large, over its interval.
const benchmarks::Metric& lead_of(const report::ModelResult& result);
void lead_figure(Ui& ui, const ShownRun& shown);

// Any figure, in the same way.
void large_figure(Ui& ui, const benchmarks::Metric& metric, benchmarks::Reference reference = {});

// The lead figure with its reading and warnings, beside its trace or the figures as graded; then a few
// replies.
void headline_view(Ui& ui, App& app, const Content& in_place_of_trace = {});

// These two fill a card. The first shows every metric but the headline and the extra ones, under `note`.
void metrics_card(Ui& ui, const report::ModelResult& result, const std::string& note);
void figure_table_card(Ui& ui, const report::ModelResult& result, const benchmarks::FigureTable& table);

void metric_grid(Ui& ui, std::span<const benchmarks::Metric> metrics);

// A reply with its grade and the reason.
Markup pass_markup(const char* title, const benchmarks::Exchange& exchange);

// The chosen result's trials that pass a test. Pending ones never do.
struct Cases {
  std::string opener;  // the id of the control that opens them, where the focus goes back to
  std::string title;
  TrialTest holds;
};

void open_listing(App& app, Cases cases);
bool is_listed(const App& app, const std::string& opener);

// A card of its own with a gap before it, or nothing while no listing is open.
void listing_view(Ui& ui, App& app);

// A tinted cell with a count, which opens its cases.
void cell_button(Ui& ui, App& app, Cases cases, std::int64_t count, const std::string& meaning,
                 Colour colour);

// Nothing, where no trial was left out.
void left_out_button(Ui& ui, App& app);

}  // namespace demur::ui
