#include "engine/reader/encoder.hpp"

#include <cmath>
#include <numbers>
#include <unsupported/Eigen/SpecialFunctions>

#include "base/text.hpp"

namespace demur::engine {
namespace {

constexpr Eigen::Index kAttentionWidth = 32;
constexpr float kNormEpsilon = 1e-12F;

Eigen::ArrayXXf through(const Dense& dense, const Eigen::ArrayXXf& input) {
  Eigen::ArrayXXf output = multiply(dense.weights, input);
  output.colwise() += dense.bias;
  return output;
}

void normalise(const LayerNorm& norm, Eigen::ArrayXXf& state) {
  for (auto token : state.colwise()) {
    token -= token.mean();
    token = token * (1 / std::sqrt(token.square().mean() + kNormEpsilon)) * norm.gain + norm.bias;
  }
}

Eigen::ArrayXXf attend_to_all(const EncoderLayer& layer, const Eigen::ArrayXXf& state) {
  const Eigen::MatrixXf queries =
      through(layer.query, state) / std::sqrt(static_cast<float>(kAttentionWidth));
  const Eigen::MatrixXf keys = through(layer.key, state), values = through(layer.value, state);
  Eigen::MatrixXf mixed(state.rows(), state.cols()), weights;
  for (Eigen::Index row = 0; row < state.rows(); row += kAttentionWidth) {
    weights.noalias() =
        keys.middleRows(row, kAttentionWidth).transpose() * queries.middleRows(row, kAttentionWidth);
    for (auto query : weights.colwise()) {
      query = (query.array() - query.maxCoeff()).exp();
      query *= 1 / query.sum();
    }
    mixed.middleRows(row, kAttentionWidth).noalias() = values.middleRows(row, kAttentionWidth) * weights;
  }
  return mixed;
}

}  // namespace

Encoder make_encoder(const TensorSource& pretrained, const TensorSource& head, int layers) {
  const auto vector = [&](const std::string& name) -> Eigen::ArrayXf { return pretrained(name).row(0); };
  const auto norm = [&](const std::string& name) {
    return LayerNorm{vector(name + ".LayerNorm.weight"), vector(name + ".LayerNorm.bias")};
  };
  const auto dense = [&](const std::string& name) {
    return Dense{
        to_integers(pretrained(name + ".weight") + head(name + ".up").lazyProduct(head(name + ".down"))),
        vector(name + ".bias")};
  };
  Encoder encoder{.positions = pretrained("embeddings.position_embeddings.weight").transpose(),
                  .first_norm = norm("embeddings"),
                  .marks = head("marks").transpose(),
                  .out = head("out.weight"),
                  .out_bias = head("out.bias").row(0)};
  encoder.positions.colwise() += vector("embeddings.token_type_embeddings.weight");
  for (int layer = 0; layer < layers; ++layer) {
    const std::string name = fmt("encoder.layer.{}.", layer);
    encoder.layers.push_back({dense(name + "attention.self.query"), dense(name + "attention.self.key"),
                              dense(name + "attention.self.value"), dense(name + "attention.output.dense"),
                              dense(name + "intermediate.dense"), dense(name + "output.dense"),
                              norm(name + "attention.output"), norm(name + "output")});
  }
  return encoder;
}

std::vector<float> encode(const Encoder& encoder, std::span<const float> words,
                          std::span<const MarkedToken> tokens) {
  const Eigen::Index width = encoder.positions.rows(), count = std::ssize(tokens);
  Eigen::ArrayXXf state = encoder.positions.leftCols(count);
  for (Eigen::Index at = 0; at < count; ++at)
    state.col(at) += Eigen::Map<const Eigen::ArrayXf>(&words[tokens[at].id * width], width);
  normalise(encoder.first_norm, state);
  for (Eigen::Index at = 0; at < count; ++at) state.col(at) += encoder.marks.col(tokens[at].mark);
  for (const EncoderLayer& layer : encoder.layers) {
    state += through(layer.attention_out, attend_to_all(layer, state));
    normalise(layer.after_attention, state);
    Eigen::ArrayXXf hidden = through(layer.up, state);
    hidden *= 0.5F + 0.5F * (hidden * (1 / std::numbers::sqrt2_v<float>)).erf();  // GELU
    state += through(layer.down, hidden);
    normalise(layer.after_mlp, state);
  }
  const Eigen::VectorXf mean = state.rowwise().mean();
  const Eigen::VectorXf logits = encoder.out.lazyProduct(mean) + encoder.out_bias;
  return {logits.begin(), logits.end()};
}

}  // namespace demur::engine
