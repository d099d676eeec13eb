// Which local model, at what width, and on which path.
#include <string>
#include <vector>

#include "base/text.hpp"
#include "models/local/gguf_files.hpp"
#include "models/local/local_list.hpp"
#include "models/url.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/device_fit.hpp"
#include "ui/models/key_fields.hpp"
#include "ui/models/local_view.hpp"

namespace demur::ui {
namespace {

constexpr int kQuestionsTimed = 100;
constexpr double kTokensForAQuestion = 80;  // a short one and its reply, and half the time a second pass
constexpr double kLongWaitSeconds = 20 * 60;

std::vector<Option> sources(const Browser& browser, const LocalChoice& choice) {
  std::vector<Option> options;
  for (const models::LocalModel& model : models::local_models()) {
    // The single HTML file does not hold llama.cpp.
    if (model.needs_llama_cpp && browser.from_disk && choice.source != model.id) continue;
    const std::string name = replace_all(model.id.substr(model.id.find('/') + 1), "-GGUF", "");
    options.push_back(
        {std::string(model.id), fmt("{} · {}", name, models::describe_bytes(models::download_bytes(model)))});
  }
  options.push_back({kOtherHubModel, "Another from the hub"});
  options.push_back({kOwnFolder, "A file or folder of yours"});
  return options;
}

// Enough of it to tell its size.
models::ModelSpec weights_chosen(const ModelForm& model) {
  return {.model = name_of(model),
          .file = std::string(trim(model.choice.file)),
          .weight_bits = weight_bits_of(model.choice),
          .device = model.choice.device};
}

void look_at_device(App& app, const LocalChoice& choice) {
  Device& device = app.device;
  if (device.probe == Device::Probe::not_asked) {
    device.probe = Device::Probe::asked;
    enqueue(app, FindGpu{});
  }
  // Work under way would spoil the timing, and only a download is worth a forecast.
  const std::string path = path_to_gauge(device, choice.device);
  if (path.empty() || choice.source == kOwnFolder || is_busy(app) || device.gauges.contains(path)) return;
  device.gauges[path] = {};
  enqueue(app, GaugeDevice{path});
}

void fit_to_device(const Device& device, ModelForm& model) {
  LocalChoice& choice = model.choice;
  if (!keeps_downloads(device) && choice.source != kOwnFolder) {
    if (choice.settled) choice.to_fetch = name_of(model);
    choice.source = kOwnFolder;
    choice.settled = true;
  }
  if (!choice.settled && device.probe == Device::Probe::known)
    choose_weights(choice, model_for_device(device));
}

void listed_facts(Ui& ui, const Device& device, const models::LocalModel& model,
                  const models::ModelSpec& spec) {
  const bool on_gpu = !will_use_cpu(device, spec.device);
  text(ui,
       fmt("{}. {} weights{}, {}. It needs about {} of memory. Licence: {}.", model.note, model.gguf.type,
           model.needs_llama_cpp ? " for llama.cpp" : "",
           needs_download(spec, device) ? "downloaded once" : "downloaded already",
           models::describe_bytes(models::memory_bytes(model, spec.weight_bits, on_gpu)), model.licence),
       kNote);
}

void hub_fields(Ui& ui, LocalChoice& choice, const EditorNames& names) {
  field(ui, names.id + "-hub-id", labelled_for(names, "Name on the hub"), choice.hub_id, "owner/name-GGUF");
  gap(ui, 12);
  field(ui, names.id + "-file", labelled_for(names, "GGUF file or type"), choice.file,
        "Q4_K_M, if it has one");
  gap(ui, 6);
  text(ui, "Any chat model as GGUF, or a Llama, SmolLM2, Qwen2.5 or Qwen3 one as safetensors.", kNote);
}

std::string own_files_note(const Browser& browser, const LocalChoice& choice) {
  if (!choice.folder.empty())
    return fmt("Chosen: {}. It is read in place.", shorten(choice.folder.substr(2), 200));
  return fmt("{} Your browser may say “upload”, but nothing is sent.",
             browser.from_disk
                 ? "A Llama, SmolLM2, Qwen2.5 or Qwen3 chat model, as GGUF or as a folder of safetensors."
                 : "Any chat model as GGUF, or a folder of Llama, SmolLM2, Qwen2.5 or Qwen3 safetensors.");
}

void own_fields(Ui& ui, App& app, LocalChoice& choice, const EditorNames& names) {
  if (auto& picked = app.device.picked; picked && picked->editor == names.id) {
    choose_own_files(choice, picked->name, picked->files);
    picked.reset();
  }
  if (choice.folder.empty() && !choice.to_fetch.empty()) {
    const std::string file = choice.file.empty() ? "" : fmt(" ({})", shorten(choice.file, 200));
    notice(ui, Tone::warning,
           fmt("This needs {}{}. Choose your own copy of it here.", shorten(choice.to_fetch, 200), file),
           names.id + "-to-fetch");
    gap(ui, kSmall);
  }
  row(ui, [&] {
    gguf_button(ui, kGgufId + names.id, "Choose a GGUF file");
    folder_button(ui, kFolderId + names.id, "Choose a folder");
  });
  gap(ui, 6);
  text(ui, own_files_note(app.browser, choice), kNote);
  if (choice.folder_files.size() < 2) return;
  std::vector<Option> options;
  options.reserve(choice.folder_files.size());
  for (const std::string& file : choice.folder_files)
    options.push_back({file, file.empty() ? "Its safetensors" : file});
  gap(ui, 12);
  select(ui, names.id + "-folder-file", labelled_for(names, "File in the folder"), options, choice.file);
}

void source_fields(Ui& ui, App& app, ModelForm& model, const EditorNames& names) {
  LocalChoice& choice = model.choice;
  if (!keeps_downloads(app.device)) {
    text(ui,
         fmt("Only your own files can run here, since {}. For the hub’s models, open Demur at an https:// "
             "address or with “demur serve”.",
             why_no_downloads(app.device)),
         kNote, names.id + "-source");
  } else if (select(ui, names.id + "-source", labelled_for(names, "Weights"), sources(app.browser, choice),
                    choice.source)) {
    // A file belongs to one repository or folder.
    choice = {.source = choice.source,
              .hub_id = choice.hub_id,
              .bits = choice.bits,
              .device = choice.device,
              .thinking = choice.thinking,
              .settled = true};
  }
  gap(ui, kSmall);
  if (choice.source == kOtherHubModel) return hub_fields(ui, choice, names);
  if (choice.source == kOwnFolder) return own_fields(ui, app, choice, names);
  if (const models::LocalModel* listed = models::find_local_model(choice.source))
    listed_facts(ui, app.device, *listed, weights_chosen(model));
}

// By its name, a repository of GGUF files says so.
bool may_be_safetensors(const models::ModelSpec& spec) {
  return !spec.model.empty() && !models::is_gguf(spec) && !ascii_lower(spec.model).contains("gguf");
}

void time_ahead(Ui& ui, const Device& device, const models::ModelSpec& spec, const EditorNames& names) {
  const auto seconds = seconds_to_compute(spec, kQuestionsTimed * kTokensForAQuestion, device);
  const bool fits = may_fit(spec, device);
  std::vector<std::string> words;
  if (seconds)
    words.push_back(fmt("Expect {} for {} short questions.", rough_time(*seconds), kQuestionsTimed));
  if (!fits) words.emplace_back("It may not fit in this device’s memory.");
  if (words.empty()) return;
  if (fits && seconds < kLongWaitSeconds)
    return text(ui, words[0], kNote.in(&Theme::ink), names.id + "-time");
  gap(ui, kSmall);
  notice(ui, Tone::warning, join(words, " ") + " A smaller model needs less.", names.id + "-time");
}

void settings(Ui& ui, App& app, ModelForm& model, const EditorNames& names) {
  const auto setting = [&](const char* part, const char* name, std::string& value, const char* usual) {
    return Column{[&, part, name, usual] {
      field(ui, names.id + part, name, value, usual);
      ui.frame.nodes.back().label = labelled_for(names, name);
    }};
  };
  gap(ui, kTight);
  columns(ui,
          {setting("-temperature", "Temperature", model.temperature, "0"),
           setting("-top-p", "Top-p", model.top_p, "1")},
          {.stack_below = 0});
  gap(ui, 12);
  setting("-tokens", "Token limit", model.max_tokens, "The evaluation’s own").content();
  gap(ui, kTight);
  checkbox(ui, names.id + "-thinking", "Let it think first, if it can", model.choice.thinking);
  logprobs_choice(ui, app, model, names);
  if (model.choice.source == kOwnFolder) return;
  gap(ui, kSmall);
  field(ui, names.id + "-hub", labelled_for(names, "Hub address"), app.device.hub, kUsualHub);
  gap(ui, 12);
  key_field(ui, app, names.id, labelled_for(names, "Hub token"),
            models::origin_of(hub_of(app.device)).value_or(""), "Only for a gated model");
}

}  // namespace

void local_editor(Ui& ui, App& app, ModelForm& model, const EditorNames& names) {
  const Device& device = app.device;
  LocalChoice& choice = model.choice;
  fit_to_device(device, model);
  source_fields(ui, app, model, names);
  gap(ui, 12);
  if (may_be_safetensors(weights_chosen(model))) {
    segmented(ui, names.id + "-bits", labelled_for(names, "Weights in memory"),
              {{"16", "16 bit"}, {"8", "8 bit (smaller)"}}, choice.bits);
    gap(ui, 12);
  }
  segmented(ui, names.id + "-device", labelled_for(names, "Runs on"),
            {{"auto", "Automatic"}, {"gpu", "WebGPU"}, {"cpu", "CPU"}}, choice.device);
  gap(ui, 6);
  text(ui, path_ahead(device, choice.device), kNote, names.id + "-path");
  time_ahead(ui, device, weights_chosen(model), names);
  look_at_device(app, choice);
  gap(ui, kSmall);
  if (disclosure(ui, names.id + "-settings", "Settings", model.settings_open))
    settings(ui, app, model, names);
}

}  // namespace demur::ui
