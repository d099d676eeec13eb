// A model's weights on the GPU.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/gpu/device.hpp"

namespace demur::engine {

// Padded rows, one after another, in a buffer for each type, or more where the adapter's limit asks for it.
// A row is of 16-bit numbers, or of blocks: see packing.hpp.
struct GpuMatrix {
  struct Part {
    GpuBuffer buffer{};
    std::uint32_t first_row = 0;
    std::uint32_t rows = 0;
    NumberType type = NumberType::bf16;
  };
  std::vector<Part> parts;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
};

// Where each starts in the product of a layer's `qkv`, and in its `qkv_vectors`. The queries come first.
struct QkvPlaces {
  std::uint32_t keys = 0;
  std::uint32_t values = 0;
  std::uint32_t gains = 0;
};
QkvPlaces qkv_places(const ModelConfig& config);

// What shaders/weights.wgsl needs to know of a type.
ShaderConstants weight_constants(NumberType type);

struct GpuLayer {
  GpuBuffer attention_norm{};
  GpuMatrix qkv;            // the rows of query, key and value
  GpuBuffer qkv_vectors{};  // their bias, then the gains of the query's norm and the key's
  GpuMatrix attention_out;
  GpuBuffer mlp_norm{};
  GpuMatrix gate_up;  // 32 rows of each by turns, so the two must be of one type
  GpuMatrix down;
};

struct GpuWeights {
  GpuMatrix embedding;
  std::vector<GpuLayer> layers;
  GpuBuffer final_norm{};
  GpuMatrix head;
};

GpuWeights allocate_weights(GpuDevice& device, const ModelConfig& config, const BackendOptions& options);
void write_weights(GpuDevice& device, const GpuWeights& weights, const ModelConfig& config,
                   const TensorChunk& chunk);

}  // namespace demur::engine
