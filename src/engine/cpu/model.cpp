#include "engine/cpu/model.hpp"

#include <Eigen/Core>
#include <cstdint>

#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/cpu/matrix.hpp"
#include "engine/numbers.hpp"
#include "engine/sizes.hpp"

namespace demur::engine {
namespace {

void store_vector(Eigen::ArrayXf& vector, const TensorChunk& chunk) {
  vector.resize(static_cast<Eigen::Index>(chunk.columns));
  read_floats(chunk.type, chunk.bytes, {vector.data(), chunk.columns});
}

}  // namespace

CpuModel make_cpu_model(const ModelConfig& config, const BackendOptions& options) {
  const auto matrix = [&](TensorRole role, std::uint32_t layer = 0) {
    const auto [rows, columns] = matrix_shape(config, role);
    return make_weight_matrix(rows, columns, held_type(options, role, layer));
  };
  using enum TensorRole;
  CpuModel model{.config = config, .embedding = matrix(embedding)};
  if (!config.tied_embeddings) model.head = matrix(head);
  model.layers.reserve(config.layers);
  for (std::uint32_t layer = 0; layer < config.layers; ++layer) {
    model.layers.push_back({.query = matrix(query, layer),
                            .key = matrix(key, layer),
                            .value = matrix(value, layer),
                            .attention_out = matrix(attention_out, layer),
                            .gate = matrix(gate, layer),
                            .up = matrix(up, layer),
                            .down = matrix(down, layer)});
  }
  // After all the weights, so that a larger cache can take the place of this one.
  for (CpuLayer& layer : model.layers) layer.cache = make_cpu_cache(config, options.slots);
  return model;
}

void store_chunk(CpuModel& model, const TensorChunk& chunk) {
  CpuLayer& layer = model.layers[chunk.layer];
  switch (chunk.role) {
    case TensorRole::embedding: return store_rows(model.embedding, chunk);
    case TensorRole::head: return store_rows(model.head, chunk);
    case TensorRole::final_norm: return store_vector(model.final_norm, chunk);
    case TensorRole::attention_norm: return store_vector(layer.attention_norm, chunk);
    case TensorRole::query: return store_rows(layer.query, chunk);
    case TensorRole::key: return store_rows(layer.key, chunk);
    case TensorRole::value: return store_rows(layer.value, chunk);
    case TensorRole::query_bias: return store_vector(layer.query_bias, chunk);
    case TensorRole::key_bias: return store_vector(layer.key_bias, chunk);
    case TensorRole::value_bias: return store_vector(layer.value_bias, chunk);
    case TensorRole::query_norm: return store_vector(layer.query_norm, chunk);
    case TensorRole::key_norm: return store_vector(layer.key_norm, chunk);
    case TensorRole::attention_out: return store_rows(layer.attention_out, chunk);
    case TensorRole::mlp_norm: return store_vector(layer.mlp_norm, chunk);
    case TensorRole::gate: return store_rows(layer.gate, chunk);
    case TensorRole::up: return store_rows(layer.up, chunk);
    case TensorRole::down: return store_rows(layer.down, chunk);
  }
}

}  // namespace demur::engine
