// The short list of local models. Any other can be named instead.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace demur::models {

// From the model's config.json.
struct ModelShape {
  std::int64_t layers = 0;
  std::int64_t width = 0;
  std::int64_t heads = 0;
  std::int64_t key_value_heads = 0;
  std::int64_t head_size = 0;
  std::int64_t mlp_width = 0;
  std::int64_t vocabulary = 0;
  bool stores_head = false;  // its files repeat the embedding as the output layer
};

// The one that a repository's name alone picks.
struct ListedFile {
  std::string_view type;  // empty for safetensors
  std::int64_t bytes = 0;
};

struct LocalModel {
  std::string_view id;  // on the hub
  std::string_view licence;
  std::string_view note;  // a few words: why one would choose it
  ModelShape shape;
  ListedFile gguf;
  bool needs_llama_cpp = false;
};

// In order of preference, so the default comes first.
std::span<const LocalModel> local_models();
const LocalModel& default_local_model();
bool is_suggested(std::string_view id);

// One of those, or one that the list used to have and that links still name. None if `file` picks another
// of the repository's files.
const LocalModel* find_local_model(std::string_view id, std::string_view file = {});

// In its matrices, which is all but about 0.03% of them.
std::int64_t parameters_of(const LocalModel& model);

// Of the weights. With safetensors, the tokenizer adds up to 12 MB.
std::int64_t download_bytes(const LocalModel& model);

// The weights and the key-value cache as it starts, for one worker. A GGUF file has its own width.
std::int64_t memory_bytes(const LocalModel& model, int weight_bits = 16, bool on_gpu = false);

// "269 MB", "3.1 GB"
std::string describe_bytes(std::int64_t bytes);

}  // namespace demur::models
