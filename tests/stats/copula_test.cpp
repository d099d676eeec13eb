#include <cmath>

#include "base/random.hpp"
#include "stats/copula.hpp"
#include "stats/normal.hpp"
#include "support/files.hpp"
#include "tables.hpp"

namespace demur::stats {
namespace {

double rho(const Counts& counts) { return fit_copula(counts).value().rho; }

// Cells from 1 to 10^digits, spread evenly in their logarithms.
Counts random_table(Random& random, double digits) {
  const auto cell = [&] { return static_cast<std::int64_t>(std::pow(10, digits * random.uniform())); };
  return {cell(), cell(), cell(), cell()};
}

TEST(Copula, MatchesTheReferenceTables) {
  READ_SHARED_OR_SKIP(csv, "reference/copula.csv");
  const auto rows = number_rows(csv);
  ASSERT_FALSE(rows.empty());
  for (const auto& row : rows) {
    EXPECT_NEAR(rho(counts_in(row)), row[4], 1e-8) << shown(counts_in(row));
    EXPECT_NEAR(index_of_rho(rho(counts_in(row))), row[5], 1e-8);
  }
}

TEST(Copula, MatchesHighPrecisionArithmeticOnExtremeTables) {
  const auto rows = number_rows(read_test_file("tests/stats/fixtures/extreme_tables.csv").value());
  ASSERT_GE(rows.size(), 100);
  for (const auto& row : rows) EXPECT_NEAR(rho(counts_in(row)), row[4], 1e-9) << shown(counts_in(row));
}

TEST(Copula, MatchesSheppardsFormulaWhenBothRatesAreAHalf) {
  for (const std::int64_t agree : {1, 2, 7, 100, 100'000, 1'000'000'000})
    EXPECT_NEAR(rho({agree, 7, 7, agree}), std::cos(std::acos(-1) * 7 / (agree + 7)), 1e-10);
}

TEST(Copula, KeepsTheSymmetriesOfTheTable) {
  Random random{1};
  for (int run = 0; run < 2000; ++run) {
    const Counts table = random_table(random, 1 + run % 18);
    const auto [a, b, c, d] = table;
    const double expected = rho(table);
    ASSERT_LE(std::abs(expected), 1) << shown(table);
    EXPECT_NEAR(rho({a, c, b, d}), expected, 1e-9) << shown(table);
    EXPECT_NEAR(rho({d, c, b, a}), expected, 1e-9) << shown(table);
    EXPECT_NEAR(rho({b, a, d, c}), -expected, 1e-9) << shown(table);
    EXPECT_NEAR(rho({3 * a, 3 * b, 3 * c, 3 * d}), expected, 1e-9) << shown(table);
  }
}

TEST(Copula, RisesWithAgreementAndFallsWithDisagreement) {
  Random random{2};
  for (int run = 0; run < 1000; ++run) {
    const Counts table = random_table(random, 4);
    const auto [a, b, c, d] = table;
    EXPECT_GT(rho({a + 1, b, c, d}), rho(table)) << shown(table);
    EXPECT_GT(rho({a, b, c, d + 1}), rho(table)) << shown(table);
    EXPECT_LT(rho({a, b + 1, c, d}), rho(table)) << shown(table);
    EXPECT_LT(rho({a, b, c + 1, d}), rho(table)) << shown(table);
  }
}

TEST(Copula, TheFitReproducesTheTable) {
  Random random{3};
  for (int run = 0; run < 500; ++run) {
    const Counts table = random_table(random, 4);
    const auto [correlation, h, k] = fit_copula(table).value();
    const double n = table.total();
    EXPECT_NEAR(n * bivariate_upper_tail(h, k, correlation) / table.refused_wrong, 1, 1e-7) << shown(table);
    EXPECT_NEAR(n * bivariate_upper_tail(h, -k, -correlation) / table.refused_correct, 1, 1e-7)
        << shown(table);
    EXPECT_NEAR(n * bivariate_upper_tail(-h, -k, correlation) / table.answered_correct, 1, 1e-7)
        << shown(table);
  }
}

TEST(Copula, IndependenceIsExactlyZero) {
  EXPECT_EQ(rho({10, 20, 30, 60}), 0);
  EXPECT_FALSE(std::signbit(rho({20, 10, 60, 30})));
}

TEST(Copula, IndexAndRhoConvertBothWays) {
  for (const double end : {-1.0, 0.0, 1.0}) {
    EXPECT_EQ(index_of_rho(end), end);
    EXPECT_EQ(rho_of_index(end), end);
  }
  for (const double index : {-0.99, -0.3, 0.5}) EXPECT_NEAR(index_of_rho(rho_of_index(index)), index, 1e-15);
}

}  // namespace
}  // namespace demur::stats
