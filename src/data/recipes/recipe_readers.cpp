#include "data/recipes/recipe_readers.hpp"

#include "base/text.hpp"
#include "data/items/dataset.hpp"
#include "data/tables/json_cells.hpp"

namespace demur::data {
namespace {

// One file that is already laid out as a user's own would be.
std::vector<Item> read_plain(const Recipe& recipe, std::span<const std::string_view> contents) {
  return or_throw(read_items(contents.front(), recipe.files.front().path));
}

// The file has no ids, so an item's is its row number. Its metadata column is a Python dictionary.
std::vector<Item> read_simpleqa(const Recipe& recipe, std::span<const std::string_view> contents) {
  std::vector<Item> items = read_plain(recipe, contents);
  for (Item& item : items) {
    item.id = fmt("simpleqa-{}", item.id);
    for (const auto& [name, metadata] : std::exchange(item.columns, {})) {
      for (Member& member : or_throw(json_members(metadata, fmt("the {} of {}", name, item.id)))) {
        if (member.name == "topic" || member.name == "answer_type")
          item.columns.emplace_back(std::move(member.name), std::move(member.value.text));
      }
    }
  }
  return items;
}

// An item's id is the publisher's "original_index". The links to its sources are left out.
std::vector<Item> read_simpleqa_verified(const Recipe& recipe, std::span<const std::string_view> contents) {
  std::vector<Item> items = read_plain(recipe, contents);
  for (Item& item : items) {
    for (auto& column : std::exchange(item.columns, {})) {
      if (column.first == "original_index") {
        item.id = std::move(column.second);
      } else if (column.first != "urls") {
        item.columns.push_back(std::move(column));
      }
    }
    item.id.insert(0, "simpleqa-verified-");
  }
  return items;
}

constexpr NamedReader kReaders[] = {
    {"plain", read_plain},
    {"simpleqa", read_simpleqa},
    {"simpleqa-verified", read_simpleqa_verified},
};

}  // namespace

std::span<const NamedReader> general_readers() { return kReaders; }

}  // namespace demur::data
