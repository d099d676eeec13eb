// The reader's network: a BERT encoder with one of our heads on it. A head is a low-rank change to each of
// the encoder's matrices, a vector for each mark that a token may carry, and a linear map of the mean token.
// reader/network.py has the same network.
#pragma once

#include <Eigen/Core>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/reader/integer_matrix.hpp"
#include "engine/reader/layout.hpp"

namespace demur::engine {

// Gives the tensor of that name, or throws Error. A vector comes as one row.
using TensorSource = std::function<Eigen::MatrixXf(const std::string& name)>;

struct Dense {
  IntegerMatrix weights;
  Eigen::ArrayXf bias;
};

struct LayerNorm {
  Eigen::ArrayXf gain;
  Eigen::ArrayXf bias;
};

struct EncoderLayer {
  Dense query, key, value, attention_out, up, down;
  LayerNorm after_attention, after_mlp;
};

struct Encoder {
  Eigen::ArrayXXf positions;  // a column for each, like `marks`
  LayerNorm first_norm;
  Eigen::ArrayXXf marks;
  std::vector<EncoderLayer> layers;
  Eigen::MatrixXf out;
  Eigen::VectorXf out_bias;
};

Encoder make_encoder(const TensorSource& pretrained, const TensorSource& head, int layers);

// `words` holds a row for each token of the vocabulary. Gives the head's logits.
std::vector<float> encode(const Encoder& encoder, std::span<const float> words,
                          std::span<const MarkedToken> tokens);

}  // namespace demur::engine
