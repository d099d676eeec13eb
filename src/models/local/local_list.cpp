#include "models/local/local_list.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace demur::models {
namespace {

// The first three have published results, and the default is the smallest of them (docs/models.md). Its
// licence allows any use, and its two key-value heads keep the cache small, which large batches need.
constexpr LocalModel kModels[] = {
    {"Qwen/Qwen2.5-1.5B-Instruct",
     "Apache-2.0",
     "The lightest with published results",
     {28, 1536, 12, 2, 128, 8960, 151'936}},
    {"Qwen/Qwen2.5-3B-Instruct",
     "Qwen Research (non-commercial)",
     "The largest with published results",
     {36, 2048, 16, 2, 128, 11'008, 151'936}},
    {"HuggingFaceTB/SmolLM2-1.7B-Instruct",
     "Apache-2.0",
     "Has published results",
     {24, 2048, 32, 32, 64, 8192, 49'152}},
    {"Qwen/Qwen3-1.7B",
     "Apache-2.0",
     "Can think before it answers",
     {28, 2048, 16, 8, 128, 6144, 151'936, true}},
    {"Qwen/Qwen3-0.6B", "Apache-2.0", "Small, and can think", {28, 1024, 16, 8, 128, 3072, 151'936, true}},
    {"Qwen/Qwen2.5-0.5B-Instruct", "Apache-2.0", "For a small GPU", {24, 896, 14, 2, 64, 4864, 151'936}},
    {"HuggingFaceTB/SmolLM2-360M-Instruct",
     "Apache-2.0",
     "For a machine with no GPU",
     {32, 960, 15, 5, 64, 2560, 49'152}},
    {"HuggingFaceTB/SmolLM2-135M-Instruct",
     "Apache-2.0",
     "For a quick trial; knows little",
     {30, 576, 9, 3, 64, 1536, 49'152}},
};

}  // namespace

std::span<const LocalModel> local_models() { return kModels; }

const LocalModel& default_local_model() { return kModels[0]; }

const LocalModel* find_local_model(std::string_view id) {
  const LocalModel* found = std::ranges::find(kModels, id, &LocalModel::id);
  return found == std::end(kModels) ? nullptr : found;
}

std::int64_t parameters_of(const LocalModel& model) {
  const ModelShape& shape = model.shape;
  const std::int64_t attention = 2 * (shape.heads + shape.key_value_heads) * shape.head_size;
  return shape.width * (shape.vocabulary + shape.layers * (attention + 3 * shape.mlp_width));
}

std::int64_t download_bytes(const LocalModel& model) {
  const ModelShape& shape = model.shape;
  return 2 * (parameters_of(model) + (shape.stores_head ? shape.vocabulary * shape.width : 0));
}

std::int64_t memory_bytes(const LocalModel& model, int weight_bits) {
  const ModelShape& shape = model.shape;
  // As `choose_backend_options` sizes the cache, in the engine's own module.
  const std::int64_t slot_bytes = 8 * shape.layers * shape.key_value_heads * shape.head_size;
  const std::int64_t in_layers = parameters_of(model) - shape.vocabulary * shape.width;
  const std::int64_t allowed = std::clamp<std::int64_t>(in_layers, 192'000'000, 800'000'000);
  const std::int64_t slots = std::clamp<std::int64_t>(allowed / slot_bytes, 2048, 16'384);
  return parameters_of(model) * weight_bits / 8 + slots * slot_bytes;
}

std::string describe_bytes(std::int64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 999.5e6) return fmt("{:.1f} GB", size / 1e9);
  return size >= 999.5e3 ? fmt("{:.0f} MB", size / 1e6) : fmt("{:.0f} kB", size / 1e3);
}

}  // namespace demur::models
