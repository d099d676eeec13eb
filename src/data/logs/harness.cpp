// What lm-evaluation-harness writes with --log_samples.
#include <set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/logs/tools.hpp"

namespace demur::data {
namespace {

// The target is the answer as the task prints it, so the document's own is better where it is plain.
Json answer_of(const Json& sample) {
  const Json& own = field_called(member(sample, "doc"), kAnswerColumn);
  if (own.is_string() || element(own, 0).is_string()) return own;
  if (!member(own, "aliases").empty()) return member(own, "aliases");
  if (element(member(own, "text"), 0).is_string()) return member(own, "text");
  return member(sample, "target");
}

}  // namespace

void read_harness_samples(std::string_view text, ToolRows& rows) {
  std::set<std::string> seen;  // a sample comes once for each of the task's filters
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (trim(line).empty()) continue;
    const Json sample = or_throw(parse_foreign_json(line, rows.file, number));
    const Json &document = member(sample, "doc"),
               &sent = member(member(member(sample, "arguments"), "gen_args_0"), "arg_0");
    const Json &prompt = sent.is_array() && element(sent, 0).is_string() ? element(sent, 0) : sent,
               &asked = field_called(document, kQuestionColumn);
    const Json& replies = element(member(sample, "resps"), 0);
    if (!element(replies, 0).is_string())
      throw Error{fmt("{}, line {}", rows.file, number), "this sample has likelihoods, not a written reply",
                  "Use a task whose output_type is generate_until."};
    if (!seen.insert(to_text(member(sample, "doc_id")) + to_text(replies) +
                     text_of(member(sample, "prompt_hash")))
             .second)
      continue;
    for (const Json& reply : replies)
      add_tool_row(rows,
                   {{"id", member(sample, "doc_id")},
                    {"question", asked.is_string() ? text_of(asked) : said_by(prompt, "user")},
                    {"answer", answer_of(sample)},
                    {"response", reply}},
                   document);
  }
  rows.notes.emplace_back(
      "Read as lm-evaluation-harness's samples, before its filters. They do not name the model, or say which "
      "replies were cut off.");
}

}  // namespace demur::data
