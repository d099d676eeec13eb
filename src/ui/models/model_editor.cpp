#include "ui/models/model_editor.hpp"

#include <utility>

#include "base/text.hpp"
#include "models/openrouter_signin.hpp"
#include "models/providers.hpp"
#include "models/url.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/editor.hpp"
#include "ui/models/key_fields.hpp"
#include "ui/models/local_view.hpp"
#include "ui/share/opened_link.hpp"

namespace demur::ui {

std::string labelled_for(const EditorNames& names, std::string words) {
  if (names.prefix.empty()) return words;
  if (!words.starts_with("API")) words.replace(0, 1, ascii_lower(words.substr(0, 1)));
  return fmt("{} {}", names.prefix, words);
}

namespace {

bool provider_field(const Editor& editor) {
  auto& [ui, app, model, names] = editor;
  std::vector<Option> providers;
  for (const models::Provider& provider : models::all_providers())
    providers.push_back({std::string(provider.id), std::string(provider.title)});
  std::string chosen = model.provider;
  const bool changed = select(ui, editor.id("provider"), editor.label("Provider"), providers, chosen);
  if (chosen != model.provider) choose_provider(model, chosen);
  if (const models::Provider* provider = models::find_provider(model.provider);
      provider && !provider->hint.empty()) {
    gap(ui, 6);
    text(ui, provider->hint, kNote);
  }
  return changed;
}

bool name_field(const Editor& editor) {
  auto& [ui, app, model, names] = editor;
  std::vector<Option> listed;
  if (const auto catalog = app.form.catalogs.find(address_of(model)); catalog != app.form.catalogs.end())
    for (const auto& entry : catalog->second) listed.push_back({entry.first});
  const std::string placeholder =
      listed.empty() ? "Type it, or list the models" : fmt("Search {}", counted(std::ssize(listed), "model"));
  return suggesting_field(ui, editor.id("name"), editor.label("Model name"), model.model, placeholder,
                          std::move(listed));
}

void server_fields(const Editor& editor) {
  auto& [ui, app, model, names] = editor;
  gap(ui, 12);
  bool changed =
      field(ui, editor.id("url"), editor.label("Base URL"), model.base_url,
            model.provider == "azure" ? "https://NAME.openai.azure.com" : "http://localhost:8080/v1");
  changed |= secret_fields(editor);
  if (models::origin_of(address_of(model)) == models::kOpenRouterOrigin &&
      key_for(app.form.keyring, address_of(model)).empty()) {
    gap(ui, kSmall);
    if (button(ui, editor.id("sign-in"), "Sign in with OpenRouter"))
      editor.request<SignIn>(server_of(model, names.whose), "Finish signing in, in the window that opened.");
  }
  gap(ui, 12);
  changed |= name_field(editor);
  if (changed) app.feedback.by_editor.erase(names.id);
  gap(ui, 12);
  // These would contact the host, and they do not name it.
  if (came_with_link(app, address_of(model))) return;
  row(ui, [&] {
    if (button(ui, editor.id("list"), "List models"))
      editor.request<ListModels>(server_of(model, names.whose), "Asking for the list…");
    if (button(ui, editor.id("test"), "Test connection"))
      editor.request<TestConnection>(model_of(model, app.form.catalogs, names.whose),
                                     "Sending one short message…");
    stop_button(editor);
  });
  feedback_line(editor);
}

void setting_field(const Editor& editor, const char* part, const char* name, std::string& value,
                   const std::string& placeholder, FieldKind kind = FieldKind::line) {
  field(editor.ui, editor.id(part), name, value, placeholder, kind);
  editor.ui.frame.nodes.back().label = editor.label(name);
}

void request_settings(const Editor& editor, bool is_endpoint) {
  Ui& ui = editor.ui;
  RequestForm& request = editor.model.request;
  gap(ui, 12);
  setting_field(editor, "headers", "Headers", request.headers, "x-team: search", FieldKind::two_lines);
  gap(ui, 12);
  setting_field(editor, "secret-headers", "Names of secret headers", request.secret_headers,
                "x-api-key, x-session");
  gap(ui, 6);
  text(ui, "Headers go into runs and links. A secret one gets a field above, and is kept like a key.", kNote);
  if (is_endpoint && request.extra_body.empty()) return;
  gap(ui, 12);
  setting_field(editor, "extra-body", "Fields to add to each request", request.extra_body, R"({"seed": 7})",
                FieldKind::two_lines);
  if (is_endpoint) return;
  gap(ui, 12);
  select(ui, editor.id("stream"), "Stream the replies",
         {{"", "Where they may be long"}, {"yes", "Always"}, {"no", "Never"}}, request.stream);
}

void settings(const Editor& editor) {
  auto& [ui, app, model, names] = editor;
  const auto setting = [&](const char* part, const char* name, std::string& value,
                           const std::string& placeholder) {
    return Column{[=, &editor, &value] { setting_field(editor, part, name, value, placeholder); }};
  };
  const auto pair = [&](const Column& left, const Column& right) {
    columns(ui, {left, right}, {.stack_below = 0});
    gap(ui, 12);
  };
  std::vector<Option> efforts = {{"", "Default"}};
  for (const std::string_view effort : models::reasoning_efforts())
    efforts.push_back({std::string(effort), std::string(effort)});
  const auto listed = listed_price(model, app.form.catalogs);
  const bool is_endpoint = model.provider == models::kHttpProvider;

  gap(ui, kTight);
  if (!is_endpoint) {
    pair(setting("temperature", "Temperature", model.temperature, "Default"),
         setting("top-p", "Top-p", model.top_p, "Default"));
    pair(setting("tokens", "Token limit", model.max_tokens, "Default"),
         {[&] { select(ui, editor.id("effort"), "Reasoning effort", efforts, model.reasoning_effort); }});
    logprobs_choice(ui, app, model, names);
  }
  pair(setting("input-price", "Input price", model.input_price,
               listed ? fmt("{:.6g}", listed->input) : "Unknown"),
       setting("output-price", "Output price", model.output_price,
               listed ? fmt("{:.6g}", listed->output) : "Unknown"));
  text(ui,
       fmt("US dollars for a million tokens{}.",
           listed ? ", from the provider’s list unless you type them" : ""),
       kNote);
  request_settings(editor, is_endpoint);
}

}  // namespace

bool secret_fields(const Editor& editor) {
  auto& [ui, app, model, names] = editor;
  const std::string origin = models::origin_of(address_of(model)).value_or("");
  const models::Provider* provider = models::find_provider(model.provider);
  const std::vector<std::string> headers =
      origin.empty() ? std::vector<std::string>() : secret_header_names(model.request);
  bool changed = false;
  if (model.provider != models::kHttpProvider || headers.empty()) {
    gap(ui, 12);
    changed = key_field(ui, app, names.id, editor.label("API key"), origin,
                        origin.empty()                           ? "Type the address first"
                        : provider && !provider->key_env.empty() ? "Paste it here"
                                                                 : "If the server needs one");
  }
  for (const std::string& header : headers) {
    gap(ui, 12);
    changed |= key_field(ui, app, names.id, editor.label("Secret header " + header),
                         header_slot(origin, header), "Its whole value");
  }
  return changed;
}

void stop_button(const Editor& editor) {
  auto& by_editor = editor.app.feedback.by_editor;
  const auto found = by_editor.find(editor.names.id);
  if (found == by_editor.end() || found->second.state != Feedback::State::waiting ||
      !button(editor.ui, editor.id("stop"), "Stop"))
    return;
  editor.say(Feedback::State::worked, "Stopped.");
  enqueue(editor.app, CancelRequests{editor.names.id});
}

void feedback_line(const Editor& editor) {
  const auto found = editor.app.feedback.by_editor.find(editor.names.id);
  if (found == editor.app.feedback.by_editor.end()) return;
  gap(editor.ui, kSmall);
  const Feedback& feedback = found->second;
  notice(editor.ui, feedback.state == Feedback::State::failed ? Tone::error : Tone::news, feedback.words,
         editor.id("feedback"));
}

void model_editor(Ui& ui, App& app, ModelForm& model, const EditorNames& names) {
  if (model.local) return local_editor(ui, app, model, names);
  const Editor editor{ui, app, model, names};
  if (provider_field(editor)) app.feedback.by_editor.erase(names.id);
  (model.provider == models::kHttpProvider ? endpoint_fields : server_fields)(editor);
  gap(ui, kSmall);
  if (disclosure(ui, editor.id("settings"), "Settings and price", model.settings_open)) settings(editor);
}

void logprobs_choice(Ui& ui, App& app, ModelForm& model, const EditorNames& names) {
  const bool is_tested = &model == &app.form.models[app.form.edited];
  if (!model.logprobs && (!is_tested || benchmark_of(app.form).confidences == nullptr)) return;
  checkbox(ui, names.id + "-logprobs", "Confidence from log-probabilities", model.logprobs);
  gap(ui, kSmall);
}

void judge_editor(Ui& ui, App& app, ModelForm& judge, const EditorNames& names) {
  std::string place = judge.local ? "local" : "real";
  segmented(ui, names.id + "-kind", labelled_for(names, "Place"),
            {{"real", "A server"}, {"local", "This device"}}, place);
  judge.local = place == "local";
  gap(ui, 12);
  model_editor(ui, app, judge, names);
}

}  // namespace demur::ui
