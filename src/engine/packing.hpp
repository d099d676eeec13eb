// Packed weights. Every packed type of GGUF comes down to blocks of 32 small integers with two scales, and
// both back ends keep it in that one form, with no rounding: `bits` words of integers, then a word of scales.
//
// The integers go in pairs of neighbours, one in the low half of a word and one in the high, so that one
// shift and one mask give two of them. Their low four bits come first (all eight, at 8 bits), in as many
// words as that takes, and then the rest of their bits in the same way.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/backend.hpp"

namespace demur::engine {

inline constexpr std::uint32_t kBlockWeights = 32;

// What a block's integer q stands for. The word of scales has an f16 d, and then another f16 e or two signed
// bytes m and n. The centre is 2 to the power of `bits` - 1.
enum class Scaling {
  centred,        // (q - centre) d
  halves,         // (q - centre) d m for the first 16 weights, and (q - centre) d n for the rest
  offset,         // q d + e
  shared_offset,  // q d m + d' n, where blocks go in twos, and d is the first's and d' the second's
};

struct Packing {
  std::uint32_t bits = 0;
  Scaling scaling = Scaling::centred;
  // The unit of a GGUF file, which for a K type is eight blocks.
  std::uint32_t file_weights = 0;
  std::uint32_t file_bytes = 0;

  std::uint32_t block_words() const { return bits + 1; }
  bool has_offset() const { return scaling >= Scaling::offset; }
};

// `type` must be packed.
Packing packing_of(NumberType type);

// In a file. None if the columns do not fill whole blocks.
std::optional<std::uint64_t> file_row_bytes(NumberType type, std::uint64_t columns);

// In a back end.
double held_bytes_per_weight(NumberType held);

// Writes one of a chunk's rows from the start of `words`, as blocks or as 16-bit numbers. A packed chunk is
// `held` in its own type, and any other in bf16, f16 or q8_0.
void hold_row(const TensorChunk& chunk, std::uint32_t row, NumberType held, std::span<std::uint32_t> words);

}  // namespace demur::engine
