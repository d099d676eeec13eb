// The user's own file in the page: reading it, and scoring its replies.
#pragma once

#include <string>

#include "data/tables/table.hpp"
#include "host/page/page.hpp"
#include "host/shared/datasets.hpp"

namespace demur::host {

// One that was dropped or pasted, and not picked in the form, may also choose the evaluation.
Task<> open_own_file(Page& page, std::string name, std::string bytes, bool unasked);

// For the shown run's Extend, with the run's own mapping.
Task<> open_own_file_again(Page& page, std::string name, std::string bytes);

Task<> open_sheet(Page& page, std::string sheet);
Task<> open_hub_dataset(Page& page);
Task<> score_replies(Page& page);

// The table, read as that experiment read it. Throws Error.
LoadedDataset usable_items(const data::Table& table, const run::Experiment& experiment);

// Those of an experiment whose dataset is on the hub.
Task<LoadedDataset> load_hub_items(Page& page, run::Experiment experiment);

// The shown run's imported replies, as a new run of the default benchmark.
Task<> rescore_for_second_pass(Page& page);

}  // namespace demur::host
