#include <algorithm>

#include "base/random.hpp"
#include "base/text.hpp"
#include "reading.hpp"

namespace demur::data {
namespace {

using Grid = std::vector<std::vector<std::string>>;

template <class T>
T one_of(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random.below(choices.size())];
}

std::string random_text(Random& random) {
  std::string text;
  for (std::size_t left = random.below(6); left > 0; --left)
    text += one_of(random, {"a", "007", "1.10", " ", ",", ";", "\t", "|", "\"", "'", "\\", "\n", "é", "😀",
                            "{", "[", "#"});
  return text;
}

// The first row is the header. Each later row starts with its number, so none is empty.
Grid random_grid(Random& random) {
  Grid grid = {{"id", "question", "answer", "notes", "more"}};
  grid[0].resize(2 + random.below(4));
  for (std::size_t left = 1 + random.below(6); left > 0; --left) {
    std::vector<std::string> row = {std::to_string(left)};
    while (row.size() < grid[0].size()) row.push_back(random_text(random));
    grid.push_back(row);
  }
  return grid;
}

std::string as_csv(const Grid& grid, Random& random) {
  const std::string separator = one_of(random, {",", ";", "\t"});
  std::string file = one_of(random, {"", "\uFEFF", "A title, of sorts\n\n"});
  for (std::vector<std::string> row : grid) {
    for (std::string& cell : row) {
      if (cell.find_first_of(separator + "\"\n") != std::string::npos || cell != trim(cell) ||
          random.below(4) == 0)
        cell = fmt("\"{}\"", replace_all(cell, "\"", "\"\""));
    }
    file += join(row, separator) + one_of(random, {"\n", "\n", "\n\n"});
  }
  return replace_all(file, "\n", one_of(random, {"\n", "\r\n", "\r"}));
}

std::string as_json(const Grid& grid, Random& random) {
  Json objects = Json::array();
  std::string lines;
  for (std::size_t row = 1; row < grid.size(); ++row) {
    Json object;
    for (std::size_t column = 0; column < grid[0].size(); ++column)
      object[grid[0][column]] = grid[row][column];
    lines += to_text(object) + "\n";
    objects.push_back(object);
  }
  return one_of(random, {lines, to_text(objects), to_text(objects, 2)});
}

Grid grid_of(const Table& table) {
  Grid grid = {table.columns};
  for (const Row& row : table.rows) {
    grid.emplace_back();
    for (const Cell& cell : row.cells) grid.back().push_back(cell.text);
  }
  return grid;
}

TEST(TableProperty, RandomTablesReadBack) {
  Random random{1};
  for (int round = 0; round < 400; ++round) {
    const Grid grid = random_grid(random);
    for (const std::string& file : {as_csv(grid, random), as_json(grid, random)}) {
      const auto table = read_table(file, "f");
      ASSERT_TRUE(table) << describe(table.error()) << "\n" << file;
      ASSERT_EQ(grid_of(*table), grid) << file;
    }
  }
}

TEST(TableProperty, MutatedBytesGiveATableOrAFullError) {
  Random random{2};
  int tables = 0;
  int errors = 0;
  for (int round = 0; round < 2000; ++round) {
    const Grid grid = random_grid(random);
    std::string file = round % 2 == 0 ? as_csv(grid, random) : as_json(grid, random);
    for (std::size_t left = 1 + random.below(3); left > 0; --left) {
      const std::string bytes =
          one_of(random, {random_text(random), std::string(1, static_cast<char>(random.next()))});
      file.replace(random.below(file.size() + 1), one_of(random, {0, 1, 1, 5, 1000}), bytes);
    }
    const auto table = read_table(file, "f");
    if (table) {
      for (const Row& row : table->rows) ASSERT_EQ(row.cells.size(), table->columns.size()) << file;
    }
    const auto items = table.and_then(items_from_table);
    ++(items ? tables : errors);
    if (items) {
      ASSERT_EQ(items->size(), table->rows.size()) << file;
    } else {
      const Error& error = items.error();
      ASSERT_TRUE(error.place.starts_with("f") && !error.cause.empty() && !error.remedy.empty()) << file;
    }
  }
  EXPECT_GT(tables, 100);
  EXPECT_GT(errors, 100);
}

}  // namespace
}  // namespace demur::data
