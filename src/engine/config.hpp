// A decoder's shape, from its config.json: Llama (with SmolLM2 and Llama 3), Qwen2 or Qwen3.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace demur::engine {

struct ModelConfig {
  std::uint32_t layers = 0;
  std::uint32_t hidden = 0;
  std::uint32_t intermediate = 0;
  std::uint32_t heads = 0;
  std::uint32_t kv_heads = 0;
  std::uint32_t head_size = 0;
  std::uint32_t vocabulary = 0;
  std::uint32_t most_positions = 0;
  float norm_epsilon = 0;
  bool tied_embeddings = false;  // the output head is the embedding, and is not loaded again
  bool qkv_bias = false;         // Qwen2
  bool qk_norm = false;          // Qwen3: an RMSNorm over each head of the query and key, before rotation
  // head_size / 2 of them, with any scaling applied. Element i of a head rotates with i + head_size / 2.
  std::vector<float> rope_frequencies;
};

// Fails, naming what is not supported, for anything that the engine would compute wrongly.
Result<ModelConfig> read_model_config(std::string_view json, const std::string& file);

}  // namespace demur::engine
