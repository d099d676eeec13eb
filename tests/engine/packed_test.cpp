// Each packed type is checked against llama.cpp in tests/e2e/engine-gguf.test.js.
#include <gtest/gtest.h>

#include <Eigen/Core>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "engine/backend.hpp"
#include "engine/cpu/lanes.hpp"
#include "engine/cpu/matrix.hpp"
#include "engine/numbers.hpp"
#include "engine/packing.hpp"

namespace demur::engine {
namespace {

Eigen::ArrayXf at_eight_bits(const std::vector<float>& row) {
  const auto columns = static_cast<std::uint32_t>(row.size());
  WeightMatrix matrix = make_weight_matrix(1, columns, NumberType::q8_0);
  store_rows(matrix,
             {.rows = 1,
              .columns = columns,
              .type = NumberType::f32,
              .bytes = {reinterpret_cast<const std::uint8_t*>(row.data()), row.size() * sizeof(float)}});
  return matrix_row(matrix, 0);
}

TEST(Packed, EightBitsAreWithinHalfAStepOfEachBlock) {
  Random random{1};
  std::vector<float> row(301);
  for (float& value : row) value = static_cast<float>(random.uniform() - 0.5);
  row[7] = -12.7F;
  const Eigen::ArrayXf held = at_eight_bits(row);
  for (Eigen::Index i = 0; i < held.size(); ++i) EXPECT_NEAR(held[i], row[i], i < 32 ? 0.0501 : 0.002);
}

TEST(Packed, EightBitsKeepZerosAndDamage) {
  EXPECT_TRUE((at_eight_bits({0, 0}) == 0).all());
  EXPECT_TRUE(std::isnan(at_eight_bits({1, std::nanf("")})[0]));
}

TEST(Packed, VectorsWidenEveryF16AsEigenDoes) {
  for (std::uint32_t bits = 0; bits <= 0xFFFF; ++bits) {
    const float expected = f16_to_float(bits);
    const float widened = lanes::from_f16(lanes::Words{bits | 0xABCD0000})[0];
    ASSERT_TRUE(std::isnan(expected)
                    ? std::isnan(widened)
                    : std::bit_cast<std::uint32_t>(widened) == std::bit_cast<std::uint32_t>(expected))
        << bits;
  }
}

TEST(Packed, AProductIsThatOfTheUnpackedRowsAndTheSameInAnyBatch) {
  Random random{2};
  constexpr std::uint32_t kRows = 11, kColumns = 512;
  for (int code = static_cast<int>(NumberType::q4_0); code <= static_cast<int>(NumberType::q6_k); ++code) {
    const auto type = static_cast<NumberType>(code);
    // Without this bit in any byte, every f16 is less than 2 in size.
    std::vector<std::uint8_t> bytes(kRows * file_row_bytes(type, kColumns).value_or(0));
    for (std::uint8_t& byte : bytes) byte = random.next() & 0xBFU;
    WeightMatrix matrix = make_weight_matrix(kRows, kColumns, type);
    store_rows(matrix, {.rows = kRows, .columns = kColumns, .type = type, .bytes = bytes});
    Activations input(kColumns, 67);
    for (float& value : input.reshaped()) value = static_cast<float>(std::pow(random.normal(), 3));

    const Activations output = multiply(matrix, input);
    for (Eigen::Index row = 0; row < output.rows(); ++row) {
      const Activations terms = input.colwise() * matrix_row(matrix, row);
      EXPECT_LT(((output.row(row) - terms.colwise().sum()).abs() / terms.abs().colwise().sum()).maxCoeff(),
                1e-4)
          << code;
    }
    EXPECT_TRUE((multiply(matrix, input.middleCols(5, 2)) == output.middleCols(5, 2)).all()) << code;
  }
}

}  // namespace
}  // namespace demur::engine
