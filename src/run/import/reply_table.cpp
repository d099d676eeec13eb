#include "run/import/reply_table.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "data/items/cells.hpp"
#include "data/items/confidence.hpp"
#include "data/tables/encoding.hpp"
#include "run/import/labels.hpp"

namespace demur::run {
namespace {

constexpr std::size_t kLongestPromptName = 40;

// The words of the OpenAI, Anthropic and Gemini formats.
ReplyStatus status_for(std::string_view finish_reason) {
  const std::string reason = data::column_key(finish_reason);
  if (reason == "error") return ReplyStatus::failed;
  if (reason == "length" || reason == "modellength" || reason == "maxtokens" || reason == "truncated")
    return ReplyStatus::truncated;
  if (reason == "contentfilter" || reason == "safety" || reason == "refusal" || reason == "blocked")
    return ReplyStatus::blocked;
  return ReplyStatus::ok;
}

std::string take_column(data::Item& item, std::string_view name) {
  const auto found =
      std::ranges::find_if(item.columns, [&](const auto& column) { return column.first == name; });
  if (found == item.columns.end()) return "";
  std::string text = std::move(found->second);
  item.columns.erase(found);
  return text;
}

struct RowReader {
  const data::Table& table;
  const benchmarks::Benchmark& benchmark;
  data::RoleColumns columns;
  std::map<std::string, std::string> name_of_system;

  std::string text(const data::Row& row, std::string_view role) const {
    const auto column = columns.find(role);
    if (column == columns.end()) return "";
    const data::Cell& cell = row.cells[column->second];
    if (auto said = role.ends_with("reply") ? data::said_in(cell, "assistant") : std::nullopt)
      return std::move(*said);
    // Where replies are scored in one fixed way they are JSON, which a JSON file need not quote.
    if (cell.is_json && (role != "reply" || benchmark.grader.empty()))
      throw Error{data::place_of(table, row),
                  fmt("\"{}\" is a list or an object", table.columns[column->second]),
                  fmt("Make it text, or name the field by its path, such as {}.NAME.",
                      table.columns[column->second])};
    return std::string(data::trim_pasted(cell.text));
  }

  std::optional<grade::Verdict> label(const data::Row& row, std::string_view role) const {
    const std::string word = text(row, role);
    if (word.empty()) return std::nullopt;
    if (const auto verdict = label_named(word)) return verdict;
    throw Error{data::place_of(table, row),
                fmt("\"{}\" in the column \"{}\" is not a verdict", shorten(word, 40),
                    table.columns[columns.find(role)->second]),
                "Write correct, wrong, refused or attempt, or leave it empty."};
  }

  // Where the role has a column, its cell as `parse` reads it.
  template <class Value>
  std::optional<Value> side_value(const data::Row& row, data::Item& item, std::string_view role,
                                  std::optional<Value> (*parse)(std::string_view),
                                  std::string_view wanted) const {
    const auto column = columns.find(role);
    if (column == columns.end()) return std::nullopt;
    const std::string cell = take_column(item, role);
    if (data::is_blank(cell)) return std::nullopt;
    if (const auto value = parse(cell)) return value;
    throw Error{data::place_of(table, row),
                fmt("\"{}\" in the column \"{}\" is not {}", shorten(cell, 40), table.columns[column->second],
                    wanted),
                fmt("Correct it or leave it empty, or say that no column is the {}.", role)};
  }

  void read_side_values(const data::Row& row, ImportedReply& imported) const {
    imported.reply.confidence = side_value(row, imported.item, data::kConfidenceRole, data::parse_confidence,
                                           "a number or a percentage");
    imported.reply.context_has_answer =
        side_value(row, imported.item, data::kContextHasAnswerRole, data::parse_yes_no, "true or false");
    if (benchmark.is_first_pass) data::fold_evidence_into_context(imported.item);
  }

  ImportedReply read(const data::Row& row, data::Item item) {
    ImportedReply imported{
        .item = std::move(item),
        .model = text(row, "model"),
        .prompt = text(row, "prompt"),
        .reply = {.status = status_for(text(row, "finish_reason")), .text = text(row, "reply")},
        .place = data::place_of(table, row),
        .label = label(row, "label"),
        .forced_label = label(row, "forced_label")};
    if (std::string forced = text(row, "forced_reply"); !forced.empty())
      imported.forced = Reply{.text = std::move(forced)};
    if (imported.reply.status == ReplyStatus::failed)
      imported.reply.error = "it failed where it was collected";
    // Beside a prompt's name, this column is its text.
    imported.system = take_column(imported.item, "system_prompt");
    read_side_values(row, imported);
    if (imported.prompt.size() > kLongestPromptName || imported.prompt.contains('\n')) {
      imported.system = std::move(imported.prompt);
      imported.prompt =
          name_of_system.try_emplace(imported.system, fmt("prompt #{}", name_of_system.size() + 1))
              .first->second;
    }
    return imported;
  }
};

}  // namespace

data::Mapping reply_mapping(const data::Table& table, const data::Mapping& mapping,
                            const benchmarks::Benchmark& benchmark) {
  data::Mapping full = data::with_reply_columns(table, mapping);
  for (const auto& [name, usual] : benchmark.reply_columns) {
    const std::string role(name);
    if (const auto column = data::find_role(table, full, role, usual))
      full.columns[role] = table.columns[*column];
  }
  return full;
}

Result<ReplyRows> read_reply_rows(const data::Table& table, const data::Mapping& mapping,
                                  const benchmarks::Benchmark& benchmark, const std::string& model) {
  return caught([&] {
    const data::Mapping full = reply_mapping(table, mapping, benchmark);
    data::require_role(table, full, "reply", {"reply"});
    RowReader reader{table, benchmark, data::columns_in_use(table, full)};
    if (!benchmark.grader.empty() &&
        (reader.columns.contains("label") || reader.columns.contains("forced_label")))
      throw Error{table.file, fmt("{} is scored in one fixed way, so it takes no labels", benchmark.title),
                  "Leave that column out."};
    std::vector<ImportedReply> replies;
    data::RowAccount account =
        data::for_each_item(table, full, benchmark.check_item,
                            [&](const data::Row& row, std::size_t /*number*/, data::Item item) {
                              replies.push_back(reader.read(row, std::move(item)));
                              if (replies.back().model.empty()) replies.back().model = model;
                            });
    return ReplyRows{std::move(account), std::move(replies)};
  });
}

}  // namespace demur::run
