#include "engine/numbers.hpp"

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "engine/backend.hpp"

namespace demur::engine {
namespace {

template <class T>
T number_at(std::span<const std::uint8_t> bytes, std::size_t index) {
  T value;
  std::memcpy(&value, &bytes[index * sizeof value], sizeof value);
  return value;
}

float float_at(NumberType type, std::span<const std::uint8_t> bytes, std::size_t index) {
  if (type == NumberType::f32) return number_at<float>(bytes, index);
  const auto bits = number_at<std::uint16_t>(bytes, index);
  return type == NumberType::bf16 ? bf16_to_float(bits) : f16_to_float(bits);
}

}  // namespace

std::uint16_t float_to_f16(float value) { return Eigen::numext::bit_cast<std::uint16_t>(Eigen::half(value)); }

std::uint16_t float_to_bf16(float value) {
  return Eigen::numext::bit_cast<std::uint16_t>(Eigen::bfloat16(value));
}

void read_floats(NumberType type, std::span<const std::uint8_t> bytes, std::span<float> out) {
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = float_at(type, bytes, i);
}

void read_halves(NumberType type, std::span<const std::uint8_t> bytes, NumberType stored,
                 std::span<std::uint16_t> out) {
  if (type == stored) {
    std::memcpy(out.data(), bytes.data(), out.size_bytes());
    return;
  }
  const auto narrow = stored == NumberType::f16 ? float_to_f16 : float_to_bf16;
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = narrow(float_at(type, bytes, i));
}

std::span<const std::uint8_t> row_bytes(const TensorChunk& chunk, std::uint32_t row) {
  const std::size_t size = chunk.bytes.size() / chunk.rows;
  return chunk.bytes.subspan(row * size, size);
}

}  // namespace demur::engine
