// A dataset on the Hugging Face hub, by name: "hf:OWNER/NAME[@COMMIT][/CONFIG[/SPLIT]]".
// It is read from the Parquet copy that the hub makes of each dataset.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace demur::data {

inline bool is_hub_dataset(std::string_view name) { return name.starts_with("hf:"); }

struct HubDataset {
  std::string id;
  std::string commit;  // of the Parquet copy; these three may be empty
  std::string config;
  std::string split;
};

// Also without "hf:", or as the address of the dataset's page.
Result<HubDataset> parse_hub_dataset(std::string_view name);

std::string name_of(const HubDataset& dataset);

// Fills in the config and the split, and gives that split's files in order, from all those of the copy.
Result<std::vector<std::string>> choose_split(HubDataset& dataset, std::span<const std::string> paths);

}  // namespace demur::data
