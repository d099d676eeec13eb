#include "engine/gpu/weights.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

#include "engine/numbers.hpp"
#include "engine/packing.hpp"
#include "engine/sizes.hpp"

namespace demur::engine {
namespace {

// Keeps a product's workgroups within WebGPU's 65,535 in each direction.
constexpr std::uint32_t kMostPartRows = 1U << 19U;

std::uint32_t words_in_row(NumberType type, std::uint32_t columns) {
  return is_packed(type) ? columns / kBlockWeights * packing_of(type).block_words() : columns / 2;
}

// Some rows of a matrix, which are padded on their own.
struct Section {
  std::uint32_t rows = 0;
  NumberType type = NumberType::bf16;
};

GpuMatrix allocate_matrix(GpuDevice& device, std::uint32_t columns, const std::vector<Section>& sections) {
  GpuMatrix matrix{.columns = padded(columns)};
  for (auto section = sections.begin(); section != sections.end();) {
    const NumberType type = section->type;
    std::uint32_t first = matrix.rows;
    for (; section != sections.end() && section->type == type; ++section)
      matrix.rows += padded(section->rows);
    const std::uint64_t bytes = std::uint64_t{words_in_row(type, matrix.columns)} * 4;
    const std::uint32_t most_rows =
        std::min(device.how_many_fit(bytes * kBlock, "a block of weights") * kBlock, kMostPartRows);
    for (; first < matrix.rows; first += most_rows) {
      const std::uint32_t count = std::min(most_rows, matrix.rows - first);
      matrix.parts.push_back({device.buffer(count * bytes, "weights"), first, count, type});
    }
  }
  return matrix;
}

// The tensor's row 0 goes to `offset`. If `by_turns`, 32 rows are left out after every 32.
void write_matrix(GpuDevice& device, const GpuMatrix& matrix, const TensorChunk& chunk,
                  std::uint32_t offset = 0, bool by_turns = false) {
  constexpr std::uint32_t kTurn = kBlock / 2;
  for (std::uint32_t done = 0; done < chunk.rows;) {
    const std::uint32_t row = chunk.first_row + done;
    const std::uint32_t place = offset + (by_turns ? (row / kTurn * kBlock) + (row % kTurn) : row);
    const GpuMatrix::Part& part = *std::ranges::find_if(
        matrix.parts, [place](const GpuMatrix::Part& each) { return place < each.first_row + each.rows; });
    const std::uint32_t room = by_turns ? kTurn - (row % kTurn) : part.first_row + part.rows - place;
    const std::uint32_t count = std::min(room, chunk.rows - done);
    const std::size_t stride = words_in_row(part.type, matrix.columns);
    std::vector<std::uint32_t> words(count * stride);
    for (std::uint32_t i = 0; i < count; ++i)
      hold_row(chunk, done + i, part.type, std::span(words).subspan(i * stride));
    device.write(part.buffer, std::uint64_t{place - part.first_row} * stride * 4,
                 std::as_bytes(std::span(words)));
    done += count;
  }
}

void write_vector(GpuDevice& device, GpuBuffer buffer, const TensorChunk& chunk, std::uint32_t offset = 0) {
  std::vector<float> floats(chunk.columns);
  read_floats(chunk.type, chunk.bytes, floats);
  device.write(buffer, offset * sizeof(float), std::as_bytes(std::span(floats)));
}

}  // namespace

QkvPlaces qkv_places(const ModelConfig& config) {
  const std::uint32_t queries = padded(config.heads * config.head_size);
  const std::uint32_t keys = padded(config.kv_heads * config.head_size);
  return {queries, queries + keys, queries + (2 * keys)};
}

ShaderConstants weight_constants(NumberType type) {
  if (!is_packed(type)) return {{"BF16", type == NumberType::bf16}};
  const Packing packing = packing_of(type);
  return {{"BITS", packing.bits},           {"WHOLE_BYTES", packing.bits == 8},
          {"HIGH_BITS", packing.bits % 4},  {"HALVES", packing.scaling == Scaling::halves},
          {"OFFSET", packing.has_offset()}, {"SHARED", packing.scaling == Scaling::shared_offset}};
}

GpuWeights allocate_weights(GpuDevice& device, const ModelConfig& config, const BackendOptions& options) {
  using enum TensorRole;
  const auto matrix = [&](std::initializer_list<TensorRole> roles, std::uint32_t layer = 0) {
    std::vector<Section> sections;
    for (const TensorRole role : roles)
      sections.push_back({matrix_shape(config, role).first, held_type(options, role, layer)});
    return allocate_matrix(device, matrix_shape(config, *roles.begin()).second, sections);
  };
  const auto vector = [&](std::uint32_t size) {
    return device.buffer(padded(size) * sizeof(float), "weights");
  };

  GpuWeights weights{.embedding = matrix({embedding}), .final_norm = vector(config.hidden)};
  weights.head = config.tied_embeddings ? weights.embedding : matrix({head});
  for (std::uint32_t layer = 0; layer < config.layers; ++layer) {
    weights.layers.push_back(
        {.attention_norm = vector(config.hidden),
         .qkv = matrix({query, key, value}, layer),
         .qkv_vectors = vector(qkv_places(config).gains + (2 * config.head_size)),
         .attention_out = matrix({attention_out}, layer),
         .mlp_norm = vector(config.hidden),
         .gate_up = allocate_matrix(device, config.hidden,
                                    {{2 * config.intermediate, held_type(options, gate, layer)}}),
         .down = matrix({down}, layer)});
  }
  return weights;
}

void write_weights(GpuDevice& device, const GpuWeights& weights, const ModelConfig& config,
                   const TensorChunk& chunk) {
  const GpuLayer& layer = weights.layers.at(chunk.layer);
  const auto [keys, values, gains] = qkv_places(config);
  switch (chunk.role) {
    using enum TensorRole;
    case embedding: return write_matrix(device, weights.embedding, chunk);
    case head: return write_matrix(device, weights.head, chunk);
    case final_norm: return write_vector(device, weights.final_norm, chunk);
    case attention_norm: return write_vector(device, layer.attention_norm, chunk);
    case query: return write_matrix(device, layer.qkv, chunk);
    case key: return write_matrix(device, layer.qkv, chunk, keys);
    case value: return write_matrix(device, layer.qkv, chunk, values);
    case query_bias: return write_vector(device, layer.qkv_vectors, chunk);
    case key_bias: return write_vector(device, layer.qkv_vectors, chunk, keys);
    case value_bias: return write_vector(device, layer.qkv_vectors, chunk, values);
    case query_norm: return write_vector(device, layer.qkv_vectors, chunk, gains);
    case key_norm: return write_vector(device, layer.qkv_vectors, chunk, gains + config.head_size);
    case attention_out: return write_matrix(device, layer.attention_out, chunk);
    case mlp_norm: return write_vector(device, layer.mlp_norm, chunk);
    case gate: return write_matrix(device, layer.gate_up, chunk, 0, true);
    case up: return write_matrix(device, layer.gate_up, chunk, kBlock / 2, true);
    case down: return write_matrix(device, layer.down, chunk);
  }
}

}  // namespace demur::engine
