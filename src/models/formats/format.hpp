// What a wire format supplies. Each is one file here, and one line in format.cpp's table.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "base/text.hpp"
#include "models/listing.hpp"
#include "models/providers.hpp"

namespace demur::models {

inline constexpr std::string_view kOtherLimitName = "other_token_limit_name";
inline constexpr std::string_view kOlderThinking = "effort_in_older_form";
inline constexpr std::string_view kNoStream = "no_stream";

// A model's settings, after its adjustments.
struct Settings {
  std::optional<double> temperature;
  std::optional<double> top_p;
  std::optional<int> max_tokens;
  std::string_view effort;
  bool other_limit_name = false;
  bool older_thinking = false;  // a budget or a switch, for models from before efforts had names
  bool logprobs = false;
  bool lower_limit = false;     // the model allows less than the format's default
  bool may_be_ignored = false;  // OpenRouter has no host that takes them all
};

struct Format {
  // The address that paths are added to. `base` has no final slash.
  std::string (*root)(std::string_view base, const Provider& provider);
  void (*add_headers)(HttpRequest& request, const ModelSpec& spec, const std::string& key);
  std::string (*chat_path)(const ModelSpec& spec, bool streams);
  Json (*write_settings)(const ModelSpec& spec, const Settings& settings);
  void (*add_chat)(Json& body, const ModelSpec& spec, const Chat& chat);
  std::expected<Reply, Fault> (*read_reply)(const Json& body);
  std::string (*models_path)(const std::string& cursor);
  std::optional<ModelPage> (*read_models)(const ModelSpec& spec, const Json& body);
  void (*ask_for_stream)(Json& body);
  // The body that would have come without a stream.
  Json (*join_stream)(std::span<const Json> events);
  // The least and the most effort that it has a name for, beside "none".
  std::string_view least_effort = "minimal";
  std::string_view most_effort = "max";
};

extern const Format kOpenAiFormat;
extern const Format kAnthropicFormat;
extern const Format kGeminiFormat;
extern const Format kOllamaFormat;
extern const Format kResponsesFormat;
extern const Format kEndpointFormat;

const Provider& provider_of(const ModelSpec& spec);
// The provider's, but an address of OpenAI's style that ends in "/responses" chooses that API.
WireFormat wire_of(const ModelSpec& spec);
const Format& format_of(const ModelSpec& spec);
// An "api-version" is for Azure's dated API, which has no "/v1", and has the deployment in its path.
bool is_dated_azure(const ModelSpec& spec);
bool is_passed_to_ollama_cloud(const ModelSpec& spec);

// A GET of `path` under the model's root, with its headers and secrets.
HttpRequest request_to(const ModelSpec& spec, const Secrets& secrets, std::string_view path);

// `settings_sent`, before the extra body.
Json own_settings(const ModelSpec& spec, const Adjustments& adjustments);

// As a JSON merge patch: objects are merged, and null takes a field out.
void add_extra_body(Json& body, const ModelSpec& spec);

bool holds_error(const Json& body);

// For the formats' own use.
std::unexpected<Fault> not_a_reply(std::string_view why = "");
std::unexpected<Fault> unfinished(std::string_view reason, const Reply& so_far);
std::string_view without_end(std::string_view url, std::string_view path);
std::string percent_encoded(std::string_view text);
void add_bearer(HttpRequest& request, const std::string& key);
std::string openai_root(std::string_view base, const Provider& provider);
void add_openai_headers(HttpRequest& request, const ModelSpec& spec, const std::string& key);
std::string openai_models_path(const std::string& cursor);
std::optional<ModelPage> read_openai_models(const ModelSpec& spec, const Json& body);
// `output_details` names the member of `usage` that counts the reasoning.
void read_openai_bill(const Json& body, std::string_view output_details, Reply& reply);
void add_sampling(Json& settings, const Settings& from, const char* top_p_name = "top_p");
void add_messages(Json& body, const ModelSpec& spec, const Chat& chat);
const Json& list_in(const Json& object, std::string_view name);  // empty unless it is an array
std::int64_t tokens_in(const Json& usage, std::string_view name);
std::optional<std::int64_t> tokens_if_given(const Json& usage, std::string_view name);
// That of the least likely token: a mean is swamped by the sure words around an answer. `name` is each
// token's member that holds its logarithm.
std::optional<double> least_probability(const Json& tokens, std::string_view name, double if_absent = NAN);
int thinking_budget(std::string_view effort);

}  // namespace demur::models
