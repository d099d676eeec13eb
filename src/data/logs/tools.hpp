// What other evaluation tools write, as a table with a reply in each row. The rest is as for any file of
// replies.
#pragma once

#include "base/json_fwd.hpp"
#include "data/tables/table.hpp"

namespace demur::data {

// None unless `bytes` are an Inspect log in JSON, promptfoo's results or lm-evaluation-harness's samples.
std::optional<Result<Table>> read_tool_output(std::string_view bytes, const std::string& file);

// The rest is for the readers, one to a file. Each throws Error.
struct ToolRows {
  std::string file;
  std::string lines;  // JSON Lines
  std::vector<std::string> notes;
};

void read_inspect_log(const Json& log, ToolRows& rows);
void read_promptfoo_results(const Json& output, ToolRows& rows);
void read_harness_samples(std::string_view text, ToolRows& rows);

// Adds `row`, and each of `others` whose name it does not have.
void add_tool_row(ToolRows& rows, Json row, const Json& others);

// The value of the first field that has one of these names, however it is spelled; else null.
const Json& field_called(const Json& object, std::initializer_list<std::string_view> names);

// Of a message: a string, or the text among a list of parts.
std::string content_text(const Json& content);

// The last user message's text, or the first system message's. `chat` is a list of messages, or text that may
// hold one.
std::string said_by(const Json& chat, std::string_view role);

}  // namespace demur::data
