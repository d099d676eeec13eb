// The page's host: it owns the app, draws it when web/page/frames.js asks, and carries out its actions.
// Events: `fonts`, `graphics`, `frame`, `file`, `look_for_runs`. Effects: `present`, `redraw`, `confirm`,
// `switch_theme`, `guard_exit`.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "host/shared/driver.hpp"
#include "ui/app.hpp"

namespace demur::host {

// The shown run's writes to storage, and who waits for them.
struct Writes {
  bool under_way = false;
  bool wanted = false;  // there is more to write after this
  std::vector<std::function<void()>> after_this, after_next;
};

struct Page {
  ui::App app;
  std::unique_ptr<ui::Screen> screen;  // once the fonts have come
  std::shared_ptr<Driver> driver;      // while a run is under way
  bool resume_after_pause = false;     // with the keys as they are then
  std::set<std::string> slots_held;    // of the keyring, when it last changed
  Writes writes;

  bool frame_requested = false;
  bool wake_is_set = false;

  // The report is worked out only for a frame, and no sooner than `report_due_ms`.
  bool report_stale = false;
  double report_due_ms = 0;
};

Page& the_page();

void request_frame(Page& page, double delay_ms = 0);

// Empties the app's queue of actions, in order.
void carry_out_actions(Page& page);

// Brings the report up to date if it is due, and asks for another frame if it is not.
void refresh_if_due(Page& page);

}  // namespace demur::host
