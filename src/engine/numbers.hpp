// The ways a weight is stored, and the conversions between them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/backend.hpp"

namespace demur::engine {

constexpr std::size_t bytes_per_number(NumberType type) { return type == NumberType::f32 ? 4 : 2; }

inline float bf16_to_float(std::uint16_t bits) { return std::bit_cast<float>(std::uint32_t{bits} << 16U); }
float f16_to_float(std::uint16_t bits);

// Both round to the nearest, and ties to even.
std::uint16_t float_to_bf16(float value);
std::uint16_t float_to_f16(float value);

// Both fill `out` from the start of `bytes`, which need not be aligned. `stored` is bf16 or f16.
void read_floats(NumberType type, std::span<const std::uint8_t> bytes, std::span<float> out);
void read_halves(NumberType type, std::span<const std::uint8_t> bytes, NumberType stored,
                 std::span<std::uint16_t> out);

// The bytes of one of a chunk's rows, counted from the chunk's first.
std::span<const std::uint8_t> row_bytes(const TensorChunk& chunk, std::uint32_t row);

// Fills `out` with integers in [-127, 127], and gives the scale that brings them nearest to `row`.
float quantize_row(std::span<const float> row, std::span<std::int8_t> out);

}  // namespace demur::engine
