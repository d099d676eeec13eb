#include "host/page/other_runs.hpp"

#include "base/text.hpp"
#include "run/log/records.hpp"
#include "ui/runs/other_runs.hpp"

namespace demur::host {
namespace {

void take_run(Page& page, const std::string& name, const std::string& stored_id, const std::string& bytes,
              const std::string& fault) {
  ui::OtherRuns& others = page.app.other_runs;
  others.error.reset();
  if (!fault.empty())
    others.error = Error{name, fmt("the browser could not read it ({})", fault), "Choose it again."};
  else if (auto read = run::read_run(bytes, name))
    ui::add_other_run(others, {name, stored_id, std::move(read->run)});
  else
    others.error = read.error();
  // It may have been opened while it was being read.
  if (page.app.shown) ui::drop_stored_run(others, page.app.shown->stored_id);
  request_frame(page);
}

}  // namespace

void add_stored_run(Page& page, const ui::PastRun& past) {
  // Reading needs no lock: it sees whole chunks, even while another tab appends.
  perform("run_read", {{"id", past.id}}, {}, [&page, past](const Outcome& stored) {
    take_run(page, "run of " + past.date, past.id, stored.bytes, stored.error);
  });
}

bool take_other_run_file(Page& page, const Outcome& event) {
  if (text_of(member(event.value, "id")) != ui::kOtherRunFileId) return false;
  take_run(page, text_of(member(event.value, "name")), "", event.bytes,
           text_of(member(event.value, "error")));
  return true;
}

}  // namespace demur::host
