// The editor of an endpoint with a shape of its own: from a curl command to the path of its reply.
#include <algorithm>
#include <utility>

#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/editor.hpp"
#include "ui/share/opened_link.hpp"

namespace demur::ui {
namespace {

void curl_field(const Editor& editor) {
  auto& [ui, app, model, names] = editor;
  if (!disclosure(ui, editor.id("curl-open"), "Start from a curl command", model.request.curl_open)) return;
  field(ui, editor.id("curl"), editor.label("A command that asks it one question"), model.request.curl,
        R"(curl https://example.com/ask -H 'x-api-key: …' -d '{"query": "Hello"}')", FieldKind::lines);
  gap(ui, kSmall);
  if (!button(ui, editor.id("read-curl"), "Fill in the form", {.disabled = trim(model.request.curl).empty()}))
    return;
  const auto read = take_curl(model, app.form.keyring);
  editor.say(read ? Feedback::State::worked : Feedback::State::failed, read ? *read : describe(read.error()));
  enqueue(app, StoreKeys{});
  app.reveal = editor.id(read ? "question" : "feedback");
}

void take_answer(const Editor& editor) {
  const auto found = editor.app.feedback.by_editor.find(editor.names.id);
  if (found == editor.app.feedback.by_editor.end() || found->second.answer.empty()) return;
  RequestForm& request = editor.model.request;
  request.sample = sample_of(std::exchange(found->second.answer, {}), trim(request.question));
  request.sample_open = true;
  const std::vector<PathOption>& replies = request.sample->replies;
  if (!replies.empty() && request.shape.reply_path.empty()) request.shape.reply_path = replies.front().path;
}

// A choice among what came back, once something has.
void path_field(const Editor& editor, const char* part, const char* name, std::string& path,
                std::vector<PathOption> EndpointSample::* found) {
  const auto& sample = editor.model.request.sample;
  const bool is_needed = found == &EndpointSample::replies;
  gap(editor.ui, 12);
  if (!sample) {
    field(editor.ui, editor.id(part), editor.label(name), path,
          is_needed ? "Send a question, or type its path" : "None");
    return;
  }
  std::vector<Option> options;
  if (!is_needed) options.push_back({"", "None"});
  for (const auto& [place, shown] : (*sample).*found) options.push_back({place, fmt("{}: {}", place, shown)});
  if (!std::ranges::contains(options, path, &Option::value)) options.push_back({path, path});
  select(editor.ui, editor.id(part), editor.label(name), options, path);
}

void trial_fields(const Editor& editor) {
  auto& [ui, app, model, names] = editor;
  RequestForm& request = model.request;
  gap(ui, 12);
  field(ui, editor.id("question"), editor.label("A question to try"), request.question);
  gap(ui, kSmall);
  row(ui, [&] {
    if (button(ui, editor.id("test"), "Send it"))
      editor.request<SampleEndpoint>(server_of(model, names.whose), "Sending one question…",
                                     request.question);
    stop_button(editor);
  });
  take_answer(editor);
  feedback_line(editor);
  if (request.sample && disclosure(ui, editor.id("sample-open"), "What came back", request.sample_open))
    document(ui, editor.id("sample"), {"p", "request", request.sample->text});
}

}  // namespace

void endpoint_fields(const Editor& editor) {
  auto& [ui, app, model, names] = editor;
  models::EndpointShape& shape = model.request.shape;
  const bool is_linked = came_with_link(app, address_of(model));
  if (!is_linked) curl_field(editor);
  gap(ui, 12);
  bool changed =
      field(ui, editor.id("url"), editor.label("Address"), model.base_url, "https://example.com/ask");
  changed |= secret_fields(editor);
  gap(ui, 12);
  changed |= field(ui, editor.id("body"), editor.label("Body"), shape.body, "", FieldKind::lines);
  if (changed) app.feedback.by_editor.erase(names.id);
  gap(ui, 6);
  text(ui, "Demur fills in {{question}} and, if you write them, {{system}} and {{context}}.", kNote);
  if (!is_linked) trial_fields(editor);
  path_field(editor, "reply-path", "Where the reply is", shape.reply_path, &EndpointSample::replies);
  path_field(editor, "confidence-path", "Its confidence", shape.confidence_path,
             &EndpointSample::confidences);
  path_field(editor, "context-path", "What it retrieved", shape.context_path, &EndpointSample::contexts);
  gap(ui, 12);
  field(ui, editor.id("name"), editor.label("What to call it"), model.model, "Its host");
}

}  // namespace demur::ui
