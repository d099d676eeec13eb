// The top of a run: what it is, how far it has come, and its buttons.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "run/schedule/cost.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/key_fields.hpp"
#include "ui/models/local_view.hpp"
#include "ui/runs/graders_view.hpp"
#include "ui/runs/run_tabs.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

std::string time_left(double seconds) {
  if (seconds < 90) return fmt("{:.0f} s", std::max(1.0, std::ceil(seconds)));
  return seconds < 5400 ? fmt("{:.0f} min", seconds / 60) : fmt("{:.1f} h", seconds / 3600);
}

std::string status_of(const ShownRun& shown) {
  const run::Progress& progress = shown.progress;
  std::string count = fmt("{} of {}", with_commas(progress.done), with_commas(progress.total));
  if (progress.failed > 0) count += fmt(" · {} failed", with_commas(progress.failed));
  if (shown.activity == Activity::stopping)
    return progress.in_flight == 0 ? "Paused · " + count
                                   : fmt("Paused · {} · {} still on the way, kept unless you stop waiting",
                                         count, counted(progress.in_flight, "reply"));
  if (shown.activity == Activity::idle)
    return fmt("{} · {}", shown.report.complete ? "Finished" : "Incomplete", count);
  if (progress.seconds_left) count += fmt(" · about {} left", time_left(*progress.seconds_left));
  if (progress.retries > 0) count += " · " + counted(progress.retries, "retry");
  return "Running · " + count;
}

std::string whereabouts_of(const ShownRun& shown) {
  if (shown.storage == Storage::in_browser) return "stored in this browser";
  return shown.saved ? "kept in your file" : "not stored";
}

bool has_details(const ShownRun& shown) {
  return shown.activity == Activity::idle &&
         (asks_a_real_model(shown.run.experiment) || shown.report.usage.requests > 0);
}

void title(Ui& ui, ShownRun& shown) {
  constexpr TextStyle kStatus{14, 22, Face::regular, &Theme::muted};
  heading(ui, 2, title_of(shown.run), is_narrow(ui) ? TextStyle{20, 26, Face::strong} : kTitle, kResultsId);
  const std::string status = status_of(shown);
  const auto words = [&] { text(ui, status, kStatus, "status"); };
  if (has_details(shown)) {
    const float width = std::min(text_width(ui, status, kStatus) + 4, ui.width - 80);
    const float height = within(ui, {ui.x, ui.y, width}, words);
    within(ui, {ui.x + width + 12, ui.y - 7, 68},
           [&] { disclosure(ui, "details", "Details", shown.details_open); });
    Rect& target = ui.frame.nodes.back().rect;  // as tall as the line, so that it covers none of the title
    target = target.inset(0, 7);
    gap(ui, height);
  } else {
    words();
  }
  announce(ui, "run-news",
           shown.activity != Activity::idle ? "The run has begun."
           : shown.report.complete          ? "The run has ended."
                                            : "The run has stopped short.");
}

std::int64_t failures_in(const report::Report& report) {
  std::int64_t failures = 0;
  for (const report::ModelResult& result : report.results) failures += result.score.excluded.failed;
  return failures;
}

bool can_ask_anyone(const run::Experiment& experiment) {
  return experiment.judge || !std::ranges::all_of(experiment.models, models::is_import_only);
}

bool awaits_reader(const run::Run& run) {
  return run.experiment.settings.by_reader && std::ranges::any_of(run.exchanges, [](const auto& entry) {
           return !entry.second.grade && entry.second.reply.status != ReplyStatus::failed;
         });
}

struct RunButton {
  const char* id;
  std::string label;
  Content press;
  ButtonOptions options;
};

std::vector<RunButton> buttons_of(App& app) {
  ShownRun& shown = *app.shown;
  const auto ask = [&](auto action) { return [&app, action] { enqueue(app, action); }; };
  const bool busy = is_busy(app);
  std::vector<RunButton> buttons;
  // One id for all three, so that the keyboard's focus stays on the button as it changes.
  if (shown.activity == Activity::running)
    buttons.push_back({"next", "Pause", ask(PauseRun{})});
  else if (shown.activity == Activity::stopping)
    buttons.push_back(
        {"next", "Resume", ask(ResumeRun{}), {.primary = true, .disabled = shown.storage_fault.has_value()}});
  else if (!shown.report.complete && (can_ask_anyone(shown.run.experiment) || awaits_reader(shown.run)))
    buttons.push_back({"next", "Resume", ask(ResumeRun{}), {.primary = true, .disabled = busy}});
  else
    buttons.push_back({"next", "New run", [&app] { app.reveal = kSetupId; }, {.primary = true}});
  if (shown.activity == Activity::stopping && shown.progress.in_flight > 0)
    buttons.push_back({"stop-waiting", "Stop waiting", [&app] { enqueue(app, PauseRun{.abandons = true}); }});
  if (shown.activity == Activity::idle && failures_in(shown.report) > 0)
    buttons.push_back({"retry",
                       fmt("Retry the {} failed", with_commas(failures_in(shown.report))),
                       ask(ResumeRun{run::Scope::only_failed}),
                       {.disabled = busy}});
  buttons.push_back({"save", "Save the run", ask(SaveRun{})});
  const auto toggle = [&shown] {
    shown.tools = shown.tools.open ? RunTools{} : tools_for(shown.run, kExtendTool);
  };
  buttons.push_back({"run-more", shown.tools.open ? "Less" : "More", toggle, {.disabled = busy}});
  return buttons;
}

void storage_fault(Ui& ui, App& app) {
  const ShownRun& shown = *app.shown;
  gap(ui, kSmall);
  notice(ui, Tone::error, describe(*shown.storage_fault), "storage-fault");
  gap(ui, kSmall);
  row(ui, [&] {
    if (button(ui, "store-again", "Try storing again", {.disabled = is_busy(app)})) enqueue(app, ResumeRun{});
    if (!shown.report.complete && button(ui, "unstored", "Go on without storing", {.disabled = is_busy(app)}))
      enqueue(app, ResumeWithoutStoring{});
  });
}

// Where Resume will send, with the keys that it will use.
void keys(Ui& ui, App& app) {
  const ShownRun& shown = *app.shown;
  const bool idle = shown.activity == Activity::idle;
  const run::Experiment experiment = idle ? experiment_to_finish(shown) : experiment_at_work(shown);
  const std::vector<std::string> servers = servers_of(experiment);
  const bool is_settled = shown.report.complete && shown.slots_asked_for.empty() &&
                          (shown.problems.empty() || !run::asks_models(shown.scope));
  const bool may_need_key = !shown.problems.empty() || (idle && !shown.keys_tried && !shown.storage_fault);
  if (servers.empty() || !may_need_key || (idle && is_settled) || shown.tools.open) return;
  gap(ui, kMedium);
  card(ui, [&] {
    text(ui,
         idle ? fmt("Resume sends what is missing or failed to {}.", join(servers, " and "))
              : "The rest of the run goes on meanwhile.",
         kNote);
    ask_for_keys(ui, app, experiment);
    if (idle) return;
    gap(ui, 12);
    if (button(ui, "resume-paused", "Resume the paused models",
               {.disabled = shown.activity == Activity::stopping}))
      enqueue(app, ResumeRun{});
  });
}

void correction_offer(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  const bool has_trouble = !shown.problems.empty() || shown.progress.failed > 0;
  if (!has_trouble || shown.activity != Activity::idle || shown.tools.open) return;
  const std::vector<std::size_t> silent = correctable_models(shown.run);
  if (silent.empty()) return;
  const std::vector<models::ModelSpec>& models = shown.run.experiment.models;
  gap(ui, kSmall);
  if (button(ui, "correct-model", models.size() > 1 ? "Correct or drop a model" : "Correct the model",
             {.disabled = is_busy(app)}))
    shown.tools = tools_for(shown.run, kModelsTool);
}

// In view while the run spends, and under Details once it is idle.
void details(Ui& ui, const ShownRun& shown) {
  if (!can_ask_anyone(shown.run.experiment) && shown.report.usage.requests == 0) {
    gap(ui, kSmall);
    text(ui, fmt("Replies collected elsewhere · no model was asked · {}", whereabouts_of(shown)), kNote,
         "usage");
  } else if ((asks_a_real_model(shown.run.experiment) || shown.report.usage.requests > 0) &&
             !shown.from_gallery) {
    gap(ui, kSmall);
    text(ui, fmt("Used {} · {}", describe(run::usage_of(shown.run)), whereabouts_of(shown)), kNote, "usage");
  }
  // Until its first reply is recorded, only the engine knows its path.
  const std::vector<std::string>& recorded = chosen_result(shown).local_notes;
  if (const std::string served = describe(chosen_result(shown).served); !served.empty())
    text(ui, served, kNote, "served");
  if (shown.activity != Activity::idle && !shown.running_on.empty())
    text(ui, fmt("Running on {}.", join(shown.running_on, " and on ")), kNote, "path");
  else if (!recorded.empty())
    text(ui, join(recorded, " "), kNote, "path");
}

void messages(Ui& ui, App& app) {
  const ShownRun& shown = *app.shown;
  const auto say = [&](Tone tone, const std::string& words) {
    gap(ui, kSmall);
    notice(ui, tone, words);
  };
  if (shown.activity != Activity::idle || shown.details_open) details(ui, shown);
  if (shown.report.stopping) {
    gap(ui, kSmall);
    text(ui, shown.report.stopping->reading, kNote.in(&Theme::ink), "stopping");
  }
  if (shown.storage_fault) storage_fault(ui, app);
  if (shown.activity == Activity::running && !shown.progress.hold_ups.empty()) {
    gap(ui, kSmall);
    text(ui, join(shown.progress.hold_ups, "\n"), kNote.in(&Theme::warning), "hold-ups");
  }
  for (const Error& problem : shown.problems) say(Tone::error, describe(problem));
  correction_offer(ui, app);
  if (!shown.warning.empty()) say(Tone::warning, shown.warning);
}

void recording(Ui& ui, const App& app) {
  gap(ui, kSmall);
  text_link(ui, "to-gallery", "← Real results",
            report::fragment_of(address_of(app.route, kGalleryScreen, app.shown->report.benchmark)));
}

}  // namespace

void run_view(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  const std::vector<RunButton> buttons = buttons_of(app);
  float width = -kSmall;
  for (const RunButton& each : buttons) width += button_width(ui, each.label) + kSmall;
  const auto actions = [&] {
    if (!is_narrow(ui)) gap(ui, kSmall);
    row(ui, [&] {
      for (const RunButton& each : buttons)
        if (button(ui, each.id, each.label, each.options)) each.press();
    });
  };
  columns(ui, {{[&] { title(ui, shown); }}, {.content = actions, .fixed = width}},
          {.stack_below = std::max(680.0F, width + 360), .gutter = 12});
  if (const run::Progress& progress = shown.progress;
      shown.activity != Activity::idle || progress.done < progress.total) {
    gap(ui, 12);
    progress_bar(ui, "Progress", static_cast<double>(progress.done) / std::max<double>(1, progress.total));
  }
  if (shown.from_gallery) recording(ui, app);
  messages(ui, app);
  preparation_view(ui, app, Preparation::Place::run);
  if (!is_busy(app) && !shown.report.complete && !shown.tools.open)
    local_needs_view(ui, app, shown.run.experiment);
  regrading_view(ui, app);
  keys(ui, app);
  if (shown.tools.open) run_tools_view(ui, app);
  gap(ui, is_narrow(ui) ? kSmall : kMedium);
  run_tabs_view(ui, app);
}

}  // namespace demur::ui
