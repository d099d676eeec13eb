// The form's planner: what was typed into it, and what the chosen size can be expected to give.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "report/plan/plan.hpp"
#include "ui/setup/form.hpp"

namespace demur::ui {

struct ShownRun;

struct Planner {
  bool open = false;
  bool assumptions_open = false;
  bool use_pilot = false;
  std::string goal = "margin";  // or "difference"
  // By benchmark and name, as typed: rates in percent, and empty for the default.
  std::map<std::string, std::string> typed;

  // Set by `refresh_planner`.
  std::string expectation;  // of the size chosen in the form; empty where it cannot be told
  Result<report::Projection> projection = report::Projection();
  Result<report::Plan> plan = report::Plan();  // only while it is open
  std::string reading;
  std::string basis;
  std::string inputs;  // all that these depend on
};

std::string& typed_in(Planner& planner, const Form& form, std::string_view name);

// A value as a field shows it: "0.1", or "5" for a rate.
std::string as_typed(double value, bool is_rate);

// A margin or a difference in the headline figure's unit. Throws an Error that names `place`.
double typed_margin(std::string_view typed, const std::string& place, const benchmarks::Benchmark& benchmark);

// Whether the shown run is at rest, and on the form's benchmark and dataset.
bool can_be_pilot(const ShownRun* shown, const Form& form);

// Does the sums again only if something that they depend on has changed.
void refresh_planner(Planner& planner, const Form& form, const ShownRun* shown);

// What the form's run would use for the plan's questions. Empty where there is nothing to pay or to tell.
std::string planned_cost(const Planner& planner, const Form& form);

}  // namespace demur::ui
