#include "host/page/setup_store.hpp"

#include <string>
#include <utility>

#include "host/platform/platform.hpp"
#include "ui/setup/stored_form.hpp"

namespace demur::host {
namespace {

// NOLINTNEXTLINE(performance-unnecessary-value-param): EventHandler fixes the signature.
const EventHandler kStoredSetup("kept_setup", [](Outcome event) {
  ui::App& app = the_page().app;
  app.privacy.stored_setup = text_of(event.value);
  ui::replace_form(app, ui::form_from_stored(app.privacy.stored_setup));
});

}  // namespace

void store_setup(Page& page) {
  ui::App& app = page.app;
  // A frame shares the storage of its tab.
  if (app.opened_link.own_form || ui::is_embedded(app.route)) return;
  std::string text = ui::form_to_store(app.form);
  if (text == app.privacy.stored_setup) return;
  perform("keep_in_tab", {{"name", "setup"}, {"text", text}});
  if (text.empty() != app.privacy.stored_setup.empty()) request_frame(page);  // the privacy panel says which
  app.privacy.stored_setup = std::move(text);
}

}  // namespace demur::host
