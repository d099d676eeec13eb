#include "data/items/confidence.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/tables/encoding.hpp"

namespace demur::data {

std::optional<double> parse_confidence(std::string_view text) {
  text = trim_pasted(text);
  const bool is_percent = text.ends_with('%');
  text.remove_suffix(is_percent ? 1 : 0);
  const auto number = parse_number(replace_all(trim_pasted(text), ",", "."));
  return number && is_percent ? *number / 100 : number;
}

bool is_blank(std::string_view cell) {
  constexpr std::string_view kBlanks[] = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"};
  return std::ranges::contains(kBlanks, ascii_lower(trim_pasted(cell)));
}

}  // namespace demur::data
