// Dates, however they are written.
#pragma once

#include <vector>

#include "grade/text/normalize.hpp"

namespace demur::grade {

// A part that is not written is 0.
struct Date {
  int year = 0;
  int month = 0;
  int day = 0;
  Range range;
};

// Four plain digits that a year of this era could have.
bool is_year(const Token& token);

// Years alone are dates too. "05/01/2016" gives both of its readings.
std::vector<Date> find_dates(Tokens tokens);

}  // namespace demur::grade
