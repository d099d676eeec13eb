#include "host/page/keys.hpp"

#include <set>
#include <utility>

#include "host/page/local.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/network.hpp"
#include "models/url.hpp"

namespace demur::host {
namespace {

std::map<std::string, std::string>& stored_keys() {
  static std::map<std::string, std::string> keys;
  return keys;
}

void store_key(Page& page, const std::string& origin, const std::string& key) {
  page.app.privacy.storage_error.reset();
  perform("store_key", {{"origin", origin}, {"key", key}}, {}, [&page, origin](const Outcome& outcome) {
    if (outcome.error.empty()) return;
    stored_keys().erase(origin);
    page.app.form.keyring[origin].remember = false;
    page.app.privacy.storage_error =
        Error{origin, "the browser would not change its stored key",
              "Allow this site to store data, or clear its data in the browser’s settings."};
    page.app.reveal = ui::kKeyStorageErrorId;
    request_frame(page);
  });
}

// Whatever is under way began with the keys of that moment.
void stop_using_forgotten_keys(Page& page) {
  ui::App& app = page.app;
  std::set<std::string> held;
  for (const auto& [slot, key] : app.form.keyring)
    if (ui::holds(app.form.keyring, slot)) held.insert(slot);
  const std::set<std::string> before = std::exchange(page.slots_held, held);
  if (std::ranges::includes(held, before)) return;
  for (const auto& [editor, feedback] : app.feedback.by_editor) cancel_requests(editor);
  if (const auto hub = models::origin_of(ui::hub_of(app.device));
      hub && before.contains(*hub) && !held.contains(*hub)) {
    cancel_local(page);
    cancel_requests("");
  }
  if (!page.driver) return;
  page.driver->runner->keep_to(ui::keys_for(app.form, ui::experiment_at_work(*app.shown)));
  if (page.driver->step) page.driver->step();
}

void take_stored_key(const Json& entry) {
  const std::string origin = text_of(member(entry, "origin")), key = text_of(member(entry, "key"));
  Page& page = the_page();
  ui::HeldKey& held = page.app.form.keyring[origin];
  if (!held.remember && !held.typed.empty()) return;  // this tab has a key of its own
  held = {key, !key.empty()};
  stored_keys() = ui::keys_to_remember(page.app.form.keyring);
  stop_using_forgotten_keys(page);
  request_frame(page);
}

// NOLINTBEGIN(performance-unnecessary-value-param): EventHandler fixes the signature.
const EventHandler kStoredKey("stored_key", [](Outcome event) { take_stored_key(event.value); });
const EventHandler kPageOrigin("page_origin", [](Outcome event) {
  the_page().app.privacy.page_origin = text_of(event.value);
});
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace

void store_remembered_keys(Page& page) {
  stop_using_forgotten_keys(page);
  const auto wanted = ui::keys_to_remember(page.app.form.keyring);
  auto before = std::exchange(stored_keys(), wanted);
  for (const auto& entry : before)
    if (!wanted.contains(entry.first)) store_key(page, entry.first, "");
  for (const auto& [origin, key] : wanted)
    if (before[origin] != key) store_key(page, origin, key);
}

}  // namespace demur::host
