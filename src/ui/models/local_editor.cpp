// Which local model, at what width, and on which path.
#include <cstdint>

#include "base/text.hpp"
#include "models/local/local_list.hpp"
#include "models/url.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/models/key_fields.hpp"
#include "ui/models/local_view.hpp"

namespace demur::ui {
namespace {

constexpr std::int64_t kMostForCpu = 1'000'000'000;  // parameters

std::vector<Option> sources() {
  std::vector<Option> options;
  for (const models::LocalModel& model : models::local_models()) {
    const std::string_view name = model.id.substr(model.id.find('/') + 1);
    options.push_back(
        {std::string(model.id), fmt("{} · {}", name, models::describe_bytes(models::download_bytes(model)))});
  }
  options.push_back({kOtherHubModel, "Another from the hub"});
  options.push_back({kOwnFolder, "A folder of yours"});
  return options;
}

void listed_facts(Ui& ui, const Device& device, const models::LocalModel& model, int weight_bits) {
  const bool here = !needs_download({.model = std::string(model.id)}, device);
  text(ui,
       fmt("{}. {}, and needs about {} of memory. Licence: {}.", model.note,
           here ? "It is downloaded already" : "It downloads once",
           models::describe_bytes(models::memory_bytes(model, weight_bits)), model.licence),
       kNote);
}

void source_fields(Ui& ui, Device& device, LocalChoice& choice, const EditorNames& names) {
  constexpr const char* kFamilies = "a Llama, SmolLM2, Qwen2.5 or Qwen3 chat model, as safetensors";
  select(ui, names.id + "-source", labelled_for(names, "Weights"), sources(), choice.source);
  gap(ui, kSmall);
  if (const models::LocalModel* listed = models::find_local_model(choice.source))
    return listed_facts(ui, device, *listed, weight_bits_of(choice));
  if (choice.source == kOtherHubModel) {
    field(ui, names.id + "-hub-id", labelled_for(names, "Name on the hub"), choice.hub_id, "owner/name");
    gap(ui, 6);
    return text(ui, fmt("It must be {}.", kFamilies), kNote);
  }
  if (device.newest_folder_for == names.id) {
    choice.folder = device.newest_folder;
    device.newest_folder_for.clear();
  }
  folder_button(ui, kFolderId + names.id, "Choose a folder");
  gap(ui, 6);
  text(ui,
       choice.folder.empty()
           ? fmt("It must hold {}. Your browser may say “upload”, but nothing is sent.", kFamilies)
           : fmt("Chosen: {}. It is read in place.", shorten(choice.folder.substr(2), 200)),
       kNote);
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
  checkbox(ui, names.id + "-thinking", "Let it think first (Qwen3)", model.choice.thinking);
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
  Device& device = app.device;
  LocalChoice& choice = model.choice;
  if (device.probe == Device::Probe::not_asked) {
    device.probe = Device::Probe::asked;
    enqueue(app, FindGpu{});
  }
  source_fields(ui, device, choice, names);
  gap(ui, 12);
  segmented(ui, names.id + "-bits", labelled_for(names, "Weights in memory"),
            {{"16", "16 bit"}, {"8", "8 bit (smaller)"}}, choice.bits);
  gap(ui, 12);
  segmented(ui, names.id + "-device", labelled_for(names, "Runs on"),
            {{"auto", "Automatic"}, {"gpu", "WebGPU"}, {"cpu", "CPU"}}, choice.device);
  gap(ui, 6);
  text(ui, path_ahead(device, choice.device), kNote, names.id + "-path");
  const models::LocalModel* listed = models::find_local_model(choice.source);
  if (listed && models::parameters_of(*listed) > kMostForCpu && will_use_cpu(device, choice.device)) {
    gap(ui, kSmall);
    notice(ui, Tone::warning, "On the CPU this model is very slow, and may not fit. Choose a smaller one.");
  }
  gap(ui, kSmall);
  if (disclosure(ui, names.id + "-settings", "Settings", model.settings_open))
    settings(ui, app, model, names);
}

}  // namespace demur::ui
