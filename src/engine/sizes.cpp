#include "engine/sizes.hpp"

#include <algorithm>
#include <bit>

#include "engine/numbers.hpp"
#include "engine/packing.hpp"

namespace demur::engine {
namespace {

constexpr TensorRole kLayerMatrices[] = {TensorRole::query,         TensorRole::key,  TensorRole::value,
                                         TensorRole::attention_out, TensorRole::gate, TensorRole::up,
                                         TensorRole::down};

double weights_in(const ModelConfig& config, TensorRole role) {
  const auto [rows, columns] = matrix_shape(config, role);
  return 1.0 * rows * columns;
}

double slot_bytes(const ModelConfig& config) {
  return 2.0 * config.head_size * config.kv_heads * config.layers * sizeof(float);
}

}  // namespace

std::pair<std::uint32_t, std::uint32_t> matrix_shape(const ModelConfig& config, TensorRole role) {
  const std::uint32_t queries = config.heads * config.head_size;
  const std::uint32_t keys = config.kv_heads * config.head_size;
  switch (role) {
    using enum TensorRole;
    case embedding:
    case head: return {config.vocabulary, config.hidden};
    case final_norm:
    case attention_norm:
    case mlp_norm: return {1, config.hidden};
    case query: return {queries, config.hidden};
    case key:
    case value: return {keys, config.hidden};
    case query_bias: return {1, queries};
    case key_bias:
    case value_bias: return {1, keys};
    case query_norm:
    case key_norm: return {1, config.head_size};
    case attention_out: return {config.hidden, queries};
    case gate:
    case up: return {config.intermediate, config.hidden};
    case down: return {config.hidden, config.intermediate};
  }
  std::unreachable();
}

BackendOptions with_sizes(const ModelConfig& config, BackendOptions options) {
  double layer_weights = 0;
  for (const TensorRole role : kLayerMatrices) layer_weights += config.layers * weights_in(config, role);
  // The cache starts at about half of what the weights take at 16 bits.
  const double cache_bytes = std::clamp(layer_weights, 192e6, 800e6);
  options.slots =
      static_cast<std::uint32_t>(std::clamp(cache_bytes / slot_bytes(config), 2048.0, 16384.0)) / 64 * 64;
  // A system takes a GPU for hung after a few seconds, so a larger model gets a shorter step.
  options.most_step_tokens =
      std::bit_floor(static_cast<std::uint32_t>(std::clamp(4e11 / layer_weights, 128.0, 512.0)));
  options.most_step_samples = 64;
  // Its rounding is lost in that of packed weights. At 16 bits, it would be the largest error.
  options.half_cache = is_packed(held_type(options, TensorRole::query));
  return options;
}

double model_bytes(const ModelConfig& config, const BackendOptions& options) {
  const auto bytes_of = [&](TensorRole role, std::uint32_t layer = 0) {
    return weights_in(config, role) * held_bytes_per_weight(held_type(options, role, layer));
  };
  double bytes = bytes_of(TensorRole::embedding) + (slot_bytes(config) * options.slots);
  if (!config.tied_embeddings) bytes += bytes_of(TensorRole::head);
  for (std::uint32_t layer = 0; layer < config.layers; ++layer)
    for (const TensorRole role : kLayerMatrices) bytes += bytes_of(role, layer);
  return bytes;
}

}  // namespace demur::engine
