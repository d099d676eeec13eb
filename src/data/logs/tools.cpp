#include "data/logs/tools.hpp"

#include <algorithm>
#include <set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/tables/encoding.hpp"
#include "data/tables/json_rows.hpp"

namespace demur::data {
namespace {

// In any order, since a file may have been through a formatter that sorts them.
bool has_keys(std::string_view text, std::initializer_list<std::string_view> keys) {
  return std::ranges::all_of(keys, [&](std::string_view key) { return text.contains(fmt("\"{}\":", key)); });
}

}  // namespace

std::optional<Result<Table>> read_tool_output(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  if (!trim(bytes.substr(0, 200)).starts_with('{')) return std::nullopt;
  const bool is_harness = has_keys(bytes.substr(0, bytes.find('\n')), {"doc_id", "resps"});
  const bool is_promptfoo = has_keys(bytes, {"evalId", "promptIdx"});
  const bool is_inspect = has_keys(bytes, {"task_version", "task_args", "eval", "status"});
  if (!is_harness && !is_promptfoo && !is_inspect) return std::nullopt;
  return caught([&] {
    ToolRows rows{file};
    const std::string text = or_throw(decode_text(bytes, file));
    if (is_harness)
      read_harness_samples(text, rows);
    else
      (is_inspect ? read_inspect_log : read_promptfoo_results)(or_throw(parse_foreign_json(text, file)),
                                                               rows);
    if (rows.lines.empty())
      throw Error{file, "it holds no samples", "Run the tool again, and have it log them."};
    Table table = or_throw(read_json_rows(rows.lines, file, false));
    table.notes = std::move(rows.notes);
    return table;
  });
}

void add_tool_row(ToolRows& rows, Json row, const Json& others) {
  std::set<std::string> taken;
  for (const auto& [name, value] : row.get_ref<const Json::object_t&>()) taken.insert(column_key(name));
  if (others.is_object()) {
    for (const auto& [name, value] : others.get_ref<const Json::object_t&>())
      if (taken.insert(column_key(name)).second) row[name] = value;
  }
  rows.lines += to_text(row) + "\n";
}

const Json& field_called(const Json& object, std::initializer_list<std::string_view> names) {
  static const Json none;
  if (!object.is_object()) return none;
  for (const std::string_view wanted : names)
    for (const auto& [name, value] : object.get_ref<const Json::object_t&>())
      if (column_key(name) == column_key(wanted)) return value;
  return none;
}

std::string content_text(const Json& content) {
  if (!content.is_array()) return text_of(content);
  std::string text;
  for (const Json& part : content) text += text_of(member(part, "text"));
  return text;
}

std::string said_by(const Json& chat, std::string_view role) {
  if (chat.is_string()) {
    const Json messages = parse_json(text_of(chat)).value_or(Json());
    if (member(element(messages, 0), "role").is_string()) return said_by(messages, role);
    return role == "user" ? text_of(chat) : "";
  }
  std::string said;
  for (const Json& message : chat)
    if (text_of(member(message, "role")) == role && (role == "user" || said.empty()))
      said = content_text(member(message, "content"));
  return said;
}

}  // namespace demur::data
