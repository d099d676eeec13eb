// A GGUF file's header as a model for the engine, if it is one that the engine computes exactly.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/json_fwd.hpp"
#include "base/result.hpp"
#include "engine/config.hpp"
#include "engine/loading.hpp"

namespace demur::engine {

struct GgufModel {
  ModelConfig config;
  LoadPlan plan;
  // Where the file has an f32 for each of `config.rope_frequencies`, which must be divided by it.
  std::optional<std::uint64_t> rope_factors_offset;
};

// `header` is `{metadata, tensors: [{name, shape, type, offset}]}`, as web/engine/gguf.js reads it: a shape
// has the columns first, a type is its name, and an offset counts from the file's start. Gives none for any
// setting, tensor or type that the engine does not know, which leaves the file to llama.cpp. Fails if the
// file is too short for its tensors.
Result<std::optional<GgufModel>> read_gguf(const Json& header, const std::string& file,
                                           std::uint64_t file_size, std::uint32_t chunk_bytes = kChunkBytes);

}  // namespace demur::engine
