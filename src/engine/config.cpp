#include "engine/config.hpp"

#include <cmath>
#include <cstdint>
#include <numbers>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"
#include "base/text.hpp"

namespace demur::engine {
namespace {

struct ConfigFile {
  const Json& json;
  const std::string& name;

  [[noreturn]] void refuse(const std::string& what) const {
    throw Error{name, what + " is not supported",
                "Choose a GGUF file of this model, which llama.cpp can run, or a Llama, SmolLM2, Qwen2.5 or "
                "Qwen3 model as its publisher released it."};
  }

  [[noreturn]] void damaged(const std::string& cause) const {
    throw Error{name, cause, "Download the model again."};
  }

  // A fallback of 0 means that the field is required.
  double positive(const Json& object, std::string_view field, double fallback = 0) const {
    const Json& value = member(object, field);
    const double number = value.is_null() ? fallback : number_of(value);
    if (number <= 0 || number > 1e30) damaged(fmt("\"{}\" must be a number above 0", field));
    return number;
  }

  std::uint32_t count(std::string_view field, std::uint32_t most, std::uint32_t fallback = 0) const {
    const double number = positive(json, field, fallback);
    if (number != std::floor(number) || number > most)
      damaged(fmt("\"{}\" must be a whole number from 1 to {}", field, most));
    return static_cast<std::uint32_t>(number);
  }
};

void refuse_unsupported(const ConfigFile& file, const std::string& family) {
  const Json& json = file.json;
  if (family.empty()) file.refuse("a model with no \"model_type\"");
  if (family != "llama" && family != "qwen2" && family != "qwen3")
    file.refuse(fmt("the architecture \"{}\"", shorten(family, 60)));
  const std::string head = text_of(element(member(json, "architectures"), 0));
  if (!head.empty() && !head.ends_with("ForCausalLM"))
    file.refuse(fmt("the architecture \"{}\"", shorten(head, 60)));
  if (!member(json, "quantization_config").is_null() || !member(json, "quantization").is_null())
    file.refuse("a quantised model");
  const std::string activation = text_of(member(json, "hidden_act"));
  if (!activation.empty() && activation != "silu" && activation != "swish")
    file.refuse(fmt("the activation \"{}\"", shorten(activation, 60)));
  if (is_true(member(json, "mlp_bias"))) file.refuse("a bias in the MLP (\"mlp_bias\")");
  if (family != "qwen2" && is_true(member(json, "attention_bias")))
    file.refuse("a bias in attention (\"attention_bias\")");
}

// Qwen's configs name a window that no layer uses, unless it is switched on for some of them.
bool uses_sliding_window(const Json& json, std::uint32_t layers) {
  if (const Json& types = member(json, "layer_types"); types.is_array()) {
    for (const Json& type : types)
      if (text_of(type) != "full_attention") return true;
    return false;
  }
  return is_true(member(json, "use_sliding_window")) &&
         number_of(member(json, "max_window_layers"), 28) < layers;
}

// Llama 3 slows the long wavelengths by `factor`, keeps the short ones, and blends those between.
double llama3_frequency(const ConfigFile& file, const Json& rope, double frequency) {
  const double slowed = frequency / file.positive(rope, "factor");
  const double low = file.positive(rope, "low_freq_factor");
  const double high = file.positive(rope, "high_freq_factor");
  const double turns =
      file.positive(rope, "original_max_position_embeddings") * frequency / (2 * std::numbers::pi);
  if (turns <= low) return slowed;
  if (turns >= high) return frequency;
  return std::lerp(slowed, frequency, (turns - low) / (high - low));
}

std::vector<float> rope_frequencies(const ConfigFile& file, std::uint32_t head_size) {
  const Json& older = member(file.json, "rope_scaling");
  const Json& rope = older.is_null() ? member(file.json, "rope_parameters") : older;
  std::string type = text_of(member(rope, "rope_type"));
  if (type.empty()) type = text_of(member(rope, "type"));
  if (!type.empty() && type != "default" && type != "llama3")
    file.refuse(fmt("the position scaling \"{}\"", shorten(type, 60)));
  if (file.positive(rope, "partial_rotary_factor", file.positive(file.json, "partial_rotary_factor", 1)) != 1)
    file.refuse("rotating only part of a head (\"partial_rotary_factor\")");

  const double theta = file.positive(rope, "rope_theta", file.positive(file.json, "rope_theta", 10000));
  std::vector<float> frequencies;
  for (std::uint32_t i = 0; i < head_size; i += 2) {
    const double plain = std::pow(theta, -static_cast<double>(i) / head_size);
    frequencies.push_back(static_cast<float>(type == "llama3" ? llama3_frequency(file, rope, plain) : plain));
  }
  return frequencies;
}

ModelConfig read_config(const ConfigFile& file) {
  const std::string family = text_of(member(file.json, "model_type"));
  refuse_unsupported(file, family);

  // The fallbacks are those of `transformers`.
  ModelConfig config;
  config.layers = file.count("num_hidden_layers", 1024);
  config.hidden = file.count("hidden_size", 1 << 16);
  config.intermediate = file.count("intermediate_size", 1 << 18);
  config.heads = file.count("num_attention_heads", 1024);
  config.kv_heads = file.count("num_key_value_heads", 1024, config.heads);
  config.head_size = file.count("head_dim", 1024, family == "qwen3" ? 128 : config.hidden / config.heads);
  config.vocabulary = file.count("vocab_size", 1 << 22);
  config.most_positions = file.count("max_position_embeddings", 1 << 30, family == "llama" ? 2048 : 32768);
  config.norm_epsilon = static_cast<float>(file.positive(file.json, "rms_norm_eps", 1e-6));
  config.tied_embeddings = is_true(member(file.json, "tie_word_embeddings"));
  config.qkv_bias = family == "qwen2";
  config.qk_norm = family == "qwen3";
  if (config.heads % config.kv_heads != 0)
    file.damaged(R"("num_attention_heads" must be a multiple of "num_key_value_heads")");
  if (config.head_size % 2 != 0) file.damaged("a head's size must be even");
  if (uses_sliding_window(file.json, config.layers)) file.refuse("sliding-window attention");
  config.rope_frequencies = rope_frequencies(file, config.head_size);
  return config;
}

}  // namespace

Result<ModelConfig> read_model_config(std::string_view json, const std::string& file) {
  const Result<Json> parsed = parse_json(json, file);
  if (!parsed) return fail(parsed.error().place, parsed.error().cause, "Download the model again.");
  return caught([&] { return read_config({*parsed, file}); });
}

}  // namespace demur::engine
