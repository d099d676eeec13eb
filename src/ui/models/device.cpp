#include "ui/models/device.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "models/local/gguf_files.hpp"
#include "models/local/local_list.hpp"
#include "models/local/reader_model.hpp"
#include "models/url.hpp"
#include "run/experiment/grader.hpp"

namespace demur::ui {
namespace {

bool holds(const Download& download, const models::ModelSpec& spec) {
  if (download.id != spec.model || (!spec.revision.empty() && download.revision != spec.revision))
    return false;
  if (download.file == spec.file || download.picked_by.contains(ascii_lower(spec.file))) return true;
  // What picks a file is stored only once the file is whole.
  return !download.complete && models::choose_gguf("", {&download.file, 1}, spec.file).has_value();
}

std::string rate(double value) {
  return value < 100 ? fmt("{:.3g}", value) : with_commas(static_cast<std::int64_t>(value));
}

}  // namespace

std::string hub_of(const Device& device) {
  std::string_view url = trim(device.hub);
  while (url.ends_with('/')) url.remove_suffix(1);
  return url.empty() ? kUsualHub : std::string(url);
}

bool is_on_disk(const models::ModelSpec& spec) {
  return spec.model.starts_with("./") || spec.revision.starts_with("sha256:") ||
         models::names_gguf_file(spec);
}

std::vector<models::ModelSpec> local_weights_of(const run::Experiment& experiment) {
  std::vector<models::ModelSpec> specs;
  for (const models::ModelSpec& spec : run::local_models_of(experiment)) {
    const auto same = [&](const models::ModelSpec& other) {
      return other.model == spec.model && other.file == spec.file && other.revision == spec.revision;
    };
    if (std::ranges::none_of(specs, same)) specs.push_back(spec);
  }
  return specs;
}

bool needs_download(const models::ModelSpec& spec, const Device& device) {
  const auto is_it = [&](const Download& download) { return download.complete && holds(download, spec); };
  return !is_on_disk(spec) && std::ranges::none_of(device.downloads, is_it);
}

std::string why_no_downloads(const Device& device) {
  return device.store == Device::Store::from_disk
             ? "a page opened from disk cannot keep downloads"
             : "this browser keeps downloads only for an https:// page or localhost";
}

Result<> check_downloads(const run::Experiment& experiment, const Device& device) {
  if (keeps_downloads(device)) return {};
  for (const models::ModelSpec& spec : local_weights_of(experiment)) {
    if (!needs_download(spec, device)) continue;
    const bool is_reader = models::is_reader(spec);
    return fail(is_reader ? "The reader" : shorten(spec.model, 200),
                "it must be downloaded, and " + why_no_downloads(device),
                fmt("Open Demur at an https:// address or with `demur serve`, or {}.",
                    is_reader ? "choose another grader" : "start a run from a file of your own"));
  }
  return {};
}

std::string describe_download(const models::ModelSpec& spec, const Device& device) {
  const models::LocalModel* listed = models::find_local_model(spec.model, spec.file);
  const bool is_reader = models::is_reader(spec);
  std::string size = is_reader ? models::describe_bytes(models::reader_download_bytes())
                     : listed  ? "about " + models::describe_bytes(models::download_bytes(*listed))
                               : "size unknown until the hub is asked";
  if (!listed && !spec.file.empty()) size = fmt("{}, {}", shorten(spec.file, 200), size);
  for (const Download& download : device.downloads)
    if (holds(download, spec)) size += fmt("; {} is here already", models::describe_bytes(download.bytes));
  return fmt("{} ({})",
             is_reader            ? spec.name
             : spec.model.empty() ? "the model"
                                  : shorten(spec.model, 200),
             size);
}

std::string downloads_ahead(const run::Experiment& experiment, const Device& device) {
  std::vector<std::string> missing;
  for (const models::ModelSpec& spec : local_weights_of(experiment))
    if (needs_download(spec, device)) missing.push_back(describe_download(spec, device));
  if (missing.empty()) return {};
  const std::string origin = models::origin_of(hub_of(device)).value_or("the hub");
  return fmt("{} from {}", join(missing, " and "), replace_all(origin, "https://", ""));
}

std::string path_ahead(const Device& device, const std::string& choice) {
  if (choice == "cpu") return "It will run on the CPU.";
  if (device.probe != Device::Probe::known) return "Looking for WebGPU…";
  if (!device.adapter) {
    return choice == "gpu" ? "This browser offers no WebGPU, so it cannot run this way. Choose the CPU."
                           : "This browser offers no WebGPU, so it will run on the CPU.";
  }
  if (!device.adapter->software) return fmt("It will run on WebGPU ({}).", device.adapter->name);
  if (choice == "gpu")
    return fmt("It will run on WebGPU, but on a software adapter ({}), which is very slow.",
               device.adapter->name);
  return fmt("This browser’s WebGPU is only a software adapter ({}), so it will run on the CPU.",
             device.adapter->name);
}

bool will_use_cpu(const Device& device, const std::string& choice) {
  if (choice != "auto") return choice == "cpu";
  return device.probe == Device::Probe::known && (!device.adapter || device.adapter->software);
}

std::string finding_of(const Speed& speed) {
  return fmt("{} questions a minute · {} tokens a second", rate(60 * kSpeedQuestions / speed.seconds),
             rate(static_cast<double>(speed.output_tokens) / speed.seconds));
}

}  // namespace demur::ui
