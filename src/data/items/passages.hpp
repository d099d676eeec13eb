// The user's texts, cut to a size that one question can be written from. No text is left out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/items/item.hpp"
#include "data/tables/table.hpp"

namespace demur::data {

inline constexpr std::size_t kShortestPassage = 200;  // bytes
inline constexpr std::size_t kLongestPassage = 2000;

// By its name: prose has no mark that tells it from a table with one column.
bool is_prose_file(std::string_view name);

// A passage is an item's `context`; its `question` only names it. Blank lines part passages, and a short
// one, such as a heading, joins the next.
Result<std::vector<Item>> passages_from_prose(std::string_view bytes, const std::string& file);

// A row is a passage, or several if it is long. They keep its other columns.
Result<std::vector<Item>> passages_from_table(const Table& table);

}  // namespace demur::data
