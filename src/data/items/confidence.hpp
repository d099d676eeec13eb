// A confidence, as people and programs write one.
#pragma once

#include <optional>
#include <string_view>

namespace demur::data {

// "0.85", "0,85" and "85%" all give 0.85. Any other number is itself.
std::optional<double> parse_confidence(std::string_view text);

// Empty, or a word such as "NA" that stands for no value.
bool is_blank(std::string_view cell);

}  // namespace demur::data
