#include "models/providers.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "models/url.hpp"

namespace demur::models {
namespace {

using enum WireFormat;

constexpr Provider kProviders[] = {
    {"openai", "OpenAI", openai, "https://api.openai.com/v1", "OPENAI_API_KEY",
     "Make a key at platform.openai.com/api-keys."},
    {"openai-responses", "OpenAI (Responses API)", responses, "https://api.openai.com/v1", "OPENAI_API_KEY",
     "Make a key at platform.openai.com/api-keys."},
    {"azure", "Azure OpenAI", openai, "", "AZURE_OPENAI_API_KEY",
     "Take the address and a key from your resource in the Azure portal, and give the deployment as the "
     "model."},
    {"anthropic", "Anthropic", anthropic, "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY",
     "Make a key at console.anthropic.com/settings/keys."},
    {"google", "Google", gemini, "https://generativelanguage.googleapis.com/v1beta", "GEMINI_API_KEY",
     "Make a key at aistudio.google.com/apikey."},
    {"openrouter", "OpenRouter", openai, "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY",
     "Make a key at openrouter.ai/keys."},
    {"groq", "Groq", openai, "https://api.groq.com/openai/v1", "GROQ_API_KEY",
     "Make a key at console.groq.com/keys."},
    {"together", "Together", openai, "https://api.together.xyz/v1", "TOGETHER_API_KEY",
     "Make a key at api.together.ai/settings/api-keys."},
    {"mistral", "Mistral", openai, "https://api.mistral.ai/v1", "MISTRAL_API_KEY",
     "Make a key at console.mistral.ai/api-keys."},
    {"deepseek", "DeepSeek", openai, "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY",
     "Make a key at platform.deepseek.com/api_keys."},
    {"huggingface", "Hugging Face", openai, "https://router.huggingface.co/v1", "HF_TOKEN",
     "Make a token that may call Inference Providers at huggingface.co/settings/tokens."},
    {"ollama", "Ollama", ollama, "http://127.0.0.1:11434", "",
     "To let a page reach it, start Ollama with OLLAMA_ORIGINS set to the page's origin."},
    {"lm-studio", "LM Studio", openai, "http://127.0.0.1:1234/v1", "",
     "To let a page reach it, start the server with `lms server start --cors`."},
    {"vllm", "vLLM", openai, "http://127.0.0.1:8000/v1", "",
     "Start it with `vllm serve MODEL`; if you set --allowed-origins, include the page's origin."},
    {"llama.cpp", "llama.cpp", openai, "http://127.0.0.1:8080/v1", "",
     "Start it with `llama-server -m MODEL.gguf`."},
    {"openai-compatible", "OpenAI-compatible", openai, "", "",
     "To let a page reach it, the server must allow the page's origin (CORS)."},
    {"http", "Any JSON endpoint", http, "", "",
     "To let a page reach it, the server must allow the page's origin (CORS)."},
};

// In the form that `letters_of` gives.
constexpr std::pair<std::string_view, std::string_view> kAliases[] = {
    {"gemini", "google"},         {"googleai", "google"},
    {"googlegemini", "google"},   {"claude", "anthropic"},
    {"azureopenai", "azure"},     {"togetherai", "together"},
    {"mistralai", "mistral"},     {"hf", "huggingface"},
    {"llamaserver", "llama.cpp"}, {"openaicompat", "openai-compatible"},
};

constexpr std::string_view kEfforts[] = {"none", "minimal", "low", "medium", "high", "xhigh", "max"};

// Each resource has a host of its own under one of these.
constexpr std::string_view kAzureDomains[] = {".openai.azure.com", ".cognitiveservices.azure.com",
                                              ".services.ai.azure.com"};

std::string letters_of(std::string_view name) {
  std::string letters = ascii_lower(name);
  std::erase_if(letters, [](char letter) { return std::string_view("-_. ").contains(letter); });
  return letters;
}

}  // namespace

std::span<const Provider> all_providers() { return kProviders; }

const Provider* find_provider(std::string_view id) {
  const Provider* exact = std::ranges::find(kProviders, id, &Provider::id);
  if (exact != std::end(kProviders)) return exact;
  const std::string letters = letters_of(id);
  for (const Provider& provider : kProviders) {
    if (letters_of(provider.id) == letters) return &provider;
    if (std::ranges::contains(kAliases, std::pair(std::string_view(letters), provider.id))) return &provider;
  }
  return nullptr;
}

std::string_view usual_key_env(const Provider& provider, std::string_view base_url) {
  const std::string origin = origin_of(base_url).value_or("");
  const bool is_azures =
      provider.id == "azure" && origin.starts_with("https:") &&
      std::ranges::any_of(kAzureDomains, [&](std::string_view end) { return origin.ends_with(end); });
  return is_azures || origin == origin_of(provider.base_url) ? provider.key_env : "";
}

bool is_ollama_cloud_tag(std::string_view model) {
  const std::size_t colon = model.rfind(':');
  if (colon == std::string_view::npos) return false;
  const std::string tag = ascii_lower(model.substr(colon + 1));
  return tag == "cloud" || tag.ends_with("-cloud");
}

std::span<const std::string_view> reasoning_efforts() { return kEfforts; }

}  // namespace demur::models
