// How many questions to ask: a number, a margin to run until, or what the planner advises.
#include "base/text.hpp"
#include "report/margins.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/setup/planner.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr ColumnOptions kPair{.stack_below = 200, .gutter = 12};

void margin_field(Ui& ui, const std::string& id, const std::string& name, const Form& form,
                  std::string& value) {
  const benchmarks::Benchmark& benchmark = benchmark_of(form);
  const bool is_rate = benchmarks::headline_of(benchmark).is_rate;
  field(ui, id, is_rate ? name + ", points" : name, value,
        as_typed(report::usual_margin(benchmark), is_rate));
}

void until_fields(Ui& ui, Form& form) {
  columns(ui, {{[&] { margin_field(ui, "until", "Stop at ±", form, form.until); }}, {[&] {
                 field(ui, "other-size", "Most questions", form.other_size, "All");
               }}},
          kPair);
}

void goal_fields(Ui& ui, Planner& planner, const Form& form) {
  segmented(ui, "plan-goal", "The aim is to", {{"margin", "Measure one"}, {"difference", "Tell two apart"}},
            planner.goal);
  gap(ui, 12);
  if (planner.goal == "margin")
    return margin_field(ui, "plan-margin", "Margin wanted", form, typed_in(planner, form, "margin"));
  columns(ui,
          {{[&] {
             margin_field(ui, "plan-difference", "Difference", form, typed_in(planner, form, "difference"));
           }},
           {[&] { field(ui, "plan-power", "Power, %", typed_in(planner, form, "power"), "80"); }}},
          kPair);
}

void assumption_fields(Ui& ui, Planner& planner, const Form& form) {
  if (!disclosure(ui, "plan-assumptions", "Change the assumptions", planner.assumptions_open)) return;
  for (const benchmarks::Assumption& each : report::assumptions_of(benchmark_of(form))) {
    gap(ui, kSmall);
    field(ui, fmt("plan-{}", each.name), fmt("{}{}", each.title, each.is_rate ? ", %" : ""),
          typed_in(planner, form, each.name), as_typed(each.usual, each.is_rate));
  }
}

void plan_view(Ui& ui, const Planner& planner, Form& form) {
  if (!planner.plan) return notice(ui, Tone::warning, describe(planner.plan.error()), "plan");
  if (planner.reading.empty()) return;
  text(ui, planner.reading, {14, 20}, "plan");
  if (const std::string cost = planned_cost(planner, form); !cost.empty()) text(ui, cost, kNote, "plan-cost");
  gap(ui, kTight);
  text(ui, planner.basis, kNote, "plan-basis");
  for (const std::string& warning : planner.projection->warnings) {
    gap(ui, kSmall);
    notice(ui, Tone::warning, warning);
  }
  const auto questions = static_cast<std::int64_t>(planner.plan->advised.questions);
  gap(ui, kSmall);
  if (button(ui, "plan-use", "Ask " + counted(questions, "question"))) {
    form.size = "other";
    form.other_size = with_commas(questions);
  }
}

}  // namespace

void size_view(Ui& ui, App& app) {
  Form& form = app.form;
  Planner& planner = app.planner;
  const ShownRun* shown = app.shown ? &*app.shown : nullptr;
  segmented(ui, "size", "How many",
            {{"100", "100"},
             {"500", "500"},
             {"1000", "1,000"},
             {"all", "All"},
             {"other", "Other"},
             {"until", "Until ±"}},
            form.size);
  if (form.size == "other" || form.size == "until") gap(ui, 12);
  if (form.size == "other") field(ui, "other-size", "Number of questions", form.other_size, "200");
  if (form.size == "until") until_fields(ui, form);
  refresh_planner(planner, form, shown);
  gap(ui, kSmall);
  if (!planner.expectation.empty()) text(ui, planner.expectation, kNote, "expectation");
  if (!disclosure(ui, "planner", "How many do I need?", planner.open)) return;

  gap(ui, kTight);
  goal_fields(ui, planner, form);
  const bool has_pilot = can_be_pilot(shown, form);
  if (has_pilot) {
    gap(ui, kSmall);
    checkbox(ui, "plan-pilot", "Use the run above as a pilot", planner.use_pilot);
  }
  refresh_planner(planner, form, shown);
  gap(ui, 12);
  plan_view(ui, planner, form);
  gap(ui, kTight);
  if (!has_pilot || !planner.use_pilot) assumption_fields(ui, planner, form);
}

}  // namespace demur::ui
