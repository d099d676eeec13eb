#include "ui/runs/other_runs_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/runs/other_runs.hpp"

namespace demur::ui {
namespace {

// A name and a note, with a button beside them. True when it is pressed.
bool run_row(Ui& ui, const std::string& id, const std::string& name, const std::string& note,
             const std::string& action) {
  bool pressed = false;
  const auto what = [&] {
    text(ui, name, {15, 22, Face::strong});
    text(ui, note, kNote);
  };
  const auto act = [&] {
    pressed = button(ui, id, action);
    ui.frame.nodes.back().label += " " + name;
  };
  columns(ui, {{what}, {.content = act, .fixed = button_width(ui, action)}}, {.stack_below = 0});
  gap(ui, kSmall);
  return pressed;
}

void added_runs(Ui& ui, OtherRuns& others, const run::Run& shown) {
  std::size_t position = 0;
  auto removed = others.runs.end();
  for (auto other = others.runs.begin(); other != others.runs.end(); ++other) {
    const run::Run& run = other->run;
    const std::string note =
        run.experiment.benchmark == shown.experiment.benchmark
            ? fmt("{} · {}", title_of(run), counted(std::ssize(run.items), "item"))
            : fmt("Not used: it measures {}, and this run {}.", benchmark_of(run.experiment).title,
                  benchmark_of(shown.experiment).title);
    if (run_row(ui, fmt("other-runs/remove/{}", position++), other->name, note, "Remove")) removed = other;
  }
  if (removed == others.runs.end()) return;
  others.runs.erase(removed);
  ++others.edition;
}

}  // namespace

void other_runs_view(Ui& ui, App& app) {
  OtherRuns& others = app.other_runs;
  added_runs(ui, others, app.shown->run);
  std::vector<const PastRun*> stored;
  for (const PastRun& past : app.past_runs)
    if (past.id != app.shown->stored_id && !std::ranges::contains(others.runs, past.id, &OtherRun::stored_id))
      stored.push_back(&past);
  row(ui, [&] {
    if (!stored.empty() &&
        button(ui, "other-runs/past", others.picker_open ? "Hide past runs" : "Add a past run"))
      others.picker_open = !others.picker_open;
    file_button(ui, kOtherRunFileId, "Add a run file", ".jsonl,.run");
  });
  if (others.error) {
    gap(ui, kSmall);
    notice(ui, Tone::error, describe(*others.error), "other-runs/error");
  }
  if (!others.picker_open || stored.empty()) return;
  gap(ui, kMedium);
  for (const PastRun* past : stored) {
    const std::string note =
        fmt("{} · {}", past->date, past->headline.empty() ? "No figure yet" : past->headline);
    if (!run_row(ui, "other-runs/add/" + past->id, past->title, note, "Add")) continue;
    enqueue(app, AddOtherRun{*past});
    others.picker_open = false;
    app.reveal = kOtherRunFileId;
  }
}

}  // namespace demur::ui
