#include "host/page/run_address.hpp"

#include <string>

#include "base/json.hpp"
#include "host/page/links.hpp"
#include "host/page/runs.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {
namespace {

Task<> reopen_run(Page& page, std::string id) {
  const Loading loading(page, "the run");
  const Json row = co_await stored_row(id);
  if (row.is_null())
    throw Error{"This address", "it names a run that is not stored in this browser",
                "To send a run to someone, make a link under its Share tab, or save it as a file."};
  co_return co_await open_past_run(page, ui::past_run_of(row), false);
}

}  // namespace

void go_to_shown_run(Page& page) {
  const ui::App& app = page.app;
  (app.shown && ui::is_at_run(app.route) ? go_instead_to : go_to)(page, ui::address_of_run(app));
}

void name_run_in_address(Page& page) {
  if (ui::is_at_run(page.app.route)) go_instead_to(page, ui::address_of_run(page.app));
}

void show_run_at_address(Page& page) {
  const ui::App& app = page.app;
  const std::string& id = app.route.address.rest;
  const bool keeps_shown = app.shown && (id == app.shown->stored_id || ui::has_unsaved_replies(*app.shown));
  if (id.empty() || keeps_shown || ui::is_busy(app)) return name_run_in_address(page);
  launch(reopen_run(page, id), [&page](const Error& error) {
    name_run_in_address(page);
    ui::show_error(page.app, ui::ErrorSpot::top, error);
    request_frame(page);
  });
}

}  // namespace demur::host
