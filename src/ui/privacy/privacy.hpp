// What the privacy panel lists.
#pragma once

#include <optional>
#include <string>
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
  std::optional<Error> storage_error;  // why a key could not be remembered or forgotten
};

// Where requests would go, and what for. The counts are zero. A form need not be complete.
std::vector<run::Contact> planned_contacts(const Form& form, const Device& device = {});
std::vector<run::Contact> planned_contacts(const run::Experiment& experiment, const Keyring& keyring);

// The hub, for each local model that is not here yet.
std::vector<run::Contact> planned_downloads(const run::Experiment& experiment, const Keyring& keyring,
                                            const Device& device);

}  // namespace demur::ui
