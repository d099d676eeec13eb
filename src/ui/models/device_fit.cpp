#include "ui/models/device_fit.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "models/local/reader_model.hpp"

namespace demur::ui {
namespace {

// Against the gauge, which times Demur's kernels on 4-bit weights.
constexpr double kSlowdownAt16BitsOnCpu = 2;
constexpr double kSlowdownOfLlamaCpp = 5;

// Where the browser does not tell. The engine's guess, which limits its workers, is the lower one.
constexpr double kUsualMemory = 4.0 * (1 << 30);
constexpr double kMemoryForWorkers = 2.0 * (1 << 30);

// The engine leaves half of the memory to everything else.
double copies_that_fit(const models::LocalModel& model, int weight_bits, bool on_cpu, double memory) {
  return memory / 2 / static_cast<double>(models::memory_bytes(model, weight_bits, !on_cpu));
}

const Download* best_download(const Device& device) {
  const auto rank = [](const Download& download) {
    const auto listed = models::local_models();
    return std::ranges::find(listed, download.id, &models::LocalModel::id) - listed.begin();
  };
  const Download* best = nullptr;
  for (const Download& download : device.downloads) {
    if (!download.complete || download.id == models::reader_model().model) continue;
    if (best == nullptr || rank(download) < rank(*best)) best = &download;
  }
  return best;
}

}  // namespace

models::ModelSpec model_for_device(const Device& device) {
  if (const Download* download = best_download(device))
    return {.model = download->id, .file = download->picked_by.contains("") ? "" : download->file};
  // The CPU is fast enough only with several workers, and each holds a copy.
  const bool on_cpu = will_use_cpu(device, "auto");
  const models::LocalModel* smallest = &models::default_local_model();
  for (const models::LocalModel& model : models::local_models()) {
    if (model.needs_llama_cpp) continue;
    if (copies_that_fit(model, 16, on_cpu, device.memory_bytes.value_or(kUsualMemory)) >= (on_cpu ? 2 : 1))
      return {.model = std::string(model.id)};
    if (models::memory_bytes(model) < models::memory_bytes(*smallest)) smallest = &model;
  }
  return {.model = std::string(smallest->id)};
}

bool may_fit(const models::ModelSpec& spec, const Device& device) {
  const models::LocalModel* model = models::find_local_model(spec.model, spec.file);
  return model == nullptr || !device.memory_bytes ||
         copies_that_fit(*model, spec.weight_bits, will_use_cpu(device, spec.device), *device.memory_bytes) >=
             1;
}

std::string path_to_gauge(const Device& device, const std::string& choice) {
  if (will_use_cpu(device, choice)) return "cpu";
  return device.adapter ? "gpu" : "";
}

std::optional<double> seconds_to_compute(const models::ModelSpec& spec, double tokens, const Device& device) {
  const models::LocalModel* model = models::find_local_model(spec.model, spec.file);
  const auto found = device.gauges.find(path_to_gauge(device, spec.device));
  if (model == nullptr || found == device.gauges.end() || found->second.products_per_second <= 0)
    return std::nullopt;
  const auto& [path, gauge] = *found;
  double seconds = tokens * static_cast<double>(models::parameters_of(*model)) / gauge.products_per_second;
  if (model->needs_llama_cpp) seconds *= kSlowdownOfLlamaCpp;
  if (path != "cpu") return seconds;
  if (model->gguf.type.empty() && spec.weight_bits == 16) seconds *= kSlowdownAt16BitsOnCpu;
  const double copies = std::floor(
      copies_that_fit(*model, spec.weight_bits, true, device.memory_bytes.value_or(kMemoryForWorkers)));
  return seconds / std::max(1.0, std::min<double>(gauge.workers, copies));
}

std::string rough_time(double seconds) {
  const double minutes = seconds / 60, hours = minutes / 60;
  if (minutes < 0.75) return "under a minute";
  if (minutes < 1.5) return "about a minute";
  if (minutes < 77.5)
    return fmt("about {} minutes", minutes < 20 ? std::round(minutes) : 5 * std::round(minutes / 5));
  if (hours < 48) return fmt("about {} hours", hours < 5 ? std::round(2 * hours) / 2 : std::round(hours));
  return "about " + counted(std::llround(hours / 24), "day");
}

}  // namespace demur::ui
