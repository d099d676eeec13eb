// The first screen: what this measures, one button, and a picture to play with.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "ui/benchmarks/refusal_index/view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr double kSweepSeconds = 9;

// From random refusals to nearly perfect ones and part of the way back. Then it rests, and so does the page.
double swept_index(double seconds) {
  const auto ease = [](double share) {
    return (1 - std::cos(std::numbers::pi * std::clamp(share, 0.0, 1.0))) / 2;
  };
  const double share = seconds / kSweepSeconds;
  return 0.95 * ease(share / 0.6) - 0.25 * ease((share - 0.6) / 0.4);
}

std::string other_evaluations() {
  std::vector<std::string> titles;
  for (const benchmarks::Benchmark* benchmark : benchmarks::all_benchmarks().subspan(1))
    titles.emplace_back(benchmark->title);
  return listed(titles);
}

void pitch(Ui& ui, App& app) {
  const bool roomy = ui.width >= 500 && !is_narrow(ui);
  if (ui.width >= 500 && ui.width < ui.view.width / 2) gap(ui, 2 * kSection);  // beside the picture
  heading(ui, 2, "Does your model know when not to answer?", roomy ? kHuge : kDisplay);
  gap(ui, kMedium);
  text(ui,
       fmt("Demur measures the Refusal Index: how closely the questions that a language model refuses match "
           "the ones that it would get wrong. It also runs {}.",
           other_evaluations()),
       kLead);
  gap(ui, kLarge);
  row(ui, [&] {
    if (button(ui, "demo", "Run the demo", {.primary = true, .large = true, .disabled = is_busy(app)}))
      enqueue(app, StartDemo{});
    if (app.recorded && button(ui, "recorded", "See a real run", {.large = true, .disabled = is_busy(app)}))
      enqueue(app, OpenRecordedRun{});
    if (button(ui, "own", roomy && !app.recorded ? "Test your own model" : "Test your model",
               {.large = true})) {
      app.form.models[app.form.edited].simulated = false;
      app.reveal = kSetupId;
    }
  });
  gap(ui, kMedium);
  std::string note = "The demo runs a simulated model in a few seconds, with no key and no network.";
  if (app.recorded) note += fmt(" The real run is a recording of {}.", app.recorded->model);
  text(ui, note, kNote);
  text_link(ui, "intro-lessons", "New to this? Take five short lessons →", "#lessons");
}

void illustration(Ui& ui, std::optional<double>& chosen_index) {
  const double seconds = ui.view.reduced_motion ? kSweepSeconds : ui.view.seconds;
  double index = chosen_index.value_or(swept_index(seconds));
  const float top = ui.y;
  copula_chart(ui, {.rho = stats::rho_of_index(index), .refusal_threshold = 0.25, .error_threshold = 0},
               std::clamp(ui.width * 0.68F, 260.0F, 360.0F));
  if (!chosen_index && seconds < kSweepSeconds && is_on_canvas(ui, {0, top, 0, ui.y - top}))
    ui.frame.animating = true;
  gap(ui, kSmall);
  if (slider(ui, "intro-index", "Try a Refusal Index", index, {0, 1, 0.01},
             benchmarks::format_figure(index, false)))
    chosen_index = index;
  text(ui,
       "An illustration: each dot is a question. At 0 the model refuses at random. Near 1 it refuses the "
       "questions that it is most likely to get wrong.",
       kNote);
}

void method(Ui& ui) {
  const std::pair<const char*, const char*> steps[] = {
      {"1. Ask",
       "The model gets each question with leave to refuse. Each reply is graded correct, wrong or refused."},
      {"2. Ask again",
       "Each refused question goes back with an order to guess, which shows what the model did know."},
      {"3. Compare",
       "The index is the rank correlation between refusing and being wrong, so caution alone earns "
       "nothing."}};
  grid(ui, std::size(steps), ui.width < 720 ? ui.width : 200, [&](std::size_t i) {
    ui.width -= is_narrow(ui) ? 0 : kLarge;
    heading(ui, 3, steps[i].first);
    gap(ui, kTight);
    text(ui, steps[i].second, kBody.in(&Theme::muted));
  });
}

}  // namespace

void intro_view(Ui& ui, App& app, std::optional<double>& chosen_index) {
  if (!is_narrow(ui)) gap(ui, kMedium);
  columns(ui, {{[&] { pitch(ui, app); }}, {[&] { card(ui, [&] { illustration(ui, chosen_index); }); }}},
          {.stack_below = 860, .gutter = kSection});
  gap(ui, is_narrow(ui) ? kLarge : kSection);
  method(ui);
}

}  // namespace demur::ui
