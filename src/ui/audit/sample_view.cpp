#include "ui/audit/sample_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "models/url.hpp"
#include "report/correction/finding.hpp"
#include "run/graders.hpp"
#include "run/grading.hpp"
#include "ui/audit/case_view.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/local_view.hpp"
#include "ui/models/model_editor.hpp"
#include "ui/results/charts.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/result_parts.hpp"

namespace demur::ui {
namespace {

constexpr const char* kDeskId = "sample-desk";

// How many more of the chosen result's replies one round would draw.
std::size_t undrawn(const ShownRun& shown) {
  const run::ResultKey key = chosen_key(shown);
  const std::size_t drawn = run::sample_of(shown.run, key).size();
  const benchmarks::Score& score = chosen_result(shown).score;
  const auto graded =
      static_cast<std::size_t>(chosen_result(shown).corrected ? chosen_result(shown).corrected->n : score.n);
  return std::min(run::kUsualChecks, graded - std::min(graded, drawn));
}

std::string label_to_begin(const ShownRun& shown) {
  const SampleCase next = next_in_sample(shown);
  if (next.call)
    return next.done > 0 ? "Go on checking"
                         : "Check " + counted(static_cast<std::int64_t>(next.size), "grade");
  return next.size > 0 ? fmt("Check {} more", undrawn(shown))
                       : "Check " + counted(static_cast<std::int64_t>(undrawn(shown)), "grade");
}

bool has_more_to_check(const ShownRun& shown) { return next_in_sample(shown).call || undrawn(shown) > 0; }

void begin_at_desk(App& app) {
  app.shown->open_tab = "audit";
  app.reveal = kDeskId;
  begin_checking(app);
}

void result_menu(Ui& ui, ShownRun& shown) {
  if (shown.report.results.size() < 2) return;
  std::vector<Option> options;
  options.reserve(shown.report.results.size());
  for (const report::ModelResult& result : shown.report.results)
    options.push_back({std::to_string(options.size()), fmt("{} · {}{}", result.model, result.prompt,
                                                           result.corrected ? " (corrected)" : "")});
  std::string chosen = std::to_string(shown.chosen);
  gap(ui, 12);
  if (!name_select(ui, "sample-result", "Result to check", options, chosen)) return;
  shown.chosen =
      static_cast<std::size_t>(std::ranges::find(options, chosen, &Option::value) - options.begin());
  shown.sample.trail.steps.clear();
  refresh_details(shown);
}

void judge_offer(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  SamplePanel& panel = shown.sample;
  const std::optional<ModelForm> offered = judge_to_offer(app);
  if (disclosure(ui, "sample-judge-open", offered ? "Choose another judge" : "Have a judge check them",
                 panel.judge_open)) {
    if (!panel.judge) panel.judge = offered.value_or(ModelForm());
    gap(ui, kSmall);
    judge_editor(ui, app, *panel.judge, {"checker", "Judge", "Checking judge’s"});
  }
  if (!offered) return;
  const Result<models::ModelSpec> judge = model_of(*offered, app.form.catalogs, "Judge");
  gap(ui, kSmall);
  if (!judge) return text(ui, describe(judge.error()), kNote);
  if (!is_on_disk(*judge)) local_needs_view(ui, app, {.judge = *judge});
  const std::vector<run::Call>& sample = sample_panel(shown).whole;
  const std::string where = models::origin_of(judge->base_url).value_or("");
  const std::string terms =
      fmt("{}{}", cost_of_grading(shown.run, {*judge}, sample),
          where.empty() ? "" : fmt(" The sample’s questions and replies go to {}.", where));
  const std::string label =
      fmt("Have {} check {}{}", shorten(label_of(*judge), 40), counted(std::ssize(sample), "grade"),
          shown.report.results.size() > 1 ? ", over all the results" : "");
  if (button_with_terms(ui, "sample-judge", label, terms, cannot_check(app)))
    enqueue(app, CheckSampleBy{{*judge}, panel.size});
}

std::string hosts_asked(const run::Run& run) {
  const std::vector<std::string> servers = servers_of(run::with_every_judge(run));
  return servers.empty() ? "the model on this device" : listed(servers);
}

void gauge_card(Ui& ui, App& app) {
  const ShownRun& shown = *app.shown;
  const report::ModelResult& result = chosen_result(shown);
  if (!result.corrected) {
    card_title(ui, "The corrected figure", result);
    gap(ui, kSmall);
    empty_chart(ui, fmt("It appears after {} checks.", std::min(report::kLeastChecks, result.score.n)), 120);
    gap(ui, kSmall);
    return text(ui, report::read_checks(shown.run, result), kNote, "sample-plan");
  }
  card_title(ui, lead_of(result).title + ", corrected", result);
  gap(ui, kTight);
  lead_figure(ui, shown);
  gap(ui, 12);
  text(ui, fmt("From {}. {}", describe(result.corrected->checked), report::read_checks(shown.run, result)),
       kNote, "sample-plan");
  for (const std::string& warning : result.corrected->warnings) {
    gap(ui, kSmall);
    notice(ui, Tone::warning, warning);
  }
  if (result.corrected->guesses_wanted == 0 ||
      models::is_import_only(shown.run.experiment.models[result.model_index]))
    return;
  gap(ui, kSmall);
  const std::string terms =
      fmt("{}, to {}.", counted(result.corrected->guesses_wanted, "question"), hosts_asked(shown.run));
  if (button_with_terms(ui, "sample-guesses", "Ask for the missing guesses", terms, is_busy(app)))
    enqueue(app, FinishRun{});
}

void offer_card(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  card_title(ui, "Correct the figures", chosen_result(shown));
  gap(ui, kSmall);
  text(ui,
       "Every grader errs, and an interval knows nothing of that. A check of some grades, drawn at random, "
       "corrects the figures and makes their intervals count both errors.",
       kBody);
  result_menu(ui, shown);
  gap(ui, kMedium);
  row(ui, [&] {
    if (has_more_to_check(shown) && key_button(ui, "random", label_to_begin(shown), 'k',
                                               {.primary = true, .disabled = cannot_check(app)}))
      begin_at_desk(app);
    if (!shown.run.experiment.settings.by_labels && run::has_labels(shown.run) &&
        button(ui, "sample-labels", "Check by the file’s labels", {.disabled = cannot_check(app)}))
      enqueue(app, CheckSampleBy{{.by_labels = true}, sample_panel(shown).size});
  });
  gap(ui, kSmall);
  judge_offer(ui, app);
}

// The buttons come before the reply, so that they stay under the finger from one reply to the next.
void blind_card(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  const SampleCase next = next_in_sample(shown);
  const bool busy = cannot_check(app);
  heading(ui, 3, "Check a random sample", kHeading, kDeskId);
  text(ui, "The grader’s verdict is hidden, so that it cannot sway yours. You may stop at any point.", kNote);
  gap(ui, 12);
  std::optional<grade::Verdict> verdict;
  bool skips = false, undoes = false, draws = false;
  row(ui, [&] {
    if (next.call) {
      verdict = verdict_buttons(ui, shown.run, *next.call, busy);
      skips = key_button(ui, "skip", "Skip", 's', {.disabled = busy});
    } else if (undrawn(shown) > 0) {
      draws = key_button(ui, "more", label_to_begin(shown), 'm', {.disabled = busy});
    }
    undoes = key_button(ui, "undo", "Undo", 'u', {.disabled = busy || shown.sample.trail.steps.empty()});
    if (key_button(ui, "stop", next.call ? "Stop" : "See the result", 'q', {.primary = !next.call})) {
      shown.sample.open = false;
      if (chosen_result(shown).corrected) shown.open_tab = "result";
      app.reveal = kResultsId;
    }
  });
  gap(ui, kMedium);
  progress_bar(ui, "Checked", static_cast<double>(next.done) / std::max<double>(1, next.size));
  gap(ui, kSmall);
  text(ui, next.call ? fmt("{} of {}", next.done + 1, next.size) : fmt("All {} are done.", next.size), kNote,
       "sample-place");
  gap(ui, kSmall);
  // On a phone, the corrected figure's own card is far below a long reply.
  if (const benchmarks::Metric& lead = lead_of(chosen_result(shown));
      is_narrow(ui) && chosen_result(shown).corrected) {
    text(ui, fmt("{}: {}", lead.title, benchmarks::format_estimate(lead.estimate, lead.is_rate)),
         kControl.in(&Theme::accent));
    gap(ui, kSmall);
  }
  if (next.call) document(ui, "audit-case", case_markup(shown.run, *next.call, true));
  if (next.call && (verdict || skips)) take_step(app, shown.sample.trail, *next.call, verdict);
  if (undoes) undo_step(app, shown.sample.trail);
  if (draws) begin_checking(app);
}

}  // namespace

void check_invitation(Ui& ui, App& app) {
  const ShownRun& shown = *app.shown;
  const report::ModelResult& result = chosen_result(shown);
  if (result.corrected || result.simulated || shown.activity != Activity::idle ||
      result.score.n < report::kLeastChecks || benchmark_of(shown.run.experiment).correction == nullptr ||
      !has_more_to_check(shown))
    return;
  const std::string label = label_to_begin(shown);
  const auto words = [&] {
    text(ui, "These intervals take every grade as right", kLabel.in(&Theme::ink));
    text(ui,
         "Check a random sample, or have a judge do so under Audit, and they will count the grader’s errors "
         "too.",
         kNote);
  };
  const auto action = [&] {
    if (button(ui, "check-grades", label, {.disabled = cannot_check(app)})) begin_at_desk(app);
  };
  gap(ui, kMedium);
  card(ui, [&] {
    columns(ui, {{words}, {.content = action, .fixed = button_width(ui, label)}},
            {.stack_below = 620, .gutter = 12});
  });
}

void sample_offer(Ui& ui, App& app) {
  if (benchmark_of(app.shown->run.experiment).correction == nullptr) return;
  std::vector<Column> parts = {{[&] { offer_card(ui, app); }}};
  if (chosen_result(*app.shown).corrected) parts.push_back({[&] { gauge_card(ui, app); }});
  cards(ui, parts, kPair);
}

void sample_desk(Ui& ui, App& app) {
  const auto on_card = [&](void (*content)(Ui&, App&), float weight) {
    return Column{[&ui, &app, content] { card(ui, [&] { content(ui, app); }); }, weight};
  };
  columns(ui, {on_card(blind_card, 3), on_card(gauge_card, 2)}, kPair);
}

}  // namespace demur::ui
