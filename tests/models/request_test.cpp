#include <gtest/gtest.h>

#include "base/json.hpp"
#include "models/diagnosis.hpp"
#include "models/providers.hpp"
#include "responses.hpp"

namespace demur::models {
namespace {

ModelSpec tuned(const char* provider, const char* effort = "low") {
  return {.provider = provider,
          .model = "m",
          .temperature = 0.5,
          .top_p = 0.75,
          .max_tokens = 4000,
          .reasoning_effort = effort};
}

TEST(Request, WritesEachFormatsOwnNames) {
  const std::pair<const char*, const char*> cases[] = {
      {"openai",
       R"({"temperature":0.5,"top_p":0.75,"max_completion_tokens":4000,"reasoning_effort":"low","model":"m",
        "messages":[{"role":"system","content":"S"},{"role":"user","content":"U"}]})"},
      {"openrouter",
       R"({"temperature":0.5,"top_p":0.75,"max_tokens":4000,"reasoning":{"effort":"low"},
        "provider":{"require_parameters":true},"model":"m",
        "messages":[{"role":"system","content":"S"},{"role":"user","content":"U"}]})"},
      {"anthropic",
       R"({"max_tokens":4000,"temperature":0.5,"top_p":0.75,"thinking":{"type":"adaptive","display":"summarized"},
        "output_config":{"effort":"low"},"system":"S","model":"m","messages":[{"role":"user","content":"U"}]})"},
      {"google", R"({"generationConfig":{"temperature":0.5,"topP":0.75,"maxOutputTokens":4000,
        "thinkingConfig":{"includeThoughts":true,"thinkingLevel":"low"}},
        "systemInstruction":{"parts":[{"text":"S"}]},"contents":[{"role":"user","parts":[{"text":"U"}]}]})"},
      {"ollama",
       R"({"stream":false,"truncate":false,"options":{"num_ctx":8192,"temperature":0.5,"top_p":0.75,"num_predict":4000},
        "think":"low","model":"m","messages":[{"role":"system","content":"S"},{"role":"user","content":"U"}]})"},
  };
  for (const auto& [provider, body] : cases) {
    const HttpRequest request = make_request(tuned(provider), kKey, {"S", "U"});
    EXPECT_EQ(request.body, to_text(*parse_json(body)));
    EXPECT_TRUE(request.carries_key && !request.follow_redirects);
    EXPECT_FALSE(make_request(tuned(provider), "", {}).carries_key);
  }
}

TEST(Request, ForgivesHowAnAddressEnds) {
  const std::array<const char*, 3> cases[] = {
      {"openai-compatible", "http://h", "http://h/v1/chat/completions"},
      {"openai-compatible", "http://h/v1/", "http://h/v1/chat/completions"},
      {"openai-compatible", "http://h/api/v4", "http://h/api/v4/chat/completions"},
      {"openai-compatible", "http://h/chat/completions", "http://h/chat/completions"},
      {"groq", "https://api.groq.com", "https://api.groq.com/openai/v1/chat/completions"},
      {"anthropic", "http://h", "http://h/v1/messages"},
      {"anthropic", "http://h/v1/messages", "http://h/v1/messages"},
      {"google", "http://h/", "http://h/v1beta/models/m:generateContent"},
      {"google", "http://h/v1", "http://h/v1/models/m:generateContent"},
      {"ollama", "http://h/v1", "http://h/api/chat"},
      {"ollama", "http://h/api", "http://h/api/chat"},
      {"ollama", "http://api", "http://api/api/chat"},
  };
  for (const auto& [provider, base_url, url] : cases)
    EXPECT_EQ(make_request({.provider = provider, .model = "m", .base_url = base_url}, kKey, {}).url, url);
  EXPECT_EQ(
      make_request({.provider = "google", .model = "models/a/../b?", .base_url = "http://h"}, "", {}).url,
      "http://h/v1beta/models/a%2F..%2Fb%3F:generateContent");
}

TEST(Request, GivesOllamaRoomAndOwnsUpToItsCloud) {
  const HttpRequest request =
      make_request({.provider = "ollama", .model = "m:120b-cloud"}, "", {.user = std::string(40'000, 'x')});
  EXPECT_TRUE(request.body.contains(R"("num_ctx":32768)"));
  EXPECT_TRUE(request.purpose.contains("ollama.com"));
  EXPECT_FALSE(
      make_request({.provider = "ollama", .model = "word-cloud"}, "", {}).purpose.contains("ollama.com"));
}

TEST(Providers, KeepAUsualKeyAtItsOwnOrigin) {
  const Provider& google = *find_provider("Gemini");
  EXPECT_EQ(usual_key_env(google, "https://generativelanguage.googleapis.com:443/v1"), "GEMINI_API_KEY");
  EXPECT_EQ(usual_key_env(google, "http://generativelanguage.googleapis.com"), "");
  EXPECT_EQ(usual_key_env(google, "https://generativelanguage.googleapis.com.example"), "");
  EXPECT_EQ(find_provider("llamacpp")->id, "llama.cpp");
  EXPECT_EQ(find_provider("nobody"), nullptr);
}

// The changes made, in order, if the model answered every request with this error.
std::string changes_after(const ModelSpec& spec, const std::string& body) {
  const Fault fault = read_response(spec, "", {400, body}).error();
  Adjustments made;
  std::string names;
  while (const auto change = adjustment_for(spec, made, fault)) {
    if (!made.insert(*change).second) return "a loop";
    names += (names.empty() ? "" : " ") + *change;
  }
  return names;
}

TEST(Adjustments, FollowARejectedSettingAndNothingElse) {
  const char* const limit = "other_token_limit_name";
  const char* const thinking = "effort_in_older_form no_reasoning_effort";
  const std::array<const char*, 3> cases[] = {
      {"vllm",
       "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' "
       "instead.",
       limit},
      {"openai",
       R"({"message":{"detail":[{"loc":["body","max_completion_tokens"],"msg":"Extra inputs are not permitted"}]}})",
       limit},
      {"openai", "Unsupported value: 'temperature' does not support 0.5 with this model.", "no_temperature"},
      {"openai", "Unsupported parameter: 'top_p' is not supported with this model.", "no_top_p"},
      {"openai", "Unrecognized request argument supplied: reasoning_effort", "no_reasoning_effort"},
      {"openai", R"({"error":{"message":"Unsupported parameter.","param":"reasoning_effort"}})",
       "no_reasoning_effort"},
      {"deepseek", "unknown field `reasoning_effort`, expected one of `top_p`", "no_reasoning_effort"},
      {"openrouter",
       R"({"error":{"message":"Provider returned error","metadata":{"raw":"`temperature` is deprecated"}}})",
       "no_temperature"},
      {"anthropic", "`temperature` and `top_p` cannot both be specified for this model.", "no_top_p"},
      {"anthropic", "`temperature` may only be set to 1 when thinking is enabled.", "no_temperature"},
      {"anthropic", "adaptive thinking is not supported on this model", thinking},
      {"google", "Thinking level is not supported for this model.", thinking},
      {"ollama", R"({"error":"think value \"low\" is not supported for this model"})", thinking},
      {"openai", "max_tokens is too large: 4000. This model supports at most 2048 completion tokens.", ""},
      {"vllm", "max_tokens=4000 cannot be greater than max_model_len=2048.", ""},
      {"vllm", "This model's maximum context length is 2048 tokens.", ""},
      {"vllm", "[{'msg': 'System role not supported', 'input': {'temperature': 0.5}}]", ""},
      {"vllm", "qwen3-thinking does not support system prompts", ""},
      {"vllm", "The system role is not supported by reasoning models", ""},
      {"vllm", "Unsupported prompt: \"What do you think the boiling temperature is?\"", ""},
      {"anthropic", "`max_tokens` must be greater than `thinking.budget_tokens`.", ""},
  };
  for (const auto& [provider, body, changes] : cases)
    EXPECT_EQ(changes_after(tuned(provider), body), changes) << body;
  EXPECT_EQ(changes_after(model_of("openai"), "Unsupported parameter: 'temperature'"), "");
}

TEST(Adjustments, AreRecordedAndWarnedOf) {
  const ModelSpec spec = tuned("anthropic", "high");
  EXPECT_EQ(to_text(settings_sent(spec, {"no_temperature", "no_top_p", "effort_in_older_form"})),
            R"({"max_tokens":4000,"thinking":{"type":"enabled","budget_tokens":2976}})");
  EXPECT_EQ(describe_adjustments(spec, {"no_temperature", "other_token_limit_name"}),
            std::vector<std::string>{"m rejected temperature 0.5, so it ran at its own default."});
}

TEST(Diagnosis, TellsABrowsersBlocksFromAServerThatIsDown) {
  const auto words = [](const char* base_url, const char* page, bool probe_answered) {
    return describe(diagnose({.provider = "ollama", .model = "m", .base_url = base_url}, {},
                             {FaultKind::unreachable, "Failed to fetch"},
                             {.page_origin = page, .probe_answered = probe_answered}));
  };
  EXPECT_TRUE(
      words("http://localhost:1", "https://a.example", true).contains("OLLAMA_ORIGINS=https://a.example "));
  EXPECT_TRUE(words("http://localhost:1", "https://a.example", false).contains("local network access"));
  EXPECT_TRUE(words("http://b.example", "https://a.example", false).contains("mixed content"));
  const std::string down = words("http://localhost:1", "http://127.0.0.1:2", false);
  EXPECT_TRUE(down.contains("down") && !down.contains("browser")) << down;
}

}  // namespace
}  // namespace demur::models
