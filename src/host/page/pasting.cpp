#include "host/page/pasting.hpp"

#include <utility>
#include <vector>

#include "base/text.hpp"
#include "data/items/dataset.hpp"
#include "host/page/links.hpp"
#include "host/page/runs.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/links.hpp"
#include "report/links/link_in_text.hpp"

namespace demur::host {
namespace {

Task<> go_to_link(Page& page, std::vector<report::Address> readings) {
  report::Address address = co_await whole_reading(std::move(readings));
  if (ui::is_presenting(page.app.route)) address.settings["present"];
  go_to(page, std::move(address));
  page.app.reveal = ui::kTopId;
  co_return {};
}

const EventHandler kPaste("paste", [](Outcome event) {
  Page& page = the_page();
  if (ui::is_embedded(page.app.route) || open_pasted_link(page, event.bytes)) return;
  // One line is no table, and may be a key.
  if (trim(event.bytes).find_first_of("\r\n") != std::string_view::npos)
    give_file("dropped", ui::kPastedName, std::move(event.bytes));
});

}  // namespace

bool open_pasted_link(Page& page, std::string_view text) {
  std::vector<report::Address> readings = report::link_readings(text);
  if (readings.empty() || data::read_items(text, ui::kPastedName)) return false;
  launch_job(page, go_to_link(page, std::move(readings)), ui::ErrorSpot::top);
  return true;
}

}  // namespace demur::host
