// Inspect's logs, and those that src/report/exports/inspect.cpp wrote.
#include "base/json.hpp"
#include "base/text.hpp"
#include "data/logs/tools.hpp"

namespace demur::data {
namespace {

// A long text may be stored once, and referred to.
std::string resolved(const std::string& text, const Json& sample) {
  constexpr std::string_view kScheme = "attachment://";
  return text.starts_with(kScheme)
             ? text_of(member(member(sample, "attachments"), text.substr(kScheme.size())))
             : text;
}

}  // namespace

void read_inspect_log(const Json& log, ToolRows& rows) {
  const Json &eval = member(log, "eval"), &our_run = member(member(eval, "metadata"), "demur");
  if (is_true(member(our_run, "private")))
    throw Error{rows.file, "it was exported without its questions and replies", "Ask for the run file."};
  const auto either = [&](std::string_view ours, std::string_view theirs) {
    return text_of(our_run.is_null() ? member(eval, theirs) : member(our_run, ours));
  };
  std::string model = either("model", "model");
  if (is_true(member(our_run, "simulated")) && !model.contains("simulated")) model += " (simulated)";
  for (const Json& sample : member(log, "samples")) {
    const Json &ours = member(member(sample, "metadata"), "demur"),
               &choice = element(member(member(sample, "output"), "choices"), 0);
    Json row = member(ours, "item");
    if (!row.is_object())
      row = {{"id", member(sample, "id")},
             {"question", resolved(said_by(member(sample, "input"), "user"), sample)},
             {"answer", member(sample, "target")}};
    row["response"] = resolved(content_text(member(member(choice, "message"), "content")), sample);
    row["finish_reason"] = choice.is_null() && !member(sample, "error").is_null()
                               ? "error"
                               : text_of(member(choice, "stop_reason"));
    row["model"] = model;
    row["prompt_name"] = shorten(either("prompt", "task"), 36);
    row["system_prompt"] = resolved(said_by(member(sample, "messages"), "system"), sample);
    if (!member(ours, "forced_reply").is_null()) row["forced_reply"] = member(ours, "forced_reply");
    if (member(sample, "choices").is_array()) row["choices"] = member(sample, "choices");
    add_tool_row(rows, std::move(row), ours.is_null() ? member(sample, "metadata") : Json());
  }
  rows.notes.emplace_back(
      "Read as an Inspect log: a row for each sample and epoch, with its last output. Its scores are not "
      "used.");
  if (const std::string status = text_of(member(log, "status")); status != "success")
    rows.notes.push_back(fmt("The log's status is \"{}\", so samples may be missing.", status));
}

}  // namespace demur::data
