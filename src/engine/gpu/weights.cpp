#include "engine/gpu/weights.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "engine/numbers.hpp"

namespace demur::engine {
namespace {

// Keeps a product's workgroups within WebGPU's 65,535 in each direction.
constexpr std::uint32_t kMostPartRows = 1U << 19U;

GpuMatrix allocate_matrix(GpuDevice& device, const BackendOptions& options, std::uint32_t rows,
                          std::uint32_t columns) {
  GpuMatrix matrix{.rows = padded(rows), .columns = padded(columns)};
  matrix.row_bytes = options.weight_bits == 8 ? matrix.columns + 32 : matrix.columns * 2;
  matrix.format = options.stored_type == NumberType::f16 ? "F16" : "BF16";
  if (options.weight_bits == 8) matrix.format = "INT8";
  const std::uint32_t blocks =
      device.how_many_fit(std::uint64_t{matrix.row_bytes} * kBlock, "a block of weights");
  const std::uint32_t most_rows = std::min(blocks * kBlock, kMostPartRows);
  for (std::uint32_t first = 0; first < matrix.rows; first += most_rows) {
    const std::uint32_t count = std::min(most_rows, matrix.rows - first);
    matrix.parts.push_back({device.buffer(std::uint64_t{count} * matrix.row_bytes, "weights"), first, count});
  }
  return matrix;
}

// The chunk's rows as the matrix stores them.
std::vector<std::uint16_t> pack_rows(const GpuMatrix& matrix, const TensorChunk& chunk) {
  const std::size_t stride = matrix.row_bytes / 2;
  std::vector<std::uint16_t> packed(chunk.rows * stride);
  std::vector<float> floats(chunk.columns);
  for (std::uint32_t row = 0; row < chunk.rows; ++row) {
    std::uint16_t* out = packed.data() + (row * stride);
    if (matrix.format == "INT8") {
      read_floats(chunk.type, row_bytes(chunk, row), floats);
      const float scale = quantize_row(floats, {reinterpret_cast<std::int8_t*>(out), chunk.columns});
      std::memcpy(out + (matrix.columns / 2), &scale, sizeof scale);
    } else {
      const NumberType stored = matrix.format == "F16" ? NumberType::f16 : NumberType::bf16;
      read_halves(chunk.type, row_bytes(chunk, row), stored, {out, chunk.columns});
    }
  }
  return packed;
}

// The tensor's row 0 goes to `offset`. If `by_turns`, 32 rows are left out after every 32.
void write_matrix(GpuDevice& device, const GpuMatrix& matrix, const TensorChunk& chunk,
                  std::uint32_t offset = 0, bool by_turns = false) {
  constexpr std::uint32_t kTurn = kBlock / 2;
  const std::vector<std::uint16_t> packed = pack_rows(matrix, chunk);
  const auto bytes = std::as_bytes(std::span(packed));
  for (std::uint32_t done = 0; done < chunk.rows;) {
    const std::uint32_t row = chunk.first_row + done;
    const std::uint32_t place = offset + (by_turns ? (row / kTurn * kBlock) + (row % kTurn) : row);
    const GpuMatrix::Part& part = matrix.parts.at(place / matrix.parts[0].rows);
    const std::uint32_t room = by_turns ? kTurn - (row % kTurn) : part.first_row + part.rows - place;
    const std::uint32_t count = std::min(room, chunk.rows - done);
    device.write(part.buffer, std::uint64_t{place - part.first_row} * matrix.row_bytes,
                 bytes.subspan(std::size_t{done} * matrix.row_bytes, std::size_t{count} * matrix.row_bytes));
    done += count;
  }
}

void write_vector(GpuDevice& device, GpuBuffer buffer, const TensorChunk& chunk, std::uint32_t offset = 0) {
  std::vector<float> floats(chunk.columns);
  read_floats(chunk.type, chunk.bytes, floats);
  device.write(buffer, offset * sizeof(float), std::as_bytes(std::span(floats)));
}

}  // namespace

GpuWeights allocate_weights(GpuDevice& device, const ModelConfig& config, const BackendOptions& options) {
  const auto matrix = [&](std::uint32_t rows, std::uint32_t columns) {
    return allocate_matrix(device, options, rows, columns);
  };
  const auto vector = [&](std::uint32_t size) {
    return device.buffer(padded(size) * sizeof(float), "weights");
  };
  const std::uint32_t qkv_rows = (config.heads + (2 * config.kv_heads)) * config.head_size;

  GpuWeights weights{.embedding = matrix(config.vocabulary, config.hidden),
                     .final_norm = vector(config.hidden)};
  weights.head = config.tied_embeddings ? weights.embedding : matrix(config.vocabulary, config.hidden);
  for (std::uint32_t layer = 0; layer < config.layers; ++layer) {
    weights.layers.push_back({.attention_norm = vector(config.hidden),
                              .qkv = matrix(qkv_rows, config.hidden),
                              .qkv_vectors = vector(qkv_rows + (2 * config.head_size)),
                              .attention_out = matrix(config.hidden, config.heads * config.head_size),
                              .mlp_norm = vector(config.hidden),
                              .gate_up = matrix(2 * config.intermediate, config.hidden),
                              .down = matrix(config.hidden, config.intermediate)});
  }
  return weights;
}

void write_weights(GpuDevice& device, const GpuWeights& weights, const ModelConfig& config,
                   const TensorChunk& chunk) {
  const GpuLayer& layer = weights.layers.at(chunk.layer);
  const std::uint32_t keys = config.heads * config.head_size;
  const std::uint32_t values = keys + (config.kv_heads * config.head_size);
  const std::uint32_t gains = values + (config.kv_heads * config.head_size);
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
