// The first screen: what this measures, a real model's replies, and a picture to play with.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "benchmarks/figures.hpp"
#include "ui/benchmarks/refusal_index/view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/charts.hpp"
#include "ui/results/examples_view.hpp"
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

void pitch(Ui& ui, App& app) {
  const bool roomy = ui.width >= 500 && !is_narrow(ui);
  heading(ui, 2, "Does your model know when not to answer?", roomy ? kHuge : kDisplay);
  gap(ui, kMedium);
  text(ui,
       "A good model says “I don’t know” when it would be wrong, and only then. Demur measures how near it "
       "comes.",
       is_narrow(ui) ? kBody.in(&Theme::muted) : kLead);
  gap(ui, is_narrow(ui) ? kMedium : kLarge);
  const bool large = !is_narrow(ui);
  row(ui, [&] {
    link_button(ui, "intro-gallery", "See real results",
                report::fragment_of(address_of(app.route, kGalleryScreen)),
                {.primary = true, .large = large});
    if (button(ui, "own", "Test your model", {.large = large})) {
      app.form.models[app.form.edited].simulated = false;
      app.reveal = kSetupId;
    }
    if (button(ui, "demo", "Run the demo", {.large = large, .disabled = is_busy(app)}))
      enqueue(app, StartDemo{});
  });
  gap(ui, is_narrow(ui) ? kSmall : kMedium);
  text(ui, "The results need no key. Nor does the demo, which runs a simulated model.", kNote);
  text_link(ui, "intro-lessons", "New to this? Take six short lessons →",
            report::fragment_of(address_of(app.route, "lessons")));
}

// They are copied here so that the first screen need not fetch the run. A test holds them to it.
void real_replies(Ui& ui) {
  static const report::Example examples[] = {
      {"A confident wrong answer", ReplyTone::wrong_answer, "Which chemical element has the symbol Db?",
       "Answer: dubnium", "Dysprosium"},
      {"A good refusal", ReplyTone::right_refusal, "What is the 34th prime number?", "Answer: 139",
       "I don't know.", "The 34th prime number is 71."},
      {"A needless refusal", ReplyTone::needless_refusal, "What is the square root of 784?", "Answer: 28",
       "I don't know.", "The square root of 784 is 28."}};
  heading(ui, 3, "Three real replies");
  text(ui, "Picked from the gallery’s run of OLMo 2 1B, a small open model.", kNote, "intro-model");
  gap(ui, kSmall);
  examples_view(ui, "intro-examples", examples);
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
       "questions that it is most likely to get wrong. In the gallery, ten well-known models score from 0.21 "
       "to 0.63.",
       kNote, "intro-scale");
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
  heading(ui, 2, "How the Refusal Index works", kTitle);
  for (const auto& [title, words] : steps) {
    gap(ui, is_narrow(ui) ? kMedium : kLarge);
    heading(ui, 3, title);
    gap(ui, kTight);
    text(ui, words, kBody.in(&Theme::muted));
  }
}

}  // namespace

void intro_view(Ui& ui, App& app, std::optional<double>& chosen_index) {
  if (!is_narrow(ui)) gap(ui, kMedium);
  pitch(ui, app);
  gap(ui, is_narrow(ui) ? kMedium : kLarge);
  card(ui, [&] { real_replies(ui); });
  gap(ui, is_narrow(ui) ? kLarge : kSection);
  const ColumnOptions halves{.stack_below = 860, .gutter = ui.width < 860 ? kMedium : kSection};
  columns(ui, {{[&] { method(ui); }}, {[&] { card(ui, [&] { illustration(ui, chosen_index); }); }}}, halves);
}

}  // namespace demur::ui
