#include "models/local/local_list.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "models/local/gguf_files.hpp"

namespace demur::models {
namespace {

// The default is about a gigabyte, allows any use, and does refuse, so its index is defined.
constexpr LocalModel kModels[] = {
    {"HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF",
     "Apache-2.0",
     "A good first model: it answers, and it refuses",
     {24, 2048, 32, 32, 64, 8192, 49'152},
     {"Q4_K_M", 1'055'609'952}},
    {"Qwen/Qwen2.5-1.5B-Instruct-GGUF",
     "Apache-2.0",
     "Has published results, and knows many languages",
     {28, 1536, 12, 2, 128, 8960, 151'936},
     {"Q4_K_M", 1'117'320'736}},
    {"Qwen/Qwen3-4B-GGUF",
     "Apache-2.0",
     "The largest here, and can think before it answers",
     {36, 2560, 32, 8, 128, 9728, 151'936},
     {"Q4_K_M", 2'497'280'256}},
    {"ggml-org/SmolLM3-3B-GGUF",
     "Apache-2.0",
     "Trained on open data, and can think before it answers",
     {36, 2048, 16, 4, 128, 11'008, 128'256},
     {"Q4_K_M", 1'915'305'312},
     true},
    {"HuggingFaceTB/SmolLM2-360M-Instruct-GGUF",
     "Apache-2.0",
     "For a device with no GPU or little memory",
     {32, 960, 15, 5, 64, 2560, 49'152},
     {"Q8_0", 386'400'000}},
    {"ibm-granite/granite-4.0-350m-GGUF",
     "Apache-2.0",
     "The smallest download",
     {28, 1024, 16, 4, 64, 2048, 100'352},
     {"Q4_K_M", 236'985'792},
     true},
};

// Their sizes are still told before a download.
constexpr LocalModel kFormerModels[] = {
    {.id = "Qwen/Qwen2.5-1.5B-Instruct", .shape = {28, 1536, 12, 2, 128, 8960, 151'936}},
    {.id = "Qwen/Qwen2.5-3B-Instruct", .shape = {36, 2048, 16, 2, 128, 11'008, 151'936}},
    {.id = "HuggingFaceTB/SmolLM2-1.7B-Instruct", .shape = {24, 2048, 32, 32, 64, 8192, 49'152}},
    {.id = "Qwen/Qwen3-1.7B", .shape = {28, 2048, 16, 8, 128, 6144, 151'936, true}},
    {.id = "Qwen/Qwen3-0.6B", .shape = {28, 1024, 16, 8, 128, 3072, 151'936, true}},
    {.id = "Qwen/Qwen2.5-0.5B-Instruct", .shape = {24, 896, 14, 2, 64, 4864, 151'936}},
    {.id = "HuggingFaceTB/SmolLM2-360M-Instruct", .shape = {32, 960, 15, 5, 64, 2560, 49'152}},
    {.id = "HuggingFaceTB/SmolLM2-135M-Instruct", .shape = {30, 576, 9, 3, 64, 1536, 49'152}},
};

}  // namespace

std::span<const LocalModel> local_models() { return kModels; }

const LocalModel& default_local_model() { return kModels[0]; }

bool is_suggested(std::string_view id) { return std::ranges::contains(kModels, id, &LocalModel::id); }

const LocalModel* find_local_model(std::string_view id, std::string_view file) {
  const std::span<const LocalModel> models = is_suggested(id) ? local_models() : kFormerModels;
  const auto found = std::ranges::find(models, id, &LocalModel::id);
  if (found == models.end()) return nullptr;
  const bool is_its_file = !found->gguf.type.empty() && type_in_name(file) == found->gguf.type;
  return file.empty() || is_its_file ? &*found : nullptr;
}

std::int64_t parameters_of(const LocalModel& model) {
  const ModelShape& shape = model.shape;
  const std::int64_t attention = 2 * (shape.heads + shape.key_value_heads) * shape.head_size;
  return shape.width * (shape.vocabulary + shape.layers * (attention + 3 * shape.mlp_width));
}

std::int64_t download_bytes(const LocalModel& model) {
  if (model.gguf.bytes > 0) return model.gguf.bytes;
  const ModelShape& shape = model.shape;
  return 2 * (parameters_of(model) + (shape.stores_head ? shape.vocabulary * shape.width : 0));
}

std::int64_t memory_bytes(const LocalModel& model, int weight_bits, bool on_gpu) {
  // As the engine sizes the cache, in its own module.
  const std::int64_t in_layers = parameters_of(model) - model.shape.vocabulary * model.shape.width;
  const std::int64_t cache = std::clamp<std::int64_t>(in_layers, 192'000'000, 800'000'000);
  if (model.gguf.bytes == 0 && weight_bits == 16) return 2 * parameters_of(model) + cache;
  // At 8 bits, each 32 weights have a scale too.
  const std::int64_t packed =
      model.gguf.bytes > 0 ? model.gguf.bytes * 11 / 10 : parameters_of(model) * 9 / 8;
  return packed + (on_gpu ? cache / 2 : cache);
}

std::string describe_bytes(std::int64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 999.5e6) return fmt("{:.1f} GB", size / 1e9);
  return size >= 999.5e3 ? fmt("{:.0f} MB", size / 1e6) : fmt("{:.0f} kB", size / 1e3);
}

}  // namespace demur::models
