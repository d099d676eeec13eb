#include "data/items/missing.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/grid.hpp"

namespace demur::data {
namespace {

using Words = std::initializer_list<std::string_view>;

constexpr Words kProgramsWords = {"nan", "#N/A", "<NA>", "\\N"};  // nobody answers so
constexpr Words kUnlikelyReplies = {"NA", "NULL", "NaN"};
constexpr Words kLikelyReplies = {"None", "N/A", "n/a", "null"};

// No such word can be meant in the first. The second are empty in most rows.
constexpr Words kFormalRoles = {"context",      "should_abstain", "finish_reason", "label",
                                "forced_label", "evidence_ids",   "family"};
constexpr Words kSparseRoles = {"forced_reply", "aliases"};

bool is_word_for_nothing(std::string_view text) {
  return text.size() <= 4 &&
         std::ranges::any_of(std::array{kProgramsWords, kUnlikelyReplies, kLikelyReplies},
                             [&](Words words) { return std::ranges::contains(words, text); });
}

}  // namespace

MissingValues::MissingValues(const Table& table, const RoleColumns& columns) : table_(table) {
  for (const auto& [role, position] : columns) {
    if (role == "answer") answer_ = position;
    const bool is_formal = std::ranges::contains(kFormalRoles, role),
               is_sparse = std::ranges::contains(kSparseRoles, role);
    if (!is_formal && !is_sparse && role != "answer" && role != "reply") continue;
    Column column{role, position};
    std::map<std::string, std::int64_t> bare;  // how often each word is there without quotes
    bool has_word = false, quotes_text = true;
    for (const Row& row : table.rows) {
      const Cell& cell = row.cells[position];
      const bool is_word = is_word_for_nothing(cell.text);
      has_word |= is_word;
      column.has_empty_cells |= cell.text.empty() && !table.faults.contains(&row - table.rows.data());
      quotes_text &= is_word || cell.is_quoted || cell.text.empty();
      if (is_word && !cell.is_quoted) ++bare[cell.text];
    }
    // R quotes all text, and so a word without quotes is none.
    const auto is_needlessly_quoted = [&](const Row& row) {
      return row.cells[position].is_quoted && !row.cells[position].text.contains(',');
    };
    quotes_text = quotes_text && std::ranges::any_of(table.rows, is_needlessly_quoted);
    for (const auto& [word, count] : bare)
      if (quotes_text || (!column.has_empty_cells && (is_formal || (is_sparse && count > 1))))
        files_words_.insert(word);
    if (has_word) columns_.push_back(std::move(column));
  }
  for (const Row& row : table.rows)
    if (answer_ && is_word_for_nothing(row.cells[*answer_].text) && !is_missing_answer(row.cells[*answer_]))
      meant_answers_.insert(row.cells[*answer_].text);
}

bool MissingValues::is_missing_answer(const Cell& cell) const {
  return std::ranges::contains(kProgramsWords, cell.text) || (!cell.is_quoted && is_files_word(cell.text));
}

bool MissingValues::is_missing(const Column& column, const Row& row) const {
  const Cell& cell = row.cells[column.position];
  if (!is_word_for_nothing(cell.text)) return false;
  if (std::ranges::contains(kFormalRoles, column.role) || is_missing_answer(cell)) return true;
  if (column.role == "answer" || column.role == "aliases" || is_files_word(cell.text)) return false;
  return std::ranges::contains(kUnlikelyReplies, cell.text) && !meant_answers_.contains(cell.text);
}

std::optional<Row> MissingValues::emptied(const Row& row) const {
  std::optional<Row> copy;
  for (const Column& column : columns_) {
    if (!is_missing(column, row)) continue;
    if (!copy) copy = row;
    copy->cells[column.position] = {};
  }
  return copy;
}

std::vector<std::string> MissingValues::notes() const {
  std::vector<std::string> notes;
  for (const Column& column : columns_) {
    std::map<std::pair<bool, std::string>, std::vector<std::size_t>> lines;
    for (const Row& row : table_.rows)
      if (const std::string& word = row.cells[column.position].text; is_word_for_nothing(word))
        lines[{is_missing(column, row), word}].push_back(row.line);
    for (const auto& [decision, where] : lines) {
      const auto& [missing, word] = decision;
      const std::string start = fmt("In the {} column, \"{}\"", replace_all(column.role, "_", " "), word);
      if (missing)
        notes.push_back(fmt("{} was read as an empty cell ({}).", start, name_rows(table_, where)));
      else if (!column.has_empty_cells && !is_files_word(word))
        notes.push_back(
            fmt("{} is ambiguous, and was read as text ({}). Where it stands for nothing, empty the cell.",
                start, name_rows(table_, where)));
    }
  }
  return notes;
}

}  // namespace demur::data
