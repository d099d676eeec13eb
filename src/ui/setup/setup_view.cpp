// The form: models, questions, prompts and a grader.
#include "base/text.hpp"
#include "run/experiment/comparisons.hpp"
#include "ui/files/own_file_view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/local_view.hpp"
#include "ui/models/model_editor.hpp"
#include "ui/setup/download_view.hpp"
#include "ui/setup/forecast.hpp"
#include "ui/setup/grader_view.hpp"
#include "ui/share/link_views.hpp"
#include "ui/studies/study_view.hpp"
#include "ui/views.hpp"
#include "ui/writing/writing.hpp"

namespace demur::ui {
namespace {

void grader_choice(Ui& ui, App& app) {
  Form& form = app.form;
  if (!benchmark_of(form).grader.empty())
    return text(ui, "Replies are scored in one fixed way, with no judge.", kNote);
  grader_view(ui, app, benchmark_of(form), form.grader, "Grader",
              {.id = "judge", .whose = "Judge", .prefix = "Judge’s"});
  const auto& settings = view_of(app, benchmark_of(form)).judge_settings;
  if (settings && uses_judge(form) && trim(form.grader.judge_prompt).empty()) settings(ui, app);
}

void comparison_choice(Ui& ui, Form& form) {
  const auto comparisons = benchmark_of(form).comparisons;
  if (comparisons.empty()) return;
  std::vector<Option> options = {{"", "None"}};
  for (const run::ReadyComparison* comparison : comparisons)
    options.push_back({std::string(comparison->name), std::string(comparison->title)});
  select(ui, "comparison", "Ready comparison", options, form.comparison);
  if (const run::ReadyComparison* chosen = run::find_comparison(form.comparison)) {
    gap(ui, kSmall);
    text(ui, chosen->summary, kNote);
  }
  gap(ui, 12);
}

void prompt_choice(Ui& ui, Form& form) {
  std::vector<Option> prompts;
  for (const benchmarks::BuiltInPrompt& prompt : benchmark_of(form).prompts)
    prompts.push_back({std::string(prompt.name), capitalised(prompt.name), capitalised(prompt.summary)});
  prompts.push_back({kCustomPrompt, "Your own", "A system prompt that you write"});
  checklist(ui, "prompts", "Tick several to compare them", prompts, form.prompts);
  if (form.prompts.contains(kCustomPrompt)) {
    gap(ui, kSmall);
    field(ui, "custom-prompt", "System prompt", form.custom_prompt, "Tell the model that it may refuse.",
          FieldKind::lines);
  }
}

void prompts_card(Ui& ui, App& app) {
  study_choice(ui, app.form);
  comparison_choice(ui, app.form);
  if (!comparison_sets_prompts(app.form)) prompt_choice(ui, app.form);
}

int usual_concurrency(const Form& form) {
  std::vector<models::ModelSpec> kinds;
  kinds.reserve(form.models.size());
  for (const ModelForm& model : form.models)
    kinds.push_back({.provider = std::string(runs_here(model) ? models::kLocalProvider : "")});
  return run::default_concurrency(kinds);
}

void pace_card(Ui& ui, App& app) {
  Form& form = app.form;
  std::vector<Content> fields = {
      [&] {
        field(ui, "concurrency", "Requests at once", form.concurrency, fmt("{}", usual_concurrency(form)));
      },
      [&] { field(ui, "repeats", "Repeats", form.repeats, "1"); },
      [&] { field(ui, "seed", "Seed for the sample", form.seed); },
      [&] { field(ui, "budget-usd", "Budget in dollars", form.budget_usd, "None"); },
      [&] { field(ui, "budget-tokens", "Budget in tokens", form.budget_tokens, "None"); },
      [&] { field(ui, "budget-requests", "Budget in requests", form.budget_requests, "None"); }};
  if (view_of(app, benchmark_of(form)).features_repeats) fields.erase(fields.begin() + 1);
  grid(ui, std::size(fields), 136, [&](std::size_t i) { fields[i](); });
  gap(ui, 12);
  text(ui, "A run slows down by itself when a server asks it to, and stops when it reaches a budget.", kNote);
}

Column titled(Ui& ui, const char* title, const Content& content) {
  return {[&ui, title, content] {
    heading(ui, 3, title);
    gap(ui, 12);
    content();
  }};
}

// Whatever is folded away and would change the figures or the cost.
std::string folded_choices(const Form& form) {
  std::vector<std::string> choices;
  if (!form.study.empty()) choices.push_back("Study: " + form.study);
  if (!form.comparison.empty()) choices.push_back("Comparison: " + form.comparison);
  if (!comparison_sets_prompts(form))
    choices.push_back("Prompt: " + join(std::vector(form.prompts.begin(), form.prompts.end()), ", "));
  if (benchmark_of(form).grader.empty()) choices.push_back("Grader: " + form.grader.choice);
  if (!form.repeats.empty()) choices.push_back("Repeats: " + form.repeats);
  if (form.seed != Form().seed) choices.push_back("Seed: " + form.seed);
  if (!(form.budget_usd + form.budget_tokens + form.budget_requests).empty())
    choices.emplace_back("With a budget");
  return join(choices, " · ");
}

void more_settings(Ui& ui, App& app) {
  if (!disclosure(ui, "more", "More: prompts, grader, speed and budget", app.form.more_open))
    return text(ui, folded_choices(app.form), kNote, "more/choices");
  gap(ui, kSmall);
  cards(ui,
        {titled(ui, "Prompts", [&] { prompts_card(ui, app); }),
         titled(ui, "Grading", [&] { grader_choice(ui, app); }),
         titled(ui, "Speed and budget", [&] { pace_card(ui, app); })},
        {.stack_below = 940});
}

void start_button(Ui& ui, App& app) {
  const std::string label = "Start the run";
  const ButtonOptions options{.primary = true, .large = true, .disabled = is_busy(app)};
  const auto start = [&] {
    if (button(ui, "run", label, options)) enqueue(app, StartForm{});
  };
  const auto forecast = [&] {
    const auto [finding, note] = forecast_of(app.form, app.device);
    gap(ui, kTight);
    text(ui, finding, kControl, "estimate");
    if (!app.error || describe(*app.error) != note) text(ui, note, kNote);
  };
  columns(ui, {{.content = start, .fixed = button_width(ui, label, options)}, {forecast}},
          {.stack_below = 560});
}

}  // namespace

void setup_view(Ui& ui, App& app) {
  heading(ui, 2, app.shown ? "Set up another run" : "Set up a run", kTitle, kSetupId);
  text(ui, "What do you want to know about the model?", kBody.in(&Theme::muted));
  gap(ui, 12);
  benchmark_choice_view(ui, app);
  follow_benchmark(app);
  gap(ui, kMedium);
  if (shows_imported_replies(app)) {
    card(ui, [&] { questions_view(ui, app); });
    return own_file_view(ui, app);
  }
  cards(ui,
        {titled(ui, app.form.models.size() == 1 ? "Model" : "Models", [&] { models_view(ui, app); }),
         titled(ui, "Questions",
                [&] {
                  questions_view(ui, app);
                  writing_form_view(ui, app);
                })},
        {.stack_below = 760});
  own_file_view(ui, app);
  speed_test_view(ui, app);
  gap(ui, kSmall);
  more_settings(ui, app);
  error_view(ui, app, ErrorSpot::run_button);
  failed_parts_view(ui, app, StartForm{});
  gap(ui, kMedium);
  start_button(ui, app);
  preparation_view(ui, app, Preparation::Place::run_button);
  gap(ui, kSmall);
  if (is_busy(app) && !app.device.preparation)
    text(ui,
         app.loading.empty() ? "A run is under way. Pause it to start another."
                             : fmt("Loading {}…", app.loading),
         kNote);
  download_view(ui, app);
  form_link_view(ui, app);
}

}  // namespace demur::ui
