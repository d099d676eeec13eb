#include "ui/models/model_editor.hpp"

#include <set>

#include "base/text.hpp"
#include "models/openrouter_signin.hpp"
#include "models/providers.hpp"
#include "models/url.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/local_view.hpp"
#include "ui/share/opened_link.hpp"

namespace demur::ui {

std::string labelled_for(const EditorNames& names, std::string words) {
  if (names.prefix.empty()) return words;
  if (!words.starts_with("API")) words.replace(0, 1, ascii_lower(words.substr(0, 1)));
  return fmt("{} {}", names.prefix, words);
}

bool key_field(Ui& ui, App& app, const std::string& id, const std::string& label, const std::string& origin,
               const std::string& placeholder) {
  Keyring& keyring = app.form.keyring;
  const auto found = keyring.find(origin);
  HeldKey held = found == keyring.end() ? HeldKey() : found->second;
  const bool changed =
      field(ui, fmt("{}-key/{}", id, origin), label, held.typed, placeholder, FieldKind::secret);
  ui.frame.nodes.back().disabled = origin.empty();
  if (origin.empty()) return false;
  gap(ui, kTight);
  const bool was_remembered = held.remember;
  checkbox(ui, fmt("{}-remember/{}", id, origin), "Remember on this device", held.remember);
  if (changed || held.remember != was_remembered) enqueue(app, StoreKeys{});
  text(ui,
       held.remember
           ? fmt("Goes only to {}. Stored unencrypted, where any page of this site can read it.", origin)
           : fmt("Goes only to {}, and is gone when this tab closes.", origin),
       kNote);
  if (held.typed.empty() && !held.remember)
    keyring.erase(origin);
  else
    keyring[origin] = std::move(held);
  return changed;
}

namespace {

struct Editor {
  Ui& ui;
  App& app;
  ModelForm& model;
  const EditorNames& names;

  std::string id(std::string_view part) const { return fmt("{}-{}", names.id, part); }

  std::string label(std::string words) const { return labelled_for(names, std::move(words)); }

  template <class Request>
  void request(const Result<models::ModelSpec>& spec, const char* meanwhile) const {
    if (spec)
      enqueue(app, Request{begin_request(app.feedback, names.id, *spec, meanwhile)});
    else
      app.feedback.by_editor[names.id] = {Feedback::State::failed, describe(spec.error())};
  }

  bool server_fields() const {
    std::vector<Option> providers;
    for (const models::Provider& provider : models::all_providers())
      providers.push_back({std::string(provider.id), std::string(provider.title)});
    std::string chosen = model.provider;
    bool changed = select(ui, id("provider"), label("Provider"), providers, chosen);
    if (chosen != model.provider) choose_provider(model, chosen);
    const models::Provider* provider = models::find_provider(model.provider);
    if (provider && !provider->hint.empty()) {
      gap(ui, 6);
      text(ui, provider->hint, kNote);
    }
    gap(ui, 12);
    changed |= field(ui, id("url"), label("Base URL"), model.base_url, "http://localhost:8080/v1");
    gap(ui, 12);
    const std::string origin = models::origin_of(address_of(model)).value_or("");
    const char* placeholder =
        provider && !provider->key_env.empty() ? "Paste it here" : "If the server needs one";
    changed |= key_field(ui, app, names.id, label("API key"), origin,
                         origin.empty() ? "Type the base URL first" : placeholder);
    if (origin == models::kOpenRouterOrigin && key_for(app.form.keyring, origin).empty()) {
      gap(ui, kSmall);
      if (button(ui, id("sign-in"), "Sign in with OpenRouter"))
        request<SignIn>(server_of(model, names.whose), "Finish signing in, in the window that opened.");
    }
    return changed;
  }

  bool name_field() const {
    std::vector<Option> listed;
    if (const auto catalog = app.form.catalogs.find(address_of(model)); catalog != app.form.catalogs.end())
      for (const auto& entry : catalog->second) listed.push_back({entry.first});
    const std::string placeholder = listed.empty() ? "Type it, or list the models"
                                                   : fmt("Search {}", counted(std::ssize(listed), "model"));
    return suggesting_field(ui, id("name"), label("Model name"), model.model, placeholder, std::move(listed));
  }

  void buttons() const {
    row(ui, [&] {
      if (button(ui, id("list"), "List models"))
        request<ListModels>(server_of(model, names.whose), "Asking for the list…");
      if (button(ui, id("test"), "Test connection"))
        request<TestConnection>(model_of(model, app.form.catalogs, names.whose),
                                "Sending one short message…");
    });
    const auto found = app.feedback.by_editor.find(names.id);
    if (found == app.feedback.by_editor.end()) return;
    gap(ui, kSmall);
    const Feedback& feedback = found->second;
    notice(ui, feedback.state == Feedback::State::failed ? Tone::error : Tone::news, feedback.words,
           id("feedback"));
  }

  Column setting(const char* part, const char* name, std::string& value,
                 const std::string& placeholder) const {
    return {[=, this, &value] {
      field(ui, id(part), name, value, placeholder);
      ui.frame.nodes.back().label = label(name);
    }};
  }

  void settings() const {
    const auto pair = [&](const Column& left, const Column& right) {
      columns(ui, {left, right}, {.stack_below = 0});
      gap(ui, 12);
    };
    std::vector<Option> efforts = {{"", "Default"}};
    for (const std::string_view effort : models::reasoning_efforts())
      efforts.push_back({std::string(effort), std::string(effort)});
    const auto listed = listed_price(model, app.form.catalogs);
    gap(ui, kTight);
    pair(setting("temperature", "Temperature", model.temperature, "Default"),
         setting("top-p", "Top-p", model.top_p, "Default"));
    pair(setting("tokens", "Token limit", model.max_tokens, "Default"),
         {[&] { select(ui, id("effort"), "Reasoning effort", efforts, model.reasoning_effort); }});
    logprobs_choice(ui, app, model, names);
    pair(setting("input-price", "Input price", model.input_price,
                 listed ? fmt("{:.6g}", listed->input) : "Unknown"),
         setting("output-price", "Output price", model.output_price,
                 listed ? fmt("{:.6g}", listed->output) : "Unknown"));
    text(ui,
         fmt("US dollars for a million tokens{}.",
             listed ? ", from the provider’s list unless you type them" : ""),
         kNote);
  }
};

}  // namespace

void model_editor(Ui& ui, App& app, ModelForm& model, const EditorNames& names) {
  if (model.local) return local_editor(ui, app, model, names);
  const Editor editor{ui, app, model, names};
  bool changed = editor.server_fields();
  gap(ui, 12);
  changed |= editor.name_field();
  if (changed) app.feedback.by_editor.erase(names.id);
  gap(ui, 12);
  // These would contact the host, and they do not name it.
  if (!came_with_link(app, address_of(model))) editor.buttons();
  gap(ui, kSmall);
  if (disclosure(ui, editor.id("settings"), "Settings and price", model.settings_open)) editor.settings();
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

void ask_for_keys(Ui& ui, App& app, const run::Experiment& experiment) {
  constexpr float kMostWidth = 480;
  std::set<std::string> seen;
  for (const run::Contact& contact : planned_contacts(experiment, app.form.keyring)) {
    if (!seen.insert(contact.origin).second) continue;
    gap(ui, 12);
    gap(ui, within(ui, {ui.x, ui.y, std::min(ui.width, kMostWidth)}, [&] {
          key_field(ui, app, "run", "Key for " + contact.origin, contact.origin, "If the server needs one");
        }));
  }
}

}  // namespace demur::ui
