#include "engine/packing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <utility>
#include <vector>

#include "engine/numbers.hpp"

namespace demur::engine {
namespace {

constexpr std::uint32_t kHalfBlock = kBlockWeights / 2;

struct Block {
  std::array<std::uint8_t, kBlockWeights> integers{};
  std::uint32_t scales = 0;
};

std::uint32_t two_bytes(const std::uint8_t* bytes) { return bytes[0] | (bytes[1] << 8U); }

// Q4_0, Q4_1, Q5_0 and Q5_1: a scale, perhaps an offset, perhaps 32 fifth bits, and 16 bytes that each have
// a weight of both halves.
Block read_small_block(const std::uint8_t* bytes, Packing packing) {
  Block block{.scales = two_bytes(bytes) | (packing.has_offset() ? two_bytes(bytes + 2) << 16U : 0)};
  const std::uint8_t* low = bytes + packing.file_bytes - kHalfBlock;
  std::uint32_t fifth = 0;
  if (packing.bits == 5) std::memcpy(&fifth, low - sizeof fifth, sizeof fifth);
  for (std::uint32_t i = 0; i < kHalfBlock; ++i) {
    block.integers[i] = (low[i] & 15U) | ((fifth >> i & 1U) << 4U);
    block.integers[i + kHalfBlock] = (low[i] >> 4U) | ((fifth >> (i + kHalfBlock) & 1U) << 4U);
  }
  return block;
}

Block read_q8_block(const std::uint8_t* bytes) {
  Block block{.scales = two_bytes(bytes)};
  for (std::uint32_t i = 0; i < kBlockWeights; ++i) block.integers[i] = bytes[2 + i] ^ 128U;
  return block;
}

// Q4_K and Q5_K: two f16; 12 bytes with a 6-bit multiple of each for every block; perhaps 32 bytes of fifth
// bits, a bit for each block; and 32 bytes for every two blocks.
Block read_k_block(const std::uint8_t* bytes, Packing packing, std::size_t index) {
  const std::uint8_t* small = bytes + 4;
  const auto multiple = [&](std::size_t which) {
    const std::uint32_t first = small[(4 * which) + (index % 4)];
    return index < 4 ? first & 63U : (small[index + 4] >> (4 * which) & 15U) | (first >> 6U << 4U);
  };
  // The file's offset is to be taken away.
  Block block{.scales = two_bytes(bytes + (index % 2 * 2)) | (multiple(0) << 16U) | (-multiple(1) << 24U)};
  const std::uint8_t* low = bytes + packing.file_bytes - 128 + (index / 2 * kBlockWeights);
  const std::uint32_t has_fifth = packing.bits - 4;
  for (std::uint32_t i = 0; i < kBlockWeights; ++i)
    block.integers[i] = (low[i] >> (index % 2 * 4) & 15U) | ((bytes[16 + i] >> index & has_fifth) << 4U);
  return block;
}

// Q6_K: 64 bytes of low bits for every four blocks, then 32 of high bits likewise, a signed multiple for
// each half of a block, and one f16.
Block read_q6_block(const std::uint8_t* bytes, std::size_t index) {
  Block block{.scales = two_bytes(bytes + 208) | (two_bytes(bytes + 192 + (2 * index)) << 16U)};
  const std::uint8_t* low = bytes + (index / 4 * 64) + (index % 2 * kBlockWeights);
  const std::uint8_t* high = bytes + 128 + (index / 4 * kBlockWeights);
  for (std::uint32_t i = 0; i < kBlockWeights; ++i)
    block.integers[i] = (low[i] >> (index % 4 / 2 * 4) & 15U) | ((high[i] >> (index % 4 * 2) & 3U) << 4U);
  return block;
}

Block read_block(NumberType type, Packing packing, std::span<const std::uint8_t> row, std::size_t index) {
  const std::size_t in_unit = packing.file_weights / kBlockWeights;
  const std::uint8_t* unit = &row[index / in_unit * packing.file_bytes];
  if (type == NumberType::q8_0) return read_q8_block(unit);
  if (type == NumberType::q6_k) return read_q6_block(unit, index % in_unit);
  return in_unit == 1 ? read_small_block(unit, packing) : read_k_block(unit, packing, index % in_unit);
}

// To 8 bits. The last block of a row may be short.
Block quantize_block(NumberType type, std::span<const std::uint8_t> row, std::size_t index) {
  constexpr float kMostSteps = 127;
  const std::span<const std::uint8_t> rest = row.subspan(index * kBlockWeights * bytes_per_number(type));
  std::array<float, kBlockWeights> weights{};
  read_floats(type, rest, {weights.data(), std::min(weights.size(), rest.size() / bytes_per_number(type))});
  float largest = 0;
  for (const float weight : weights) largest = std::max(largest, std::abs(weight));
  // A weight that is not a number must stay visible, as it does at 16 bits.
  if (!std::ranges::all_of(weights, [](float weight) { return std::isfinite(weight); }))
    return {.scales = float_to_f16(std::nanf(""))};
  const float scale = f16_to_float(float_to_f16(largest / kMostSteps));
  const float inverse = scale > 0 ? 1 / scale : 0;
  Block block{.scales = float_to_f16(scale)};
  for (std::uint32_t i = 0; i < kBlockWeights; ++i) {
    const float steps = std::clamp(std::nearbyint(weights[i] * inverse), -kMostSteps, kMostSteps);
    block.integers[i] = static_cast<std::uint8_t>(steps + 128);
  }
  return block;
}

// `Width` bits of each integer, from `first_bit` up, into `Width` words.
template <std::uint32_t Width>
void write_bits(const Block& block, std::uint32_t first_bit, std::uint32_t* words) {
  constexpr std::uint32_t kPairs = 16 / Width;
  constexpr std::uint32_t kMask = ((1U << Width) - 1) * 0x10001U;
  const std::uint8_t* integer = block.integers.data();
  for (std::uint32_t word = 0; word < Width; ++word) {
    std::uint32_t bits = 0;
    for (std::uint32_t pair = 0; pair < kPairs; ++pair, integer += 2)
      bits |= ((integer[0] | (std::uint32_t{integer[1]} << 16U)) >> first_bit & kMask) << (pair * Width);
    words[word] = bits;
  }
}

void write_block(const Block& block, std::uint32_t bits, std::uint32_t* words) {
  bits == 8 ? write_bits<8>(block, 0, words) : write_bits<4>(block, 0, words);
  if (bits == 5) write_bits<1>(block, 4, words + 4);
  if (bits == 6) write_bits<2>(block, 4, words + 4);
  words[bits] = block.scales;
}

}  // namespace

Packing packing_of(NumberType type) {
  switch (type) {
    using enum Scaling;
    case NumberType::q4_0: return {4, centred, 32, 18};
    case NumberType::q4_1: return {4, offset, 32, 20};
    case NumberType::q5_0: return {5, centred, 32, 22};
    case NumberType::q5_1: return {5, offset, 32, 24};
    case NumberType::q8_0: return {8, centred, 32, 34};
    case NumberType::q4_k: return {4, shared_offset, 256, 144};
    case NumberType::q5_k: return {5, shared_offset, 256, 176};
    case NumberType::q6_k: return {6, halves, 256, 210};
    default: std::unreachable();
  }
}

std::optional<std::uint64_t> file_row_bytes(NumberType type, std::uint64_t columns) {
  if (!is_packed(type)) return columns * bytes_per_number(type);
  const Packing packing = packing_of(type);
  if (columns % packing.file_weights != 0) return std::nullopt;
  return columns / packing.file_weights * packing.file_bytes;
}

double held_bytes_per_weight(NumberType held) {
  return is_packed(held) ? 4.0 * packing_of(held).block_words() / kBlockWeights : 2;
}

void hold_row(const TensorChunk& chunk, std::uint32_t row, NumberType held, std::span<std::uint32_t> words) {
  const std::span<const std::uint8_t> bytes = row_bytes(chunk, row);
  if (!is_packed(held)) {
    std::vector<std::uint16_t> halves(chunk.columns);
    read_halves(chunk.type, bytes, held, halves);
    std::memcpy(words.data(), halves.data(), std::span(halves).size_bytes());
    return;
  }
  const Packing packing = packing_of(held);
  for (std::size_t index = 0; index * kBlockWeights < chunk.columns; ++index) {
    write_block(is_packed(chunk.type) ? read_block(chunk.type, packing, bytes, index)
                                      : quantize_block(chunk.type, bytes, index),
                packing.bits, &words[index * packing.block_words()]);
  }
}

}  // namespace demur::engine
