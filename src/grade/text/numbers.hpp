// Numbers in words, as digits.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grade/text/normalize.hpp"

namespace demur::grade {

// Without the zeros that do not change the value: "007.50" gives "7.5".
std::string plain_number(std::string_view digits);

// Makes one token of "twenty-first", "two hundred and six", "minus 5" and "3.5 million".
void join_number_words(std::vector<Token>& tokens);

// Of a numeral in capitals, from I to XCIX.
std::optional<int> roman_value(const Token& token);

}  // namespace demur::grade
