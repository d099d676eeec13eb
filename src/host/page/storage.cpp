// One write is under way at a time, and takes all that has gathered since the last.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "host/page/run_address.hpp"
#include "host/page/runs.hpp"
#include "host/platform/platform.hpp"
#include "run/log/records.hpp"

namespace demur::host {
namespace {

Error fault_of(const Outcome& outcome) {
  const std::string result = text_of(outcome.value);
  if (result == "full")
    return {"", "This browser’s storage is full, so the newest replies are only in this tab",
            "Save the run, or delete a past run to make room."};
  if (result == "changed")
    return {"", "The stored run was changed or deleted elsewhere, so the newest replies are only in this tab",
            "Save the run to keep them."};
  return {"",
          fmt("This browser cannot store the run ({}), so its replies stay only in this tab", outcome.error),
          "Save the run before you close it."};
}

void note_fault(Page& page, const Outcome& outcome) {
  ui::ShownRun& shown = *page.app.shown;
  shown.storage = ui::Storage::in_memory;
  if (!shown.contacted_server) return;  // it costs nothing to make again
  shown.storage_fault = fault_of(outcome);
  page.resume_after_pause = false;
  pause_run(page);
  update_exit_guard(page.app);
  request_frame(page);
}

void write_next(Page& page) {
  ui::ShownRun& shown = *page.app.shown;
  Writes& writes = page.writes;
  if (writes.under_way) return;
  if (!std::exchange(writes.wanted, false) || shown.storage != ui::Storage::in_browser) {
    for (const auto& then : std::exchange(writes.after_next, {})) then();
    return;
  }
  writes.under_way = true;
  writes.after_this = std::exchange(writes.after_next, {});
  // A hidden tab draws no frames, so its progress is not otherwise brought up to date.
  if (page.driver) shown.progress = page.driver->runner->progress(now_ms());
  Json summary = ui::summary_of(shown);
  ui::add_senders_result(summary, shown.senders_result);
  // `shown` outlives the write: `show_run` waits for it.
  perform("run_append",
          {{"id", shown.stored_id}, {"at", shown.stored_chunks}, {"summary", std::move(summary)}}, shown.log,
          [&page, &shown, size = shown.log.size()](const Outcome& outcome) {
            if (text_of(outcome.value) != "stored") {
              note_fault(page, outcome);
            } else if (size > 0) {
              shown.log = shown.log.substr(size);  // `erase` would keep the memory
              ++shown.stored_chunks;
            }
            const auto waiting = std::exchange(page.writes.after_this, {});
            page.writes.under_way = false;
            write_next(page);
            for (const auto& then : waiting) then();
          });
}

std::string file_name_of(const run::Run& run) {
  constexpr std::string_view kSafe = "abcdefghijklmnopqrstuvwxyz0123456789.";
  std::string name = ascii_lower(
      shorten(fmt("{}-{}", models::label_of(run.experiment.models.front()), run.dataset.name), 100));
  std::ranges::replace_if(name, [&](char letter) { return !kSafe.contains(letter); }, '-');
  return fmt("demur-{}.jsonl", name);
}

}  // namespace

void store_records(Page& page, const std::string& lines) {
  ui::ShownRun& shown = *page.app.shown;
  shown.log += lines;
  if (!lines.empty()) shown.saved = false;
  page.writes.wanted = true;
  write_next(page);
}

void when_stored(Page& page, std::function<void()> then) {
  Writes& writes = page.writes;
  if (!writes.under_way) return then();
  (writes.wanted ? writes.after_next : writes.after_this).push_back(std::move(then));
}

Task<> until_stored(Page& page) {
  while (page.writes.under_way)
    co_await Callback<std::monostate>([&](const auto& done) { when_stored(page, [done] { done({}); }); });
  co_return {};
}

Task<bool> start_storing(Page& page) {
  ui::ShownRun& shown = *page.app.shown;
  shown.storage_fault.reset();
  if (shown.storage == ui::Storage::declined) co_return true;
  if (shown.stored_id.empty()) {
    if (shown.contacted_server)
      perform("persist", Json::object());
    else
      co_await drop_disposable_runs(page);
    const Outcome created = co_await effect("run_create", Json::object());
    shown.stored_id = text_of(created.value);
    if (shown.stored_id.empty()) note_fault(page, created);
    name_run_in_address(page);
  }
  if (!shown.stored_id.empty()) shown.storage = ui::Storage::in_browser;
  store_records(page, {});
  co_await until_stored(page);
  co_return !shown.storage_fault;
}

void update_exit_guard(const ui::App& app) {
  const ui::ShownRun* shown = app.shown.get();
  const bool on = shown && (ui::has_unsaved_replies(*shown) ||
                            (shown->activity != ui::Activity::idle && shown->contacted_server));
  perform("guard_exit", {{"on", on}});
}

Task<> save_run(Page& page) {
  ui::ShownRun& shown = *page.app.shown;
  const Json request = {
      {"id", shown.stored_id}, {"count", shown.stored_chunks}, {"name", file_name_of(shown.run)}};
  shown.saved = true;  // before waiting, since a reply that comes meanwhile is not in the file
  const Outcome outcome = co_await effect("run_save", request, shown.log);
  if (!outcome.error.empty() && page.app.shown) {
    // The site's data was cleared, or storage broke. Every reply that counts is still in memory.
    ui::ShownRun& now = *page.app.shown;
    perform("run_save", {{"count", 0}, {"name", file_name_of(now.run)}}, run::rewrite_run(now.run));
    now.warning =
        fmt("The stored run could not be read ({}), so the file was written from this tab’s memory. It "
            "gives the same figures, but lacks replies and grades that were set aside.",
            outcome.error);
    request_frame(page);
  }
  update_exit_guard(page.app);
  co_return {};
}

}  // namespace demur::host
