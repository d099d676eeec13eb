// The safetensors format: eight bytes that give a JSON header's size, the header, then the tensors' bytes.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace demur::engine {

inline constexpr std::uint32_t kSafetensorsPrefix = 8;

struct StoredTensor {
  std::string type;  // as the format names it: "BF16"
  std::vector<std::uint64_t> shape;
  std::uint64_t offset = 0;  // from the start of the file
  std::uint64_t size = 0;
};

struct WeightFile {
  std::string name;
  std::map<std::string, StoredTensor> tensors;
};

// From the file's first bytes.
Result<std::uint32_t> safetensors_header_size(std::string_view prefix, std::uint64_t file_size,
                                              const std::string& file);

// Every tensor that it gives lies inside the file, and overlaps no other.
Result<WeightFile> read_safetensors_header(std::string_view header, std::uint64_t file_size,
                                           const std::string& file);

// The files that a sharded model's model.safetensors.index.json names.
Result<std::vector<std::string>> read_shard_names(std::string_view json, const std::string& file);

}  // namespace demur::engine
