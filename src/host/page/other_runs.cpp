#include "host/page/other_runs.hpp"

#include <memory>
#include <utility>

#include "host/page/runs.hpp"
#include "run/log/reader.hpp"
#include "ui/runs/other_runs.hpp"

namespace demur::host {
namespace {

void take_run(Page& page, const std::string& name, const std::string& stored_id, Result<run::Run> run) {
  ui::OtherRuns& others = page.app.other_runs;
  others.error.reset();
  if (run)
    ui::add_other_run(others, {name, stored_id, std::move(*run)});
  else
    others.error = run.error();
  // It may have been opened while it was being read.
  if (page.app.shown) ui::drop_stored_run(others, page.app.shown->stored_id);
  request_frame(page);
}

Task<> take_stored_run(Page& page, ui::PastRun past) {
  const std::unique_ptr<ui::ShownRun> read = co_await read_past_run(past);
  take_run(page, "run of " + past.date, past.id, std::move(read->run));
  co_return {};
}

}  // namespace

void add_stored_run(Page& page, const ui::PastRun& past) {
  launch(take_stored_run(page, past),
         [&page](const Error& error) { take_run(page, "", "", std::unexpected(error)); });
}

bool take_other_run_file(Page& page, const Outcome& event) {
  if (text_of(member(event.value, "id")) != ui::kOtherRunFileId) return false;
  const std::string name = text_of(member(event.value, "name"));
  take_run(page, name, "",
           run::read_run(event.bytes, name).transform([](run::ReadRun read) { return std::move(read.run); }));
  return true;
}

}  // namespace demur::host
