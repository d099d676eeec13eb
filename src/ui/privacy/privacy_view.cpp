// The privacy panel: hosts that will be contacted, hosts that were, and the keys that are held.
#include "base/text.hpp"
#include "ui/files/own_file.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

void host_entry(Ui& ui, const std::string& origin, const std::string& detail) {
  gap(ui, 12);
  text(ui, origin, kControl);
  text(ui, detail, kNote);
}

void nothing(Ui& ui, std::string_view words) {
  gap(ui, 12);
  text(ui, words, kNote);
}

std::string what_goes(const run::Contact& contact) {
  return fmt("{}, {}", contact.purpose, contact.with_key ? "with your key" : "with no key");
}

void planned_list(Ui& ui, const App& app) {
  const std::vector<run::Contact> planned = planned_contacts(app.form, app.device);
  for (const run::Contact& contact : planned)
    host_entry(ui, contact.origin, fmt("Gets {}.", what_goes(contact)));
  if (planned.empty()) nothing(ui, "This set-up contacts no host.");
  for (const auto& [when, contacts] : planned_for_run(app))
    for (const run::Contact& contact : contacts)
      host_entry(ui, contact.origin, fmt("{}, gets {}.", when, what_goes(contact)));
}

void contacted_list(Ui& ui, const Privacy& privacy) {
  host_entry(ui, privacy.page_origin, "Served this page’s own files.");
  for (const run::Contact& contact : privacy.contacted) {
    const std::string size = contact.bytes > 0 ? fmt(", {}", counted(contact.bytes, "byte")) : "";
    host_entry(ui, contact.origin,
               fmt("{}{}: {}.", counted(contact.requests, "request"), size, what_goes(contact)));
  }
}

void keys_list(Ui& ui, App& app) {
  bool any = false;
  for (auto& [slot, held] : app.form.keyring) {
    if (trim(held.typed).empty()) continue;
    any = true;
    host_entry(ui, slot.contains(' ') ? capitalised(describe_slot(slot)) : slot,
               held.remember ? "Remembered on this device." : "In this tab’s memory only.");
    gap(ui, kSmall);
    if (button(ui, "forget/" + slot, "Forget")) {
      held = {};
      enqueue(app, StoreKeys{});
    }
    ui.frame.nodes.back().label += " the key for " + describe_slot(slot);
  }
  if (!any) nothing(ui, "None.");
}

void stored_setup_note(Ui& ui, App& app) {
  text(ui, "This tab keeps your set-up for a reload, without keys or files, until you close the tab.", kNote);
  gap(ui, kSmall);
  if (!button(ui, "clear-setup", "Clear the set-up")) return;
  forget_own_file(app);
  replace_form(app, default_form());
  app.reveal = kSetupId;
}

}  // namespace

void privacy_view(Ui& ui, App& app) {
  heading(ui, 2, "Privacy");
  gap(ui, kTight);
  text(ui,
       "Demur runs in this tab, with no server of its own and no analytics. A key goes only to the host that "
       "you entered it for.",
       kNote);
  if (app.privacy.storage_error) {
    gap(ui, kSmall);
    notice(ui, Tone::error, describe(*app.privacy.storage_error), kKeyStorageErrorId);
  }
  if (!disclosure(ui, "privacy", "What is sent where", app.privacy.open)) return;
  gap(ui, kSmall);
  const auto titled = [&](const char* id, const char* title, const Content& content) {
    return Column{[&ui, id, title, content] {
      heading(ui, 3, title);
      group(ui, id, title, content);
    }};
  };
  cards(ui,
        {titled("planned", "Will be contacted", [&] { planned_list(ui, app); }),
         titled("contacted", "Contacted since the page loaded", [&] { contacted_list(ui, app.privacy); }),
         titled("held", "Keys held", [&] { keys_list(ui, app); })},
        {.stack_below = 940});
  if (app.privacy.stored_setup.empty()) return;
  gap(ui, kMedium);
  stored_setup_note(ui, app);
}

}  // namespace demur::ui
