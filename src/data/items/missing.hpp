// R, pandas, databases and spreadsheets write a word where a value is missing, and people use the same words.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "data/items/roles.hpp"

namespace demur::data {

// Decides, column by column, whether NA, None and their like stand for nothing.
class MissingValues {
 public:
  MissingValues(const Table& table, const RoleColumns& columns);

  // None if the row has no such cell to empty.
  std::optional<Row> emptied(const Row& row) const;

  // What was decided, and what could not be.
  std::vector<std::string> notes() const;

 private:
  struct Column {
    std::string role;
    std::size_t position = 0;
    bool has_empty_cells = false;
  };

  bool is_files_word(const std::string& word) const { return files_words_.contains(word); }
  bool is_missing(const Column& column, const Row& row) const;
  bool is_missing_answer(const Cell& cell) const;

  const Table& table_;
  std::vector<Column> columns_;
  std::optional<std::size_t> answer_;
  std::set<std::string> files_words_;    // those that the file shows to be its own way to write nothing
  std::set<std::string> meant_answers_;  // those that are some question's answer
};

}  // namespace demur::data
