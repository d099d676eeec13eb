// The runs that this browser holds, and the offer to take up the last one.
#include <algorithm>

#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

constexpr std::size_t kListedAtFirst = 5;

std::string standing_of(const PastRun& past) {
  return fmt("{} · {} of {} · {}", past.complete ? "Finished" : "Unfinished", with_commas(past.done),
             with_commas(past.total), past.date);
}

void past_run_row(Ui& ui, App& app, const PastRun& past) {
  const auto what = [&] {
    text(ui, past.title, {15, 22, Face::strong});
    text(ui, standing_of(past), kNote);
  };
  const auto finding = [&] {
    text(ui, past.headline.empty() ? "No figure yet" : past.headline, {15, 22});
    if (!past.headline.empty()) text(ui, past.basis, kNote);
    if (!past.simulated) return;
    gap(ui, kTight);
    badge(ui, "Simulated", &Theme::warning);
  };
  const auto action = [&](const std::string& label, PageAction wanted) {
    if (button(ui, fmt("past/{}/{}", past.id, label), label, {.disabled = is_busy(app)}))
      enqueue(app, std::move(wanted));
    ui.frame.nodes.back().label += " " + past.title;
  };
  const auto actions = [&] {
    row(ui, [&] {
      action("Open", OpenPastRun{past});
      action("Delete", DeletePastRun{past});
    });
  };
  const float width = button_width(ui, "Open") + kSmall + button_width(ui, "Delete");
  columns(ui, {{what}, {finding}, {.content = actions, .fixed = width}}, {.gutter = kSmall});
}

}  // namespace

void resume_offer_view(Ui& ui, App& app) {
  const auto past = std::ranges::find(app.past_runs, false, &PastRun::complete);
  if (past == app.past_runs.end()) return;
  const auto what = [&] {
    text(ui, past->title, kHeading);
    text(ui, standing_of(*past), kNote, "offer");
  };
  const auto action = [&] {
    if (button(ui, "resume-offer", "Resume", {.primary = true, .disabled = is_busy(app)}))
      enqueue(app, OpenPastRun{.run = *past, .resume = true});
  };
  panel(ui, faded(ui.theme.accent, 0.1F), [&] {
    columns(ui, {{what}, {.content = action, .fixed = button_width(ui, "Resume")}}, {.stack_below = 0});
  });
  gap(ui, kLarge);
}

void past_runs_view(Ui& ui, App& app) {
  std::vector<const PastRun*> runs;
  for (const PastRun& past : app.past_runs)
    if (!app.shown || past.id != app.shown->stored_id) runs.push_back(&past);
  if (runs.empty()) return error_view(ui, app, ErrorSpot::past_runs);
  const std::size_t listed = app.all_past_runs ? runs.size() : std::min(runs.size(), kListedAtFirst);
  gap(ui, kSection);
  heading(ui, 2, "Past runs", kTitle);
  text(ui, "Stored in this browser only: save a run to keep it for good. Intervals are 95%.", kNote);
  error_view(ui, app, ErrorSpot::past_runs);
  gap(ui, kMedium);
  card(ui, [&] {
    for (std::size_t i = 0; i < listed; ++i) {
      if (i > 0) {
        gap(ui, kMedium);
        rule(ui);
        gap(ui, kMedium);
      }
      past_run_row(ui, app, *runs[i]);
    }
  });
  if (listed == runs.size()) return;
  gap(ui, kSmall);
  if (button(ui, "all-past-runs", fmt("Show all {}", runs.size()))) app.all_past_runs = true;
}

}  // namespace demur::ui
