#include "engine/cpu/forward.hpp"

#include <Eigen/Core>
#include <cmath>
#include <cstdint>
#include <vector>

#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/cpu/attention.hpp"
#include "engine/cpu/matrix.hpp"
#include "engine/cpu/model.hpp"

namespace demur::engine {
namespace {

using Eigen::ArrayXf;
using Eigen::Index;

// Rotary position embedding (RoPE; Su et al., 2021): the angles for each token of a step.
struct Rope {
  Activations cosines, sines;
};

// RMSNorm of each run of weight.size() values: a whole token, or one head of it.
Activations rms_norm(Activations x, const ArrayXf& weight, float epsilon) {
  Eigen::Map<Activations> runs(x.data(), weight.size(), x.size() / weight.size());
  for (auto run : runs.colwise()) run = run * (1 / std::sqrt(run.square().mean() + epsilon)) * weight;
  return x;
}

Rope rope_at(const Step& step, const std::vector<float>& frequencies) {
  Activations angles(frequencies.size(), step.tokens.size());
  for (Index token = 0; token < angles.cols(); ++token)
    for (Index i = 0; i < angles.rows(); ++i)
      angles(i, token) = static_cast<float>(step.tokens[token].position) * frequencies[i];
  return {angles.unaryExpr([](float angle) { return std::cos(angle); }),
          angles.unaryExpr([](float angle) { return std::sin(angle); })};
}

void apply_rope(Activations& x, const Rope& rope) {
  const Index half = rope.sines.rows();
  ArrayXf rotated(half);
  for (Index token = 0; token < x.cols(); ++token) {
    for (Index head = 0; head < x.rows(); head += 2 * half) {
      auto first = x.col(token).segment(head, half);
      auto second = x.col(token).segment(head + half, half);
      rotated = first * rope.cosines.col(token) - second * rope.sines.col(token);
      second = second * rope.cosines.col(token) + first * rope.sines.col(token);
      first = rotated;
    }
  }
}

Activations attention(const ModelConfig& config, CpuLayer& layer, const Step& step, const Rope& rope,
                      const Activations& x) {
  Activations queries = multiply(layer.query, x);
  Activations keys = multiply(layer.key, x);
  Activations values = multiply(layer.value, x);
  if (config.qkv_bias) {
    queries.colwise() += layer.query_bias;
    keys.colwise() += layer.key_bias;
    values.colwise() += layer.value_bias;
  }
  if (config.qk_norm) {
    queries = rms_norm(queries, layer.query_norm, config.norm_epsilon);
    keys = rms_norm(keys, layer.key_norm, config.norm_epsilon);
  }
  apply_rope(queries, rope);
  apply_rope(keys, rope);
  return multiply(layer.attention_out, attend(config, layer.cache, step, queries, keys, values));
}

Activations mlp(const CpuLayer& layer, const Activations& x) {
  const Activations gate = multiply(layer.gate, x);
  return multiply(layer.down, gate / (1 + (-gate).exp()) * multiply(layer.up, x));
}

}  // namespace

Activations forward(CpuModel& model, const Step& step, const std::vector<std::uint32_t>& wanted) {
  const ModelConfig& config = model.config;
  const Rope rope = rope_at(step, config.rope_frequencies);

  Activations x(config.hidden, step.tokens.size());
  for (Index token = 0; token < x.cols(); ++token)
    x.col(token) = matrix_row(model.embedding, static_cast<Index>(step.tokens[token].id));

  for (CpuLayer& layer : model.layers) {
    x += attention(config, layer, step, rope, rms_norm(x, layer.attention_norm, config.norm_epsilon));
    x += mlp(layer, rms_norm(x, layer.mlp_norm, config.norm_epsilon));
  }

  Activations last(config.hidden, wanted.size());
  for (Index i = 0; i < last.cols(); ++i) last.col(i) = x.col(static_cast<Index>(wanted[i]));
  return multiply(config.tied_embeddings ? model.embedding : model.head,
                  rms_norm(last, model.final_norm, config.norm_epsilon));
}

}  // namespace demur::engine
