#include "models/formats/format.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "models/url.hpp"

namespace demur::models {
namespace {

// In the order of WireFormat.
constexpr const Format* kFormats[] = {&kOpenAiFormat, &kAnthropicFormat, &kGeminiFormat, &kOllamaFormat};

}  // namespace

const Provider& provider_of(const ModelSpec& spec) {
  const Provider* provider = find_provider(spec.provider);
  return provider != nullptr ? *provider : *find_provider("openai-compatible");
}

const Format& format_of(const ModelSpec& spec) {
  return *kFormats[std::to_underlying(provider_of(spec).wire)];
}

bool is_passed_to_ollama_cloud(const ModelSpec& spec) {
  return provider_of(spec).wire == WireFormat::ollama && is_ollama_cloud_tag(spec.model);
}

HttpRequest request_to(const ModelSpec& spec, const std::string& key, std::string_view path) {
  const Provider& provider = provider_of(spec);
  std::string_view base = spec.base_url.empty() ? provider.base_url : spec.base_url;
  while (base.ends_with('/')) base.remove_suffix(1);
  HttpRequest request{.url = join_url(format_of(spec).root(base, provider), path),
                      .carries_key = !key.empty()};
  format_of(spec).add_headers(request, key);
  return request;
}

bool holds_error(const Json& body) {
  const Json& error = member(body, "error");
  return (error.is_object() && !error.empty()) || !text_of(error).empty() ||
         text_of(member(body, "object")) == "error";
}

std::unexpected<Fault> not_a_reply() {
  return std::unexpected(Fault{FaultKind::transient, "the response is not a chat reply"});
}

std::unexpected<Fault> unfinished(std::string_view reason) {
  return std::unexpected(Fault{FaultKind::transient, fmt("the server did not finish the reply ({})",
                                                         reason.empty() ? "it gave no reason" : reason)});
}

std::string_view without_end(std::string_view url, std::string_view path) {
  if (!url.ends_with(path)) return url;
  const std::string_view rest = url.substr(0, url.size() - path.size());
  return rest.ends_with(":/") ? url : rest;  // in "http://api", that is the host
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::isalnum(byte) != 0 || std::string_view("-_.~").contains(letter)) {
      encoded += letter;
    } else {
      encoded += fmt("%{:02X}", byte);
    }
  }
  return encoded;
}

void add_bearer(HttpRequest& request, const std::string& key) {
  if (!key.empty()) request.headers.emplace_back("authorization", "Bearer " + key);
}

void add_sampling(Json& settings, const Settings& from, const char* top_p_name) {
  if (from.temperature) settings["temperature"] = *from.temperature;
  if (from.top_p) settings[top_p_name] = *from.top_p;
}

void add_messages(Json& body, const ModelSpec& spec, const Chat& chat) {
  body["model"] = spec.model;
  Json& messages = body["messages"];
  const auto add = [&](const char* role, const std::string& content) {
    Json& message = messages.emplace_back();
    message["role"] = role;
    message["content"] = content;
  };
  if (!chat.system.empty()) add("system", chat.system);
  add("user", chat.user);
}

const Json& list_in(const Json& object, std::string_view name) {
  static const Json none = Json::array();
  const Json& list = member(object, name);
  return list.is_array() ? list : none;
}

std::int64_t tokens_in(const Json& usage, std::string_view name) {
  return static_cast<std::int64_t>(std::clamp(number_of(member(usage, name)), 0.0, 1e9));
}

std::optional<double> least_probability(const Json& tokens, std::string_view name, double if_absent) {
  std::optional<double> least;
  if (!tokens.is_array()) return least;
  for (const Json& token : tokens) {
    const double logprob = number_of(member(token, name), if_absent);
    if (std::isnan(logprob)) return std::nullopt;
    least = std::min(least.value_or(1), std::exp(logprob));
  }
  return least;
}

int thinking_budget(std::string_view effort) {
  return effort == "high" ? 16'384 : effort == "medium" ? 8'192 : effort == "low" ? 2'048 : 1'024;
}

}  // namespace demur::models
