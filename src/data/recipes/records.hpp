// The rows of a publisher's file. A file of another shape throws an Error that says where.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "data/tables/json_cells.hpp"

namespace demur::data {

struct SourceFile {
  std::string path;
  std::string_view bytes;
};

// A JSON object or a CSV row. Asking for a field that it lacks is an error.
struct SourceRow {
  std::string file;
  std::size_t line = 0;
  std::vector<Member> fields;
  std::size_t position = 0;  // among the rows that it was read with, from 0

  bool has(std::string_view name) const;
  const std::string& text(std::string_view name) const;    // empty for null
  const std::string& filled(std::string_view name) const;  // blank is an error
  bool flag(std::string_view name) const;
  std::size_t number(std::string_view name) const;

  SourceRow child(std::string_view name) const;  // an object, or a list, whose fields have no names
  SourceRow child(const Member& field) const;
  std::vector<SourceRow> children(std::string_view name) const;
  std::vector<std::string> texts(std::string_view name) const;
  std::vector<std::string> values() const;

  [[noreturn]] void reject(const std::string& cause) const;
};

// The rows that the benchmark keeps of a large dataset. Rows are counted as they go by, across files.
struct RowSample {
  std::set<std::size_t> positions;
  std::size_t seen = 0;

  bool keeps_next() { return positions.contains(seen++); }
};

RowSample read_row_sample(const SourceFile& indices, std::string_view dataset);

// The one object or list that is the whole file.
SourceRow json_document(const SourceFile& source);

// JSON Lines. With a sample, only its rows are taken apart.
std::vector<SourceRow> json_records(const SourceFile& source, RowSample* sample = nullptr);

// The rows under the first that has a cell `column`. Unlike read_table this trims and guesses nothing:
// a space after a question mark decides whether the benchmark selects the question.
std::vector<SourceRow> csv_records(const SourceFile& source, std::string_view column);

std::size_t whole_number(const SourceRow& place, std::string_view text);

inline constexpr char kUsePublishersFile[] = "Use the publisher's file, unchanged.";

// "\nA. first\nB. second"
std::string lettered(std::span<const std::string> options);

std::string letter_of(std::size_t option);

}  // namespace demur::data
