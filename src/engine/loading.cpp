#include "engine/loading.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "base/text.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/safetensors.hpp"

namespace demur::engine {
namespace {

constexpr std::uint32_t kRowsInBlock = 64;

struct NeededTensor {
  std::string name;
  TensorRole role;
  std::uint32_t layer;
  std::vector<std::uint64_t> shape;
};

std::vector<NeededTensor> needed_tensors(const ModelConfig& config) {
  using enum TensorRole;
  const std::uint64_t hidden = config.hidden;
  const std::uint64_t queries = std::uint64_t{config.heads} * config.head_size;
  const std::uint64_t keys = std::uint64_t{config.kv_heads} * config.head_size;
  std::vector<NeededTensor> needed{{"model.embed_tokens.weight", embedding, 0, {config.vocabulary, hidden}}};
  for (std::uint32_t layer = 0; layer < config.layers; ++layer) {
    const auto need = [&](std::string_view name, TensorRole role, const std::vector<std::uint64_t>& shape) {
      needed.push_back({fmt("model.layers.{}.{}", layer, name), role, layer, shape});
    };
    need("input_layernorm.weight", attention_norm, {hidden});
    need("self_attn.q_proj.weight", query, {queries, hidden});
    need("self_attn.k_proj.weight", key, {keys, hidden});
    need("self_attn.v_proj.weight", value, {keys, hidden});
    if (config.qkv_bias) {
      need("self_attn.q_proj.bias", query_bias, {queries});
      need("self_attn.k_proj.bias", key_bias, {keys});
      need("self_attn.v_proj.bias", value_bias, {keys});
    }
    if (config.qk_norm) {
      need("self_attn.q_norm.weight", query_norm, {config.head_size});
      need("self_attn.k_norm.weight", key_norm, {config.head_size});
    }
    need("self_attn.o_proj.weight", attention_out, {hidden, queries});
    need("post_attention_layernorm.weight", mlp_norm, {hidden});
    need("mlp.gate_proj.weight", gate, {config.intermediate, hidden});
    need("mlp.up_proj.weight", up, {config.intermediate, hidden});
    need("mlp.down_proj.weight", down, {hidden, config.intermediate});
  }
  needed.push_back({"model.norm.weight", final_norm, 0, {hidden}});
  if (!config.tied_embeddings) needed.push_back({"lm_head.weight", head, 0, {config.vocabulary, hidden}});
  return needed;
}

std::string shape_text(const std::vector<std::uint64_t>& shape) {
  std::vector<std::string> sizes;
  sizes.reserve(shape.size());
  for (const std::uint64_t size : shape) sizes.push_back(std::to_string(size));
  return "[" + shorten(join(sizes, ", "), 60) + "]";
}

NumberType number_type(const StoredTensor& tensor, const std::string& place) {
  if (tensor.type == "BF16") return NumberType::bf16;
  if (tensor.type == "F16") return NumberType::f16;
  if (tensor.type == "F32") return NumberType::f32;
  throw Error{place, fmt("numbers of type \"{}\" are not supported", shorten(tensor.type, 20)),
              "Use the publisher's own weights, in BF16, F16 or F32."};
}

void plan_tensor(LoadPlan& plan, const NeededTensor& needed, std::span<const WeightFile> files,
                 std::uint32_t chunk_bytes) {
  const char* const remedy = "Download the model again, with its own config.json.";
  const auto file =
      std::ranges::find_if(files, [&](const WeightFile& each) { return each.tensors.contains(needed.name); });
  if (file == files.end())
    throw Error{files.size() == 1 ? files[0].name : "model.safetensors.index.json",
                fmt("the tensor \"{}\" is missing", needed.name), remedy};
  const StoredTensor& tensor = file->tensors.at(needed.name);
  const std::string place = file->name + ", " + needed.name;
  const NumberType type = number_type(tensor, place);
  if (tensor.shape != needed.shape)
    throw Error{place,
                fmt("its shape is {}, but config.json calls for {}", shape_text(tensor.shape),
                    shape_text(needed.shape)),
                remedy};

  const auto rows = static_cast<std::uint32_t>(needed.shape.size() == 2 ? needed.shape.front() : 1);
  const auto columns = static_cast<std::uint32_t>(needed.shape.back());
  const std::uint32_t row_bytes = columns * (type == NumberType::f32 ? 4 : 2);
  if (tensor.size != std::uint64_t{rows} * row_bytes)
    throw Error{place, "the file is damaged: the tensor's bytes do not fit its shape", remedy};

  const std::uint32_t chunk_rows = std::max(chunk_bytes / row_bytes / kRowsInBlock, 1U) * kRowsInBlock;
  for (std::uint32_t first = 0; first < rows; first += chunk_rows) {
    const std::uint32_t count = std::min(chunk_rows, rows - first);
    plan.reads.push_back({static_cast<std::size_t>(file - files.begin()),
                          tensor.offset + std::uint64_t{first} * row_bytes,
                          count * row_bytes,
                          {needed.role, needed.layer, first, count, columns, type, {}}});
  }
  plan.bytes += tensor.size;
  if (needed.role == TensorRole::query && type == NumberType::f16) plan.stored_type = type;
}

}  // namespace

Result<LoadPlan> plan_loading(const ModelConfig& config, std::span<const WeightFile> files,
                              std::uint32_t chunk_bytes) {
  return caught([&] {
    LoadPlan plan;
    for (const NeededTensor& needed : needed_tensors(config)) plan_tensor(plan, needed, files, chunk_bytes);
    return plan;
  });
}

void load_chunk(Backend& backend, const WeightRead& read, std::string_view bytes) {
  TensorChunk chunk = read.chunk;
  chunk.bytes = {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  backend.load(chunk);
}

Result<> load_weights(Backend& backend, const ModelConfig& config, std::string_view safetensors,
                      std::uint32_t chunk_bytes) {
  return caught([&] {
    const std::string name = "model.safetensors";
    const std::uint32_t size = or_throw(safetensors_header_size(safetensors, safetensors.size(), name));
    const WeightFile file = or_throw(
        read_safetensors_header(safetensors.substr(kSafetensorsPrefix, size), safetensors.size(), name));
    const LoadPlan plan = or_throw(plan_loading(config, {&file, 1}, chunk_bytes));
    for (const WeightRead& read : plan.reads)
      load_chunk(backend, read, safetensors.substr(static_cast<std::size_t>(read.offset), read.size));
  });
}

}  // namespace demur::engine
