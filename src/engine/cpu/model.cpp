#include "engine/cpu/model.hpp"

#include <Eigen/Core>
#include <cstdint>

#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/cpu/matrix.hpp"
#include "engine/numbers.hpp"

namespace demur::engine {
namespace {

void store_vector(Eigen::ArrayXf& vector, const TensorChunk& chunk) {
  vector.resize(static_cast<Eigen::Index>(chunk.columns));
  read_floats(chunk.type, chunk.bytes, {vector.data(), chunk.columns});
}

}  // namespace

double cpu_model_bytes(const ModelConfig& config, const BackendOptions& options) {
  const double query_size = 1.0 * config.heads * config.head_size;
  const double key_size = 1.0 * config.kv_heads * config.head_size;
  const double layer_rows = (2 * query_size) + (2 * key_size) + (3.0 * config.intermediate);
  const double rows =
      (layer_rows * config.layers) + ((config.tied_embeddings ? 1.0 : 2.0) * config.vocabulary);
  const double cached = 2 * key_size * config.layers * options.slots;
  return (rows * config.hidden * options.weight_bits / 8) + (cached * sizeof(float));
}

CpuModel make_cpu_model(const ModelConfig& config, const BackendOptions& options) {
  const std::uint32_t query_size = config.heads * config.head_size;
  const std::uint32_t key_size = config.kv_heads * config.head_size;
  CpuModel model{.config = config,
                 .embedding = make_weight_matrix(config.vocabulary, config.hidden, options)};
  if (!config.tied_embeddings) model.head = make_weight_matrix(config.vocabulary, config.hidden, options);
  model.layers.reserve(config.layers);
  for (std::uint32_t layer = 0; layer < config.layers; ++layer) {
    model.layers.push_back({
        .query = make_weight_matrix(query_size, config.hidden, options),
        .key = make_weight_matrix(key_size, config.hidden, options),
        .value = make_weight_matrix(key_size, config.hidden, options),
        .attention_out = make_weight_matrix(config.hidden, query_size, options),
        .gate = make_weight_matrix(config.intermediate, config.hidden, options),
        .up = make_weight_matrix(config.intermediate, config.hidden, options),
        .down = make_weight_matrix(config.hidden, config.intermediate, options),
        .cached_keys = Activations(key_size, options.slots),
        .cached_values = Activations(key_size, options.slots),
    });
  }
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
