#pragma once

#include "data/tables/table.hpp"
#include "host/platform/task.hpp"
#include "models/local/hub.hpp"
#include "run/operations/operations.hpp"

namespace demur::host {

struct HubTable {
  data::Table table;  // its `file` is the dataset's whole name, with the commit, config and split
  run::Provenance provenance;
};

// Call it only for a dataset that the user chose. With no network it reads what it cached. Throws Error.
Task<HubTable> load_hub_table(models::Hub hub, std::string name);

}  // namespace demur::host
