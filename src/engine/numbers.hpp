// The ways a weight is stored, and the conversions between them.
#pragma once

#include <Eigen/Core>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/backend.hpp"

namespace demur::engine {

constexpr bool is_packed(NumberType type) { return type >= NumberType::q4_0; }

// Of a type that is not packed, as for the functions below.
constexpr std::size_t bytes_per_number(NumberType type) { return type == NumberType::f32 ? 4 : 2; }

inline float bf16_to_float(std::uint16_t bits) { return std::bit_cast<float>(std::uint32_t{bits} << 16U); }
inline float f16_to_float(std::uint16_t bits) { return Eigen::numext::bit_cast<Eigen::half>(bits); }

// Both round to the nearest, and ties to even.
std::uint16_t float_to_bf16(float value);
std::uint16_t float_to_f16(float value);

// Both fill `out` from the start of `bytes`, which need not be aligned. `stored` is bf16 or f16.
void read_floats(NumberType type, std::span<const std::uint8_t> bytes, std::span<float> out);
void read_halves(NumberType type, std::span<const std::uint8_t> bytes, NumberType stored,
                 std::span<std::uint16_t> out);

// The bytes of one of a chunk's rows, counted from the chunk's first.
std::span<const std::uint8_t> row_bytes(const TensorChunk& chunk, std::uint32_t row);

}  // namespace demur::engine
