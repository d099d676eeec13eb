#include "models/formats/format.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "models/url.hpp"

namespace demur::models {
namespace {

// In the order of WireFormat.
constexpr const Format* kFormats[] = {&kOpenAiFormat, &kAnthropicFormat, &kGeminiFormat,
                                      &kOllamaFormat, &kResponsesFormat, &kEndpointFormat};

}  // namespace

const Provider& provider_of(const ModelSpec& spec) {
  const Provider* provider = find_provider(spec.provider);
  return provider != nullptr ? *provider : *find_provider("openai-compatible");
}

WireFormat wire_of(const ModelSpec& spec) {
  const WireFormat wire = provider_of(spec).wire;
  const std::string_view address = without_end(without_query(spec.base_url), "/");
  const bool names_responses = without_end(address, "/responses") != address;
  return wire == WireFormat::openai && names_responses ? WireFormat::responses : wire;
}

const Format& format_of(const ModelSpec& spec) { return *kFormats[std::to_underlying(wire_of(spec))]; }

bool is_dated_azure(const ModelSpec& spec) {
  return spec.provider == "azure" && query_of(spec.base_url).contains("api-version=2");
}

bool is_passed_to_ollama_cloud(const ModelSpec& spec) {
  return provider_of(spec).wire == WireFormat::ollama && is_ollama_cloud_tag(spec.model);
}

HttpRequest request_to(const ModelSpec& spec, const Secrets& secrets, std::string_view path) {
  const Provider& provider = provider_of(spec);
  HttpRequest request{.url = spec.base_url, .carries_key = !secrets.empty()};
  if (!is_http(spec)) {
    std::string_view base = spec.base_url.empty() ? provider.base_url : without_query(spec.base_url);
    while (base.ends_with('/')) base.remove_suffix(1);
    const std::string_view query = query_of(spec.base_url);
    const bool is_dated = is_dated_azure(spec) && origin_of(base) == base;
    request.url = join_url(is_dated ? fmt("{}/openai", base) : format_of(spec).root(base, provider), path);
    if (!query.empty()) request.url += fmt("{}{}", path.contains('?') ? '&' : '?', query);
  }
  format_of(spec).add_headers(request, spec, secrets.key);
  for (const Headers* own : {&spec.headers, &secrets.headers}) {
    std::erase_if(request.headers, [&](const auto& header) { return own->contains(header.first); });
    request.headers.insert(request.headers.end(), own->begin(), own->end());
  }
  return request;
}

void add_extra_body(Json& body, const ModelSpec& spec) {
  if (!spec.extra_body.empty() && body.is_object())
    body.merge_patch(parse_json(spec.extra_body).value_or(Json::object()));
}

bool holds_error(const Json& body) {
  const Json& error = member(body, "error");
  return (error.is_object() && !error.empty()) || !text_of(error).empty() ||
         text_of(member(body, "object")) == "error" || text_of(member(body, "type")) == "error";
}

std::unexpected<Fault> not_a_reply(std::string_view why) {
  return std::unexpected(
      Fault{FaultKind::transient, fmt("the response is not a chat reply{}{}", why.empty() ? "" : ": ", why)});
}

std::unexpected<Fault> unfinished(std::string_view reason, const Reply& so_far) {
  return std::unexpected(Fault{.message = fmt("the server did not finish the reply ({})",
                                              reason.empty() ? "it gave no reason" : reason),
                               .billed = Reply{.input_tokens = so_far.input_tokens,
                                               .output_tokens = so_far.output_tokens,
                                               .billed_usd = so_far.billed_usd}});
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

std::optional<std::int64_t> tokens_if_given(const Json& usage, std::string_view name) {
  return member(usage, name).is_number() ? std::optional(tokens_in(usage, name)) : std::nullopt;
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
  if (effort == "xhigh" || effort == "max") return 32'768;
  return effort == "high" ? 16'384 : effort == "medium" ? 8'192 : effort == "low" ? 2'048 : 1'024;
}

}  // namespace demur::models
