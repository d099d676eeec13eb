// A model's weights on the GPU.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/gpu/device.hpp"

namespace demur::engine {

// Padded rows, one after another, in as many buffers as the adapter's limit asks for.
// A row is of 16-bit numbers, or of 8-bit integers and then 32 bytes that start with their scale.
struct GpuMatrix {
  struct Part {
    GpuBuffer buffer{};
    std::uint32_t first_row = 0;
    std::uint32_t rows = 0;
  };
  std::vector<Part> parts;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::uint32_t row_bytes = 0;
  std::string_view format;  // the constant that shaders/weights.wgsl knows it by
};

struct GpuLayer {
  GpuBuffer attention_norm{};
  GpuMatrix qkv;            // the rows of query, key and value
  GpuBuffer qkv_vectors{};  // their bias, then the gains of the query's norm and the key's
  GpuMatrix attention_out;
  GpuBuffer mlp_norm{};
  GpuMatrix gate_up;  // 32 rows of each by turns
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
