// Numbers by their value, whatever their scale or notation.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "grade/question.hpp"

namespace demur::grade {

struct Quantity {
  double value = 0;  // "1.2k" is 1200, and "5%" is 5
  double step = 0;   // what its last written digit is worth; 0 for a fraction
  bool scaled = false;
  bool is_year = false;
  char32_t sign = 0;  // of currency, or "%"
  std::string_view unit;
  Range range;
};

// Leaves out roots, and the parts of powers.
std::vector<Quantity> find_quantities(Tokens tokens);

// The quantity that `form` is, if it has nothing else but a unit.
std::optional<Quantity> lone_quantity(Tokens form);

// Likewise if words follow it, as in "912 seats", but no other number or name.
std::optional<Quantity> counted_quantity(Tokens form);

// Whether `said`, in the unit of `key`, rounds to it or is off by no more than the share `tolerance` of it.
// Years must be equal.
bool same_quantity(const Quantity& key, const Quantity& said, const Question& question, double tolerance);

// The currency sign before a number or the percent sign after it; else 0.
char32_t sign_of(const Token& number);

// The unit of measure after the number at `at`; else empty.
std::string_view unit_after(Tokens tokens, std::size_t at);

}  // namespace demur::grade
