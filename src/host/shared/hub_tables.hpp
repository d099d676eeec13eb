#pragma once

#include <map>

#include "data/tables/table.hpp"
#include "host/platform/task.hpp"
#include "models/local/hub.hpp"

namespace demur::host {

struct HubTable {
  data::Table table;  // its `file` is the dataset's whole name, with the commit, config and split
  std::map<std::string, std::string> files;  // the SHA-256 of each, by its name
};

// Call it only for a dataset that the user chose. With no network it reads what it cached. Throws Error.
Task<HubTable> load_hub_table(models::Hub hub, std::string name);

}  // namespace demur::host
