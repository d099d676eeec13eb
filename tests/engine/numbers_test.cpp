#include "engine/numbers.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "engine/backend.hpp"

namespace demur::engine {
namespace {

TEST(Numbers, MatchTheValuesOfIeee754) {
  EXPECT_EQ(f16_to_float(0xC000), -2.0F);
  EXPECT_EQ(f16_to_float(0x7BFF), 65504.0F);
  EXPECT_EQ(f16_to_float(0x0001), std::ldexp(1.0F, -24));
  EXPECT_EQ(float_to_f16(1.0F / 3), 0x3555);
  EXPECT_EQ(bf16_to_float(0x4049), 3.140625F);
  EXPECT_EQ(float_to_bf16(1 + std::ldexp(1.0F, -8)), 0x3F80);
  EXPECT_EQ(float_to_bf16(1 + std::ldexp(3.0F, -8)), 0x3F82);
}

TEST(Numbers, AreReadFromUnalignedBytes) {
  const std::array<std::uint8_t, 9> bytes{9, 0, 0, 0x80, 0x3F, 0, 0, 0, 0xC0};
  std::array<float, 2> floats{};
  read_floats(NumberType::f32, std::span(bytes).subspan(1), floats);
  EXPECT_EQ(floats, (std::array{1.0F, -2.0F}));
  std::array<std::uint16_t, 2> halves{};
  read_halves(NumberType::f32, std::span(bytes).subspan(1), NumberType::f16, halves);
  EXPECT_EQ(halves, (std::array<std::uint16_t, 2>{0x3C00, 0xC000}));
}

}  // namespace
}  // namespace demur::engine
