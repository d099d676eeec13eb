// Which bytes of which file a model needs, in pieces small enough to stream.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/safetensors.hpp"

namespace demur::engine {

inline constexpr std::uint32_t kChunkBytes = 4 << 20;

struct WeightRead {
  std::size_t file = 0;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  TensorChunk chunk;  // without its bytes
  // Set where the file has the rows that rotate together side by side, as llama.cpp stores Llama's.
  std::uint32_t interleaved_head_size = 0;
};

struct LoadPlan {
  std::vector<WeightRead> reads;
  std::uint64_t bytes = 0;
  NumberType stored_type = NumberType::bf16;
  MatrixTypes types;
};

struct NeededTensor {
  TensorRole role = TensorRole::embedding;
  std::uint32_t layer = 0;
  std::string safetensors_name;
  std::string gguf_name;
  std::vector<std::uint64_t> shape;  // a matrix's rows come first
};

std::vector<NeededTensor> needed_tensors(const ModelConfig& config);

// Adds the reads of a whole tensor to the plan, each of about `chunk_bytes`.
void plan_reads(LoadPlan& plan, const WeightRead& whole, std::uint32_t chunk_bytes);

// Fails if a tensor is missing, or is not of the shape that the config gives it.
Result<LoadPlan> plan_loading(const ModelConfig& config, std::span<const WeightFile> files,
                              std::uint32_t chunk_bytes = kChunkBytes);

void load_chunk(Backend& backend, const WeightRead& read, std::string_view bytes);

// Feeds a whole safetensors file that is already in memory. The caller then calls `finish_loading`.
Result<> load_weights(Backend& backend, const ModelConfig& config, std::string_view safetensors,
                      std::uint32_t chunk_bytes = kChunkBytes);

}  // namespace demur::engine
