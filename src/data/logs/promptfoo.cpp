// What `promptfoo eval -o FILE.json` writes.
#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "data/items/columns.hpp"
#include "data/logs/tools.hpp"

namespace demur::data {
namespace {

constexpr std::string_view kAnswerAssertions[] = {"equals",        "contains", "icontains", "contains-any",
                                                  "icontains-any", "similar",  "factuality"};

// A value that is just "{{name}}" stands for that variable. Other templates cannot be filled in here.
void add_answer(Json& answers, const Json& value, const Json& variables) {
  const std::string text = value.is_number() ? to_text(value) : text_of(value);
  const bool is_variable = text.starts_with("{{") && text.ends_with("}}");
  const Json answer =
      is_variable ? member(variables, trim(std::string_view(text).substr(2, text.size() - 4))) : Json(text);
  if (!answer.is_structured() && !answer.is_null() && !text.empty() && !text_of(answer).contains("{{") &&
      !text.starts_with("file://"))
    answers.push_back(answer);
}

// Each of several assertions must hold, so only a lone one lists accepted answers.
Json answers_of(const Json& result) {
  const Json& variables = member(result, "vars");
  if (const Json& given = field_called(variables, kAnswerColumn); !given.is_null()) return given;
  Json answers = Json::array();
  int assertions = 0;
  for (const Json& assertion : member(member(result, "testCase"), "assert")) {
    if (!std::ranges::contains(kAnswerAssertions, text_of(member(assertion, "type")))) continue;
    ++assertions;
    for (const Json& value : member(assertion, "value")) add_answer(answers, value, variables);
  }
  return assertions == 1 ? answers : Json();
}

// promptfoo puts a model's reasoning before its reply, as "Thinking: …" and a blank line. Only a signature
// marks where reasoning of several paragraphs ends, so without one the last paragraph is taken as the reply.
// In <think> tags, the reasoning is set aside like any other.
std::string with_thinking_tagged(std::string output) {
  constexpr std::string_view kLabel = "Thinking: ";
  if (!output.starts_with(kLabel) && !output.starts_with("Redacted Thinking: ")) return output;
  const std::size_t signature = output.rfind("\nSignature: ");
  const std::string_view text = trim(output);
  const std::size_t end = signature == std::string::npos ? text.rfind("\n\n") : text.find("\n\n", signature);
  if (end == std::string::npos) return output;
  const std::size_t start = text.find(kLabel) + kLabel.size();
  return fmt("<think>{}</think>{}", text.substr(start, std::min(end, signature) - start), text.substr(end));
}

}  // namespace

void read_promptfoo_results(const Json& output, ToolRows& rows) {
  constexpr double kRequestFailed = 2;  // an assertion that fails is 1
  for (const Json& result : member(member(output, "results"), "results")) {
    const Json &variables = member(result, "vars"), &response = member(result, "response"),
               &prompt = member(result, "prompt");
    const Json &asked = field_called(variables, kQuestionColumn), &said = member(response, "output"),
               &provider = member(result, "provider");
    const bool failed = said.is_null() && (number_of(member(result, "failureReason")) == kRequestFailed ||
                                           !member(response, "error").is_null());
    const std::string label = text_of(member(prompt, "label")), model = text_of(member(provider, "label"));
    add_tool_row(rows,
                 {{"question", asked.is_string() ? text_of(asked) : said_by(member(prompt, "raw"), "user")},
                  {"answer", answers_of(result)},
                  {"response",
                   said.is_string() || said.is_null() ? with_thinking_tagged(text_of(said)) : to_text(said)},
                  {"finish_reason", failed ? "error" : text_of(member(response, "finishReason"))},
                  {"model", model.empty() ? text_of(member(provider, "id")) : model},
                  {"prompt_name", label.size() > 36 || label.contains('\n')
                                      ? fmt("prompt {}", number_of(member(result, "promptIdx")) + 1)
                                      : label},
                  {"system_prompt", said_by(member(prompt, "raw"), "system")}},
                 variables);
  }
  rows.notes.emplace_back(
      "Read as promptfoo's results. The answer is a variable of that name, or else the value of a test's one "
      "assertion about its text. Its scores are not used.");
}

}  // namespace demur::data
