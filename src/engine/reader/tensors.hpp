// Tensors of a safetensors file, from those of its bytes that are in memory.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/embedded.hpp"
#include "engine/reader/encoder.hpp"
#include "engine/safetensors.hpp"

namespace demur::engine {

// reader/encoder.json and reader/heads.safetensors.
std::span<const EmbeddedFile> reader_files();

struct FilePart {
  std::uint64_t offset = 0;
  std::string bytes;
};

// Each tensor's name gets `prefix`. The source views `file` and `parts`.
TensorSource tensors_in(const WeightFile& file, std::span<const FilePart> parts, std::string prefix = "");

// `start` holds at least the header. Throws Error.
WeightFile header_in(std::string_view start, std::uint64_t file_size, const std::string& name);

}  // namespace demur::engine
