// What the privacy panel lists.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "run/schedule/contacts.hpp"
#include "ui/models/device.hpp"
#include "ui/setup/form.hpp"

namespace demur::ui {

inline constexpr const char* kKeyStorageErrorId = "key-storage-error";

struct Privacy {
  bool open = false;
  std::string page_origin;
  std::vector<run::Contact> contacted;
  std::string stored_setup;            // what the tab's storage holds of the form
  std::optional<Error> storage_error;  // why a key could not be remembered or forgotten
};

// Where requests would go, and what for. The counts are zero. A form need not be complete.
std::vector<run::Contact> planned_contacts(const Form& form, const Device& device = {});
std::vector<run::Contact> planned_contacts(const run::Experiment& experiment, const Keyring& keyring);

// The hub, for each local model that is not here yet.
std::vector<run::Contact> planned_downloads(const run::Experiment& experiment, const Keyring& keyring,
                                            const Device& device);

struct App;

struct PlannedWork {
  std::string_view when;  // "If you extend the run above"
  std::vector<run::Contact> contacts;
};

// For each thing that the user could now have the shown run do.
std::vector<PlannedWork> planned_for_run(const App& app);

}  // namespace demur::ui
