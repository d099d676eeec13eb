// Listing, opening and deleting the runs that this browser holds.
#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "host/page/local.hpp"
#include "host/page/runs.hpp"
#include "host/platform/platform.hpp"
#include "run/log/reader.hpp"

namespace demur::host {
namespace {

void check(const Outcome& outcome, const ui::PastRun& past) {
  if (!outcome.error.empty())
    throw Error{past.title, fmt("the browser could not reach it ({})", outcome.error), "Reload the page."};
}

// Lets go of a stored run, unless `id` has been taken over.
struct Held {
  std::string id;
  ~Held() {
    if (!id.empty()) perform("run_unlock", {{"id", id}});
  }
};

Task<std::string> lock(const ui::PastRun& past) {
  const Outcome locked = co_await effect("run_lock", {{"id", past.id}});
  check(locked, past);
  if (is_true(locked.value)) co_return past.id;
  throw Error{past.title, "this run is open in another tab, and only one at a time may use it",
              "Go to that tab, or close it and try again."};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): EventHandler fixes the signature.
const EventHandler kLook("look_for_runs", [](Outcome) {
  refresh_past_runs(the_page());
  refresh_downloads(the_page());
});

}  // namespace

Task<std::unique_ptr<ui::ShownRun>> read_past_run(ui::PastRun past) {
  run::RunReader reader(past.title);
  const Outcome stored = co_await effect_in_parts("run_read", {{"id", past.id}},
                                                  [&](std::string_view bytes) { reader.take(bytes); });
  check(stored, past);
  auto shown = std::make_unique<ui::ShownRun>();
  shown->run = reader.finish().run;
  shown->storage = ui::Storage::in_browser;
  shown->stored_chunks = static_cast<std::uint32_t>(number_of(stored.value));
  shown->contacted_server = !past.disposable;
  shown->used_slots = past.used_slots;
  co_return shown;
}

void refresh_past_runs(Page& page) {
  // Without storage there are none. The user is told of that when it matters: as a run starts.
  perform("runs_list", Json::object(), {}, [&page](const Outcome& listed) {
    std::vector<ui::PastRun>& runs = page.app.past_runs;
    runs.clear();
    for (const Json& row : listed.value) runs.push_back(ui::past_run_of(row));
    std::ranges::sort(runs, std::greater{}, &ui::PastRun::updated_ms);
    ui::tell_apart(runs);
    if (page.screen) request_frame(page);
  });
}

Task<Json> stored_row(std::string id) {
  const Outcome listed = co_await effect("runs_list", Json::object());
  for (const Json& row : listed.value)
    if (text_of(member(row, "id")) == id) co_return row;
  co_return Json();
}

Task<> open_past_run(Page& page, ui::PastRun past, bool resume) {
  {
    const Loading loading(page, "the run");
    Held held{co_await lock(past)};
    std::unique_ptr<ui::ShownRun> shown = co_await read_past_run(past);
    const Json row = co_await stored_row(past.id);
    shown->senders_result = ui::senders_result_in(member(row, "summary"), shown->run.experiment);
    if (!co_await may_replace_run(page.app)) co_return {};
    shown->stored_id = std::exchange(held.id, {});
    co_await show_run(page, std::move(shown));
  }
  if (resume && !ui::asks_for_keys_first(*page.app.shown, page.app.form.keyring))
    co_await drive_shown_run(page, run::Scope::everything);
  co_return {};
}

Task<> delete_past_run(Page& page, ui::PastRun past) {
  const Loading loading(page, "the run");
  const Held held{co_await lock(past)};
  const Json question =
      fmt("Delete “{}” ({}) from this browser? Its replies cannot be brought back.", past.title, past.date);
  if (!is_true((co_await effect("confirm", question)).value)) co_return {};
  check(co_await effect("run_delete", {{"id", past.id}}), past);
  refresh_past_runs(page);
  co_return {};
}

Task<> drop_disposable_runs(Page& page) {
  const Outcome listed = co_await effect("runs_list", Json::object());
  for (const Json& row : listed.value) {
    const ui::PastRun past = ui::past_run_of(row);
    const Json which = {{"id", past.id}};
    if (!past.disposable || !is_true((co_await effect("run_lock", which)).value)) continue;
    const Held held{past.id};
    co_await effect("run_delete", which);
  }
  refresh_past_runs(page);
  co_return {};
}

}  // namespace demur::host
