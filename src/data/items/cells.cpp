#include "data/items/cells.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/nested.hpp"

namespace demur::data {
namespace {

// Where objects keep their text: SQuAD's, TriviaQA's and a retriever's documents.
constexpr ColumnNames kTextFields = {"text", "value", "answer", "aliases", "content", "page_content"};

// In a CSV cell, ["a", "b"] and ['a', 'b'] are lists, but [0, 1] may be an interval and stays as it is.
bool is_written_out(const Cell& cell, const std::vector<Member>& members) {
  if (trim_pasted(cell.text).starts_with('{')) return member_called(members, kTextFields) != nullptr;
  return std::ranges::all_of(
      members, [](const Member& member) { return member.is_string || member.value.text.starts_with('{'); });
}

// False where it holds an object with no text in it.
bool add_texts(const Cell& cell, bool may_be_written_out, std::vector<std::string>& texts) {
  const auto members = cell.is_json || may_be_written_out ? members_in(cell) : std::nullopt;
  if (!members || (!cell.is_json && !is_written_out(cell, *members))) {
    if (const std::string_view text = trim_pasted(cell.text); !text.empty()) texts.emplace_back(text);
    return true;
  }
  const bool is_object = trim_pasted(cell.text).starts_with('{');
  bool has_text = !is_object;
  for (const Member& member : *members) {
    if (is_object && !std::ranges::contains(kTextFields, ascii_lower(member.name))) continue;
    if (!add_texts(member.value, false, texts)) return false;
    has_text = true;
  }
  return has_text;
}

Result<std::vector<std::string>> texts_in(const Table& table, const Row& row, std::size_t column,
                                          bool may_be_written_out) {
  std::vector<std::string> texts;
  if (add_texts(row.cells[column], may_be_written_out, texts)) return texts;
  return fail(place_of(table, row),
              fmt("\"{}\" holds an object with no \"text\" in it", table.columns[column]),
              fmt("Make it text or a list of texts, or name the field by its path, such as {}.NAME.",
                  table.columns[column]));
}

// GSM8K's form of a worked solution, which other datasets have taken up.
std::string_view without_working(std::string_view answer) {
  constexpr std::string_view kMark = "\n#### ";
  const std::size_t mark = answer.rfind(kMark);
  if (mark == std::string_view::npos || answer.find('\n', mark + 1) != std::string_view::npos) return answer;
  return trim(answer.substr(mark + kMark.size()));
}

std::string text_of_content(const Cell& content) {
  std::vector<std::string> parts;
  add_texts(content, false, parts);
  return join(parts, "\n");
}

}  // namespace

Result<std::vector<std::string>> answers_in(const Table& table, const Row& row, std::size_t column) {
  const std::string name = column_key(table.columns[column]);
  const bool is_plural = name.ends_with("answers") || name.ends_with("aliases");
  auto texts = texts_in(table, row, column, !table.from_json || is_plural);
  if (!texts) return texts;
  const bool is_one_text = texts->size() == 1 && texts->front() == trim_pasted(row.cells[column].text);
  // A spreadsheet has no lists, so a column that is named for several parts them in some other way.
  if (is_one_text && is_plural && !table.from_json) {
    const std::string whole = std::move(texts->front());
    texts->clear();
    for (const std::string_view part : split(whole, whole.contains('|') || name == "answers" ? '|' : ';'))
      if (!trim_pasted(part).empty()) texts->emplace_back(trim_pasted(part));
  }
  for (std::string& text : *texts) text = std::string(without_working(text));
  return texts;
}

Result<std::vector<std::string>> passages_in(const Table& table, const Row& row, std::size_t column) {
  return texts_in(table, row, column, !table.from_json);
}

std::optional<std::string> said_in(const Cell& cell, std::string_view role) {
  const auto members = cell.text.contains("role") ? members_in(cell) : std::nullopt;
  if (!members) return std::nullopt;
  if (const Member* speaker = member_called(*members, {"role"})) {
    const Member* content = member_called(*members, {"content"});
    if (column_key(speaker->value.text) != role) return std::nullopt;
    return content == nullptr ? "" : text_of_content(content->value);
  }
  std::optional<std::string> last;
  for (const Member& message : *members)
    if (auto said =
            message.name.empty() && message.value.is_json ? said_in(message.value, role) : std::nullopt)
      last = std::move(said);
  return last;
}

std::string choices_in(const Cell& cell, std::span<const std::string> answers) {
  constexpr std::size_t kLetters = 26;
  std::vector<std::string> choices;
  if (answers.empty() || !add_texts(cell, true, choices) || choices.size() < 2 || choices.size() > kLetters)
    return "";
  const auto picks_one = [&](const std::string& answer) {
    return answer.size() == 1 && answer[0] >= 'A' && std::cmp_less(answer[0] - 'A', choices.size());
  };
  if (!std::ranges::all_of(answers, picks_one)) return "";
  for (std::size_t at = 0; at < choices.size(); ++at) {
    const char letter = static_cast<char>('A' + at);
    if (!choices[at].starts_with(fmt("{})", letter)) && !choices[at].starts_with(fmt("{}. ", letter)))
      choices[at] = fmt("{}) {}", letter, choices[at]);
  }
  return join(choices, "\n");
}

bool is_position_among(const Cell& cell, const std::string& answer) {
  std::vector<std::string> choices;
  if (!add_texts(cell, true, choices) || choices.size() < 2) return false;
  const auto holds_it = [&](const std::string& choice) { return choice.contains(answer); };
  return !answer.empty() && answer.find_first_not_of("0123456789") == std::string::npos &&
         parse_number(answer) <= static_cast<double>(choices.size()) &&
         std::ranges::none_of(choices, holds_it);
}

std::vector<std::size_t> numbered_answer_columns(const Table& table, bool has_answer_column) {
  std::vector<std::size_t> columns;
  if (find_column(table, {"correct", "correct_index", "correct_option", "answer_index", "answer_key"}))
    return columns;
  for (std::size_t column = 0; column < table.columns.size() - table.path_columns; ++column) {
    const std::string key = column_key(table.columns[column]);
    const std::size_t digits = key.find_last_not_of("0123456789") + 1;
    const std::string_view stem = std::string_view(key).substr(0, digits);
    if (digits == key.size() || (stem != "alias" && !std::ranges::contains(kAnswerColumn, stem, column_key)))
      continue;
    if (has_answer_column && stem != "alias" && parse_number(key.substr(digits)) < 2) return {};
    columns.push_back(column);
  }
  // By name and then number, so that the first answer stays first however the columns are arranged.
  std::ranges::stable_sort(columns, {}, [&](std::size_t column) {
    const std::string key = column_key(table.columns[column]);
    return std::tuple(key.starts_with("alias"), key.size(), key);
  });
  return columns;
}

}  // namespace demur::data
