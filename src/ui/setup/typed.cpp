#include "ui/setup/typed.hpp"

#include <cmath>

#include "base/result.hpp"
#include "base/text.hpp"

namespace demur::ui {

// No error quotes the text: it may be a key, pasted in the wrong field.

int typed_whole(std::string_view typed, const std::string& place, int least, int most) {
  // "1,000" is a thousand, but "1,5" is not fifteen.
  const auto number = parse_number(replace_all(trim(typed), ",", ""));
  const bool whole = number && *number == std::floor(*number) && *number >= least && *number <= most;
  if (!whole || (typed.contains(',') && trim(typed) != with_commas(static_cast<int>(*number))))
    throw Error{place, fmt("this is not a whole number from {} to {}", least, with_commas(most)),
                "Type one."};
  return static_cast<int>(*number);
}

std::optional<int> typed_count(std::string_view typed, const std::string& place, int most) {
  if (trim(typed).empty()) return std::nullopt;
  return typed_whole(typed, place, 1, most);
}

std::optional<double> typed_amount(std::string_view typed, const std::string& place, int most) {
  if (trim(typed).empty()) return std::nullopt;
  const auto number = parse_number(trim(typed));
  if (!number || *number < 0 || *number > most) {
    throw Error{place, fmt("this is not a number from 0 to {}", with_commas(most)),
                "Type one, such as 0.5, or leave it empty."};
  }
  return number;
}

}  // namespace demur::ui
