#include "engine/numbers.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"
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

TEST(Numbers, EightBitsAreWithinHalfAStep) {
  Random random{1};
  std::vector<float> row(301);
  for (float& value : row) value = static_cast<float>(random.normal());
  row[7] = -12.7F;
  std::vector<std::int8_t> steps(row.size());
  const float scale = quantize_row(row, steps);
  EXPECT_FLOAT_EQ(scale, 0.1F);
  for (std::size_t i = 0; i < row.size(); ++i) EXPECT_NEAR(steps[i] * scale, row[i], 0.05001);
}

TEST(Numbers, EightBitsKeepZerosAndDamage) {
  std::array<std::int8_t, 2> steps{1, 1};
  EXPECT_EQ(quantize_row(std::array{0.0F, 0.0F}, steps), 0);
  EXPECT_EQ(steps, (std::array<std::int8_t, 2>{}));
  EXPECT_TRUE(std::isnan(quantize_row(std::array{1.0F, std::nanf("")}, steps)));
}

}  // namespace
}  // namespace demur::engine
