// What the page draws for one benchmark alone. Each fills in a `BenchmarkView` in its own folder, and
// table.cpp lists it. Any part may be left out.
#pragma once

#include <functional>
#include <vector>

#include "benchmarks/benchmark.hpp"
#include "models/model.hpp"
#include "report/finding.hpp"
#include "report/report.hpp"
#include "ui/lessons/lesson.hpp"

namespace demur::ui {

using ViewPart = std::function<void(Ui& ui, App& app)>;

// A part with state of its own, which lasts as long as the page.
template <class State>
ViewPart with_state(void (*draw)(Ui& ui, App& app, State& state)) {
  return [draw, state = State()](Ui& ui, App& app) mutable { draw(ui, app, state); };
}

struct BenchmarkView {
  const benchmarks::Benchmark* benchmark = nullptr;
  ViewPart result;  // one model under one prompt, in place of the general view
  ViewPart aside;   // under its run, or under the form while it is chosen there
  ViewPart intro;   // the first screen, which the default benchmark must have

  // What those parts now show of the run that its report does not hold, for an export. `report` is a copy of
  // the run's.
  std::function<std::vector<report::Finding>(const App& app, const report::Report& report)> findings;

  // In the form.
  ViewPart question_settings;
  ViewPart judge_settings;
  std::function<void(Ui& ui, App& app, models::SimulatedTraits& traits)> simulated_traits;
  const char* first_trait = "accuracy";  // the id of the first control for a simulated model
  bool features_repeats = false;         // they are set beside the questions, and not under "More"

  std::vector<Lesson> lessons;
};

std::vector<BenchmarkView> make_benchmark_views();

}  // namespace demur::ui
