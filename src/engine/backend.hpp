// What the engine needs from a CPU or a GPU: take the weights, then run steps.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/result.hpp"
#include "engine/config.hpp"

namespace demur::engine {

enum class TensorRole {
  embedding,
  head,
  final_norm,
  attention_norm,
  query,
  key,
  value,
  query_bias,
  key_bias,
  value_bias,
  query_norm,
  key_norm,
  attention_out,
  mlp_norm,
  gate,
  up,
  down,
};

// From q4_0 on, these are GGUF's packed types: see packing.hpp.
enum class NumberType { bf16, f16, f32, q4_0, q4_1, q5_0, q5_1, q8_0, q4_k, q5_k, q6_k };

// A GGUF file gives each matrix its own type. The key is a role and a layer.
using MatrixTypes = std::map<std::pair<TensorRole, std::uint32_t>, NumberType>;

// Some whole rows of a tensor, as the file has them. A matrix has a row for each output; a vector is one row.
// A tensor's chunks come in order, and each but its last has a multiple of 64 rows.
struct TensorChunk {
  TensorRole role = TensorRole::embedding;
  std::uint32_t layer = 0;
  std::uint32_t first_row = 0;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  NumberType type = NumberType::bf16;
  std::span<const std::uint8_t> bytes;
};

struct BackendOptions {
  int weight_bits = 16;                       // or 8, which packs them as q8_0
  NumberType stored_type = NumberType::bf16;  // at 16 bits: f16 where the file is, else bf16
  std::uint32_t slots = 0;                    // tokens that the key-value cache holds at first
  std::uint32_t most_step_tokens = 0;
  std::uint32_t most_step_samples = 0;
  MatrixTypes types;        // these overrule `weight_bits` and `stored_type`
  bool half_cache = false;  // a GPU keeps keys and values as f16
};

// The type in which a back end keeps a matrix. It is never f32.
inline NumberType held_type(const BackendOptions& options, TensorRole role, std::uint32_t layer = 0) {
  if (const auto found = options.types.find({role, layer}); found != options.types.end())
    return found->second;
  return options.weight_bits == 8 ? NumberType::q8_0 : options.stored_type;
}

// The token at `position` of a sequence whose cache slots, by position, start at Step::slots[first_slot].
// It writes its key and value to the slot of its own position, and attends to that and all before it.
// Sequences share slots, and may read one that another token of the same step writes.
struct StepToken {
  std::uint32_t id = 0;
  std::uint32_t position = 0;
  std::uint32_t first_slot = 0;
};

// Samples the token that follows Step::tokens[token]. Several samples may name one token.
// At temperature 0 it is the likeliest, and the lowest id among equals. Otherwise the nucleus is every token
// at least as likely as the one that brings the sum, from the likeliest down, to `top_p`; the sample is where
// the nucleus's running sum, in order of id, first passes `uniform` times its total.
struct Sample {
  std::uint32_t token = 0;
  float temperature = 0;
  float top_p = 1;
  float uniform = 0;
};

struct Step {
  std::vector<StepToken> tokens;
  std::vector<std::uint32_t> slots;
  std::vector<Sample> samples;
  bool want_logits = false;
  bool want_logprobs = false;
};

struct StepOutput {
  std::vector<std::uint32_t> sampled;  // by sample
  std::vector<float> logits;           // a row for each sample, if wanted
  std::vector<float> logprobs;         // of each sampled token at temperature 1, if wanted
};

class Backend {
 public:
  virtual ~Backend() = default;

  // For people: "CPU (WebAssembly SIMD)", "WebGPU (…)".
  virtual std::string description() const = 0;

  virtual void load(const TensorChunk& chunk) = 0;

  // Each `done` may be called at once or later. Too little memory and a lost device come back as errors.
  virtual void finish_loading(std::function<void(Result<>)> done) = 0;
  virtual void run(const Step& step, std::function<void(Result<StepOutput>)> done) = 0;

  // Empties the cache. Gives false, and keeps its size, where memory does not allow the new one.
  virtual void resize_cache(std::uint32_t slots, std::function<void(Result<bool>)> done) = 0;
};

}  // namespace demur::engine
