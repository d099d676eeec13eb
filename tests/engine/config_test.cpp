#include "engine/config.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"

namespace demur::engine {
namespace {

Result<ModelConfig> config_with(const std::string& changes) {
  Json json = *parse_json(R"({"model_type": "llama", "num_hidden_layers": 2, "hidden_size": 32,
    "intermediate_size": 48, "num_attention_heads": 4, "vocab_size": 100})");
  json.update(*parse_json("{" + changes + "}"));
  return read_model_config(to_text(json), "config.json");
}

TEST(ModelConfig, FillsInWhatAConfigLeavesOut) {
  const ModelConfig llama = *config_with("");
  EXPECT_EQ(llama.kv_heads, 4);
  EXPECT_EQ(llama.head_size, 8);
  EXPECT_FALSE(llama.tied_embeddings || llama.qkv_bias || llama.qk_norm);
  EXPECT_EQ(llama.rope_frequencies, (std::vector<float>{1, 0.1F, 0.01F, 0.001F}));
  EXPECT_TRUE(config_with(R"("model_type": "qwen2")")->qkv_bias);
  EXPECT_TRUE(config_with(R"("model_type": "qwen3")")->qk_norm);
  EXPECT_EQ(config_with(R"("model_type": "qwen3")")->head_size, 128);
}

TEST(ModelConfig, ScalesPositionsAsLlama3DoesInEitherLayout) {
  const std::string scaling = R"("rope_type": "llama3", "factor": 32, "low_freq_factor": 1,
    "high_freq_factor": 4, "original_max_position_embeddings": 8192})";
  const ModelConfig older = *config_with(R"("rope_theta": 500000, "rope_scaling": {)" + scaling);
  const ModelConfig newer = *config_with(R"("rope_parameters": {"rope_theta": 500000, )" + scaling);
  // From `transformers`: two kept, one blended and one slowed.
  const std::vector<double> expected{1, 0.037606031, 0.00042955671, 1.6619674e-06};
  for (std::size_t i = 0; i < expected.size(); ++i)
    EXPECT_NEAR(older.rope_frequencies.at(i) / expected[i], 1, 1e-6);
  EXPECT_EQ(newer.rope_frequencies, older.rope_frequencies);
}

TEST(ModelConfig, AcceptsAWindowThatNoLayerUses) {
  EXPECT_TRUE(config_with(R"("model_type": "qwen2", "sliding_window": 32768, "use_sliding_window": false,
    "max_window_layers": 1, "rope_scaling": null)"));
}

TEST(ModelConfig, RefusesWhatItWouldComputeWrongly) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("model_type": "gemma2")", "\"gemma2\" is not supported"},
      {R"("model_type": null)", "model_type"},
      {R"("architectures": ["LlamaForSequenceClassification"])", "LlamaForSequenceClassification"},
      {R"("quantization_config": {"bits": 4})", "quantised"},
      {R"("hidden_act": "gelu")", "\"gelu\""},
      {R"("mlp_bias": true)", "mlp_bias"},
      {R"("attention_bias": true)", "attention_bias"},
      {R"("use_sliding_window": true, "max_window_layers": 1)", "sliding-window"},
      {R"("layer_types": ["full_attention", "sliding_attention"])", "sliding-window"},
      {R"("rope_scaling": {"type": "yarn"})", "\"yarn\""},
      {R"("rope_parameters": {"rope_type": "linear"})", "\"linear\""},
      {R"("rope_scaling": {"rope_type": "llama3"})", "factor"},
      {R"("partial_rotary_factor": 0.5)", "partial_rotary_factor"},
      {R"("num_key_value_heads": 3)", "multiple"},
      {R"("head_dim": 7)", "even"},
      {R"("hidden_size": "32")", "hidden_size"},
      {R"("vocab_size": 1e12)", "vocab_size"},
      {R"("num_hidden_layers": 1.5)", "num_hidden_layers"},
  };
  for (const auto& [change, cause] : cases) {
    const Result<ModelConfig> config = config_with(change);
    ASSERT_FALSE(config) << change;
    EXPECT_EQ(config.error().place, "config.json");
    EXPECT_TRUE(config.error().cause.contains(cause)) << config.error().cause;
  }
}

}  // namespace
}  // namespace demur::engine
