#include "engine/gguf.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/text.hpp"
#include "engine/packing.hpp"

namespace demur::engine {
namespace {

constexpr std::pair<std::string_view, NumberType> kGgufTypes[] = {
    {"BF16", NumberType::bf16}, {"F16", NumberType::f16},   {"F32", NumberType::f32},
    {"Q4_0", NumberType::q4_0}, {"Q4_1", NumberType::q4_1}, {"Q5_0", NumberType::q5_0},
    {"Q5_1", NumberType::q5_1}, {"Q8_0", NumberType::q8_0}, {"Q4_K", NumberType::q4_k},
    {"Q5_K", NumberType::q5_k}, {"Q6_K", NumberType::q6_k}};

// What follows the architecture's name in a key, and what config.json calls it. Those that give a head's size
// must agree.
constexpr std::pair<std::string_view, std::string_view> kGgufSettings[] = {
    {"block_count", "num_hidden_layers"},
    {"embedding_length", "hidden_size"},
    {"feed_forward_length", "intermediate_size"},
    {"context_length", "max_position_embeddings"},
    {"vocab_size", "vocab_size"},
    {"attention.head_count", "num_attention_heads"},
    {"attention.head_count_kv", "num_key_value_heads"},
    {"attention.layer_norm_rms_epsilon", "rms_norm_eps"},
    {"attention.key_length", "head_dim"},
    {"attention.value_length", "head_dim"},
    {"rope.dimension_count", "head_dim"},
    {"rope.freq_base", "rope_theta"}};

struct GgufTensor {
  std::optional<NumberType> type;
  std::vector<std::uint64_t> shape;  // rows first
  std::uint64_t offset = 0;
  std::uint64_t size = 0;  // 0 where the type is not known
};
using GgufTensors = std::map<std::string, GgufTensor>;

std::uint64_t gguf_count(const Json& value) {
  return static_cast<std::uint64_t>(std::clamp(number_of(value), 0.0, 1e15));
}

GgufTensors read_gguf_tensors(const Json& list, const std::string& file, std::uint64_t file_size) {
  GgufTensors tensors;
  for (const Json& entry : list) {
    GgufTensor tensor{.offset = gguf_count(member(entry, "offset"))};
    double rows = 1;
    for (const Json& size : member(entry, "shape")) {
      if (!tensor.shape.empty()) rows *= number_of(size);
      tensor.shape.insert(tensor.shape.begin(), gguf_count(size));
    }
    for (const auto& [name, type] : kGgufTypes) {
      if (name != text_of(member(entry, "type")) || tensor.shape.empty()) continue;
      if (const auto row_size = file_row_bytes(type, tensor.shape.back())) {
        tensor.type = type;
        tensor.size = gguf_count(rows * static_cast<double>(*row_size));
      }
    }
    const std::string name = text_of(member(entry, "name"));
    if (tensor.offset + tensor.size > file_size)
      throw Error{file, fmt("the file is damaged: it ends before \"{}\" does", shorten(name, 100)),
                  "Download the model again."};
    tensors[name] = std::move(tensor);
  }
  return tensors;
}

std::optional<ModelConfig> read_gguf_config(const Json& metadata, const GgufTensors& tensors) {
  const std::string family = text_of(member(metadata, "general.architecture"));
  const auto embedding = tensors.find("token_embd.weight");
  if (embedding == tensors.end() || embedding->second.shape.empty()) return std::nullopt;
  Json config = {{"model_type", family},
                 {"vocab_size", embedding->second.shape.front()},
                 {"tie_word_embeddings", !tensors.contains("output.weight")}};
  for (const auto& [key, value] : metadata.items()) {
    if (!key.starts_with(family + ".")) continue;
    const std::string_view setting = std::string_view(key).substr(family.size() + 1);
    if (setting == "rope.scaling.type" && text_of(value) == "none") continue;
    const auto* known =
        std::ranges::find(kGgufSettings, setting, &std::pair<std::string_view, std::string_view>::first);
    if (known == std::end(kGgufSettings)) return std::nullopt;
    Json& field = config[std::string(known->second)];
    if (!field.is_null() && field != value) return std::nullopt;
    field = value;
  }
  const Result<ModelConfig> read = read_model_config(to_text(config), "");
  return read ? std::optional(*read) : std::nullopt;
}

std::optional<GgufModel> plan_gguf(const Json& metadata, GgufTensors tensors, std::uint32_t chunk_bytes) {
  const std::optional<ModelConfig> config = read_gguf_config(metadata, tensors);
  // The first part of a split file could pass for a whole model with a tied head.
  if (!config || number_of(member(metadata, "split.count")) > 1) return std::nullopt;
  GgufModel model{*config};
  const bool is_llama = text_of(member(metadata, "general.architecture")) == "llama";
  for (const NeededTensor& needed : needed_tensors(*config)) {
    const auto node = tensors.extract(needed.gguf_name);
    if (!node) return std::nullopt;
    const auto& [type, shape, offset, size] = node.mapped();
    const bool is_matrix = shape.size() == 2;
    if (!type || shape != needed.shape || (!is_matrix && *type != NumberType::f32)) return std::nullopt;
    const bool rotates = needed.role == TensorRole::query || needed.role == TensorRole::key;
    const auto rows = static_cast<std::uint32_t>(is_matrix ? shape.front() : 1);
    plan_reads(
        model.plan,
        {.offset = offset,
         .size = size,
         .chunk = {needed.role, needed.layer, 0, rows, static_cast<std::uint32_t>(shape.back()), *type},
         .interleaved_head_size = is_llama && rotates ? config->head_size : 0},
        chunk_bytes);
    if (!is_matrix) continue;
    const NumberType held = *type == NumberType::f32 ? NumberType::f16 : *type;
    model.plan.types[{needed.role, needed.layer}] = held;
    if (needed.role == TensorRole::up && held != model.plan.types.at({TensorRole::gate, needed.layer}))
      return std::nullopt;
  }
  if (const auto factors = tensors.extract("rope_freqs.weight")) {
    const GgufTensor& tensor = factors.mapped();
    if (tensor.type != NumberType::f32 || tensor.size != config->rope_frequencies.size() * sizeof(float))
      return std::nullopt;
    model.rope_factors_offset = tensor.offset;
  }
  return tensors.empty() ? std::optional(std::move(model)) : std::nullopt;
}

}  // namespace

Result<std::optional<GgufModel>> read_gguf(const Json& header, const std::string& file,
                                           std::uint64_t file_size, std::uint32_t chunk_bytes) {
  return caught([&] {
    return plan_gguf(member(header, "metadata"),
                     read_gguf_tensors(member(header, "tensors"), file, file_size), chunk_bytes);
  });
}

}  // namespace demur::engine
