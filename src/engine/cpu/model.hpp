// A model's weights and its key-value cache, in the CPU's memory.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/cpu/attention.hpp"
#include "engine/cpu/matrix.hpp"

namespace demur::engine {

struct CpuLayer {
  WeightMatrix query, key, value, attention_out, gate, up, down;
  Eigen::ArrayXf attention_norm, query_bias, key_bias, value_bias, query_norm, key_norm, mlp_norm;
  CpuCache cache;
};

struct CpuModel {
  ModelConfig config;
  WeightMatrix embedding, head;
  Eigen::ArrayXf final_norm;
  std::vector<CpuLayer> layers;
};

CpuModel make_cpu_model(const ModelConfig& config, const BackendOptions& options);
void store_chunk(CpuModel& model, const TensorChunk& chunk);

}  // namespace demur::engine
