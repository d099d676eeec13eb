#include "engine/loading.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/result.hpp"
#include "base/text.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/numbers.hpp"
#include "engine/safetensors.hpp"
#include "engine/sizes.hpp"

namespace demur::engine {
namespace {

constexpr std::uint32_t kRowsInBlock = 64;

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
  const auto file = std::ranges::find_if(
      files, [&](const WeightFile& each) { return each.tensors.contains(needed.safetensors_name); });
  if (file == files.end())
    throw Error{files.size() == 1 ? files[0].name : "model.safetensors.index.json",
                fmt("the tensor \"{}\" is missing", needed.safetensors_name), remedy};
  const StoredTensor& tensor = file->tensors.at(needed.safetensors_name);
  const std::string place = file->name + ", " + needed.safetensors_name;
  const NumberType type = number_type(tensor, place);
  if (tensor.shape != needed.shape)
    throw Error{place,
                fmt("its shape is {}, but config.json calls for {}", shape_text(tensor.shape),
                    shape_text(needed.shape)),
                remedy};

  const auto rows = static_cast<std::uint32_t>(needed.shape.size() == 2 ? needed.shape.front() : 1);
  const auto columns = static_cast<std::uint32_t>(needed.shape.back());
  if (tensor.size != std::uint64_t{rows} * columns * bytes_per_number(type))
    throw Error{place, "the file is damaged: the tensor's bytes do not fit its shape", remedy};

  plan_reads(plan,
             {static_cast<std::size_t>(file - files.begin()),
              tensor.offset,
              tensor.size,
              {needed.role, needed.layer, 0, rows, columns, type}},
             chunk_bytes);
  if (needed.role == TensorRole::query && type == NumberType::f16) plan.stored_type = type;
}

}  // namespace

std::vector<NeededTensor> needed_tensors(const ModelConfig& config) {
  using enum TensorRole;
  std::vector<NeededTensor> needed;
  const auto add = [&](TensorRole role, std::uint32_t layer, std::string name, std::string gguf_name) {
    const auto [rows, columns] = matrix_shape(config, role);
    std::vector<std::uint64_t> shape{rows, columns};
    if (name.contains("norm") || name.ends_with("bias")) shape = {columns};
    needed.push_back({role, layer, std::move(name), std::move(gguf_name), std::move(shape)});
  };
  add(embedding, 0, "model.embed_tokens.weight", "token_embd.weight");
  for (std::uint32_t layer = 0; layer < config.layers; ++layer) {
    const auto need = [&](TensorRole role, std::string_view name, std::string_view gguf_name) {
      add(role, layer, fmt("model.layers.{}.{}", layer, name), fmt("blk.{}.{}", layer, gguf_name));
    };
    need(attention_norm, "input_layernorm.weight", "attn_norm.weight");
    need(query, "self_attn.q_proj.weight", "attn_q.weight");
    need(key, "self_attn.k_proj.weight", "attn_k.weight");
    need(value, "self_attn.v_proj.weight", "attn_v.weight");
    if (config.qkv_bias) {
      need(query_bias, "self_attn.q_proj.bias", "attn_q.bias");
      need(key_bias, "self_attn.k_proj.bias", "attn_k.bias");
      need(value_bias, "self_attn.v_proj.bias", "attn_v.bias");
    }
    if (config.qk_norm) {
      need(query_norm, "self_attn.q_norm.weight", "attn_q_norm.weight");
      need(key_norm, "self_attn.k_norm.weight", "attn_k_norm.weight");
    }
    need(attention_out, "self_attn.o_proj.weight", "attn_output.weight");
    need(mlp_norm, "post_attention_layernorm.weight", "ffn_norm.weight");
    need(gate, "mlp.gate_proj.weight", "ffn_gate.weight");
    need(up, "mlp.up_proj.weight", "ffn_up.weight");
    need(down, "mlp.down_proj.weight", "ffn_down.weight");
  }
  add(final_norm, 0, "model.norm.weight", "output_norm.weight");
  if (!config.tied_embeddings) add(head, 0, "lm_head.weight", "output.weight");
  return needed;
}

void plan_reads(LoadPlan& plan, const WeightRead& whole, std::uint32_t chunk_bytes) {
  const std::uint64_t row_size = whole.size / whole.chunk.rows;
  const std::uint32_t unit = std::lcm(kRowsInBlock, std::max(whole.interleaved_head_size, 1U));
  const std::uint32_t chunk_rows =
      std::max(static_cast<std::uint32_t>(chunk_bytes / row_size / unit), 1U) * unit;
  for (std::uint32_t first = 0; first < whole.chunk.rows; first += chunk_rows) {
    WeightRead& read = plan.reads.emplace_back(whole);
    read.chunk.first_row = first;
    read.chunk.rows = std::min(chunk_rows, whole.chunk.rows - first);
    read.offset += first * row_size;
    read.size = read.chunk.rows * row_size;
  }
  plan.bytes += whole.size;
}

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
  std::vector<std::uint8_t> in_halves;
  if (const std::uint32_t head_size = read.interleaved_head_size; head_size > 0) {
    for (std::uint32_t row = 0; row < chunk.rows; ++row) {
      const std::uint32_t place = row % head_size;
      const auto stored = row_bytes(chunk, row - place + (2 * place % head_size) + (2 * place / head_size));
      in_halves.insert(in_halves.end(), stored.begin(), stored.end());
    }
    chunk.bytes = in_halves;
  }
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
      load_chunk(
          backend, read,
          safetensors.substr(static_cast<std::size_t>(read.offset), static_cast<std::size_t>(read.size)));
  });
}

}  // namespace demur::engine
