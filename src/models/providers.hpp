// The providers that an experiment can name.
#pragma once

#include <span>
#include <string_view>

namespace demur::models {

enum class WireFormat { openai, anthropic, gemini, ollama, responses, http };

struct Provider {
  std::string_view id;     // "openai"; "openai-compatible" is any other server of that format
  std::string_view title;  // "OpenAI"
  WireFormat wire = WireFormat::openai;
  std::string_view base_url;  // the default; empty where the user must give one
  std::string_view key_env;   // its usual variable; empty where it needs no key
  std::string_view hint;      // one sentence: where to get a key, or how to let a page reach the server
};

std::span<const Provider> all_providers();

// Also by an obvious other spelling: "Gemini", "lmstudio", "llama-cpp".
const Provider* find_provider(std::string_view id);

// The provider's usual variable, but only at its own origin: a key never goes elsewhere unasked.
std::string_view usual_key_env(const Provider& provider, std::string_view base_url);

// Whether a local Ollama passes this model's chats on to ollama.com.
bool is_ollama_cloud_tag(std::string_view model);

// The values of ModelSpec::reasoning_effort, least first.
std::span<const std::string_view> reasoning_efforts();

}  // namespace demur::models
