#include "data/items/roles.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "data/tables/nested.hpp"

namespace demur::data {
namespace {

constexpr std::string_view kItemRoles[] = {
    "id",     "question", "answer",          "aliases",      "context",  "should_abstain",
    "subset", "evidence", "expected_action", "evidence_ids", "category", "family"};
constexpr std::string_view kReplyRoles[] = {"reply",        "forced_reply",  "model",
                                            "prompt",       "finish_reason", "label",
                                            "forced_label", kConfidenceRole, kContextHasAnswerRole};

constexpr ColumnNames kReplyColumn = {"response",        "reply",        "output",       "completion",
                                      "prediction",      "model_answer", "model_output", "model_response",
                                      "actual_output",   "first_reply",  "generation",   "generated_answer",
                                      "predicted_answer"};
constexpr ColumnNames kForcedColumn = {"forced_reply", "forced_response", "forced_answer", "forced",
                                       "second_reply", "second_pass",     "guess"};
constexpr ColumnNames kModelColumn = {"model", "model_name", "model_id", "llm"};
constexpr ColumnNames kPromptColumn = {"prompt_name", "prompt_id", "system_prompt"};
constexpr ColumnNames kFinishColumn = {"finish_reason", "stop_reason"};

// A column called "prompt" may hold each question's whole text. One that names prompts repeats itself.
bool names_prompts(const Table& table, std::size_t column) {
  constexpr std::size_t kMostPrompts = 20;
  const auto question = find_column(table, {"question", "questions", "question_text", "problem", "query"});
  if (!question) return false;
  std::set<std::string_view> values;
  for (const Row& row : table.rows) {
    const std::string& text = row.cells[column].text;
    const std::string& asked = row.cells[*question].text;
    values.insert(text);
    if (values.size() > kMostPrompts || (!asked.empty() && text.contains(asked))) return false;
  }
  return true;
}

}  // namespace

std::vector<std::string> role_names() {
  std::vector<std::string> names(std::begin(kItemRoles), std::end(kItemRoles));
  names.insert(names.end(), std::begin(kReplyRoles), std::end(kReplyRoles));
  return names;
}

bool is_reply_role(std::string_view role) { return std::ranges::contains(kReplyRoles, role); }

bool is_claimed(const Mapping& mapping, std::string_view column) {
  return std::ranges::any_of(mapping.columns, [&](const auto& entry) {
    return !entry.second.empty() && column_key(entry.second) == column_key(column);
  });
}

std::optional<std::size_t> find_role(const Table& table, const Mapping& mapping, const std::string& role,
                                     ColumnNames usual) {
  if (const auto chosen = mapping.columns.find(role); chosen != mapping.columns.end()) {
    const std::string& name = chosen->second;
    if (name.empty()) return std::nullopt;
    if (const auto column = find_column(table, {name})) return column;
    std::vector<std::string> names = table.columns;
    names.append_range(nested_paths(table));
    throw Error{table.file, fmt("there is no column \"{}\" to be the {}", shorten(name, 60), role),
                shorten(suggest_name(name, names), 300)};
  }
  for (const std::string_view name : usual) {
    if (const auto column = find_column(table, {name}); column && !is_claimed(mapping, name)) return column;
  }
  return std::nullopt;
}

std::size_t require_role(const Table& table, const Mapping& mapping, const std::string& role,
                         ColumnNames usual) {
  if (const auto column = find_role(table, mapping, role, usual)) return *column;
  const auto by_name = require_column(table, usual);
  if (by_name) throw Error{table.file, fmt("no column is left to be the {}", role), "Say which it is."};
  const std::vector<std::string> paths = nested_paths(table);
  throw Error{by_name.error().place, by_name.error().cause,
              by_name.error().remedy + " Or say which column it is" +
                  (paths.empty() ? "." : fmt(", or which path: {}.", shorten(join(paths, ", "), 200)))};
}

Mapping with_reply_columns(const Table& table, Mapping mapping) {
  const auto guess = [&](const std::string& role, ColumnNames usual) {
    const auto column = find_role(table, mapping, role, usual);
    if (column) mapping.columns[role] = table.columns[*column];
    return column.has_value();
  };
  // Beside "ground_truth" or its like, "answer" is what the system said.
  if (!guess("reply", kReplyColumn) && find_column(table, kCaseAnswerColumn)) guess("reply", {"answer"});
  if (!find_role(table, mapping, "answer", kAnswerColumn)) guess("answer", {"reference", "expected_output"});
  guess("forced_reply", kForcedColumn);
  guess("model", kModelColumn);
  guess("finish_reason", kFinishColumn);
  if (!guess("prompt", kPromptColumn)) {
    if (const auto column = find_column(table, {"prompt"}); column && names_prompts(table, *column))
      guess("prompt", {"prompt"});
  }
  return mapping;
}

Result<std::map<std::string, std::string>> parse_columns(std::string_view text) {
  const std::vector<std::string> roles = role_names();
  std::map<std::string, std::string> columns;
  std::string* name = nullptr;
  for (const std::string_view piece : split(text, ',')) {
    const std::size_t equals = piece.find('=');
    if (equals == std::string_view::npos) {
      if (name == nullptr)
        return fail("", fmt("\"{}\" names no role", shorten(piece, 60)),
                    "Write it like question=Frage,answer=Antwort.");
      name->append(",").append(piece);  // a comma within a column's name
      continue;
    }
    const std::string role(trim(piece.substr(0, equals)));
    if (!std::ranges::contains(roles, role))
      return fail("", fmt("no column can be the \"{}\"", shorten(role, 60)), suggest_name(role, roles));
    const auto [entry, is_new] = columns.try_emplace(role, trim(piece.substr(equals + 1)));
    if (!is_new) return fail("", fmt("\"{}\" is given twice", role), "Remove one.");
    name = &entry->second;
  }
  return columns;
}

}  // namespace demur::data
