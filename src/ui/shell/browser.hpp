// What this browser can do.
#pragma once

namespace demur::ui {

struct Browser {
  bool draws = true;           // it has WebGL2
  bool works_offline = false;  // it holds all of the site's files
  bool update_waits = false;
  bool from_disk = false;  // this is the single HTML file
};

}  // namespace demur::ui
