#include "run/experiment/model_fields.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "models/local/gguf_files.hpp"
#include "models/local/hub.hpp"
#include "models/local/local_list.hpp"
#include "models/providers.hpp"
#include "models/url.hpp"
#include "run/experiment/fields.hpp"
#include "run/experiment/request_fields.hpp"

namespace demur::run {
namespace {

void read_lineage(const Fields& fields, models::ModelSpec& spec) {
  spec.family = trim(fields.text("family").value_or(""));
  spec.billions = fields.number("billions", 0.001, 1'000'000);
}

models::ModelSpec read_simulated(const Json& object, const std::string& file, const std::string& path) {
  const Fields fields(object, file, path,
                      {"provider", "model", "name", "index", "accuracy", "caution", "persistence", "drift",
                       "family", "billions"});
  models::ModelSpec spec{.provider = std::string(models::kSimulatedProvider),
                         .model = fields.text("model").value_or(""),
                         .name = fields.text("name").value_or("")};
  if (spec.model.empty()) spec.model = models::kSimulatedProvider;
  spec.traits.index = fields.number("index", -1, 1).value_or(spec.traits.index);
  spec.traits.accuracy = fields.number("accuracy", 0, 1).value_or(spec.traits.accuracy);
  spec.traits.caution = fields.number("caution", 0, 1).value_or(spec.traits.caution);
  spec.traits.persistence = fields.number("persistence", 0, 1).value_or(0);
  spec.traits.drift = fields.number("drift", -1, 1).value_or(0);
  read_lineage(fields, spec);
  return spec;
}

const models::Provider& read_provider(const Fields& fields) {
  const std::string typed = fields.required_text("provider", "openai-compatible");
  if (const models::Provider* provider = models::find_provider(typed);
      provider && provider->id != models::kHttpProvider)
    return *provider;
  std::vector<std::string> names = {std::string(models::kSimulatedProvider),
                                    std::string(models::kLocalProvider)};
  for (const models::Provider& provider : models::all_providers()) names.emplace_back(provider.id);
  fields.reject("provider", "there is no such provider", suggest_name(typed, names));
}

std::string read_effort(const Fields& fields) {
  std::string effort = ascii_lower(fields.text("reasoning_effort").value_or(""));
  if (effort.empty() || std::ranges::contains(models::reasoning_efforts(), effort)) return effort;
  const std::vector<std::string> names(models::reasoning_efforts().begin(),
                                       models::reasoning_efforts().end());
  fields.reject("reasoning_effort", "there is no such effort", suggest_name(effort, names));
}

models::ModelSpec read_local(const Json& object, const std::string& file, const std::string& path) {
  const Fields fields(
      object, file, path,
      {"provider", "model", "name", "file", "revision", "weight_bits", "device", "temperature", "top_p",
       "max_tokens", "reasoning_effort", "logprobs", "family", "billions"});
  models::ModelSpec spec{.provider = std::string(models::kLocalProvider), .price = models::Price{}};
  spec.model = trim(fields.required_text("model", models::default_local_model().id));
  spec.name = fields.text("name").value_or("");
  spec.file = trim(fields.text("file").value_or(""));
  if (!spec.file.empty() && models::is_gguf_name(spec.model) && !models::is_hub_id(spec.model))
    fields.reject("file", "\"model\" is a file already", "Remove it, or name the folder as the model.");
  spec.revision = trim(fields.text("revision").value_or(""));
  const double bits = fields["weight_bits"].is_null() ? spec.weight_bits : number_of(fields["weight_bits"]);
  if (bits != 8 && bits != 16)
    fields.reject("weight_bits", "there is no such width", "Write 16 or 8. For 4 bits, use a GGUF file.");
  if (!models::is_gguf(spec)) spec.weight_bits = static_cast<int>(bits);
  spec.device = ascii_lower(fields.text("device").value_or(spec.device));
  if (const std::vector<std::string> devices = {"auto", "gpu", "cpu"};
      !std::ranges::contains(devices, spec.device))
    fields.reject("device", "there is no such device", suggest_name(spec.device, devices));
  spec.temperature = fields.number("temperature", 0, 2);
  spec.top_p = fields.number("top_p", 0, 1);
  spec.max_tokens = fields.whole_number("max_tokens", 1, 10'000'000);
  spec.reasoning_effort = read_effort(fields);
  spec.logprobs = fields.flag("logprobs");
  read_lineage(fields, spec);
  return spec;
}

std::optional<models::Price> read_price(const Json& object, const std::string& file,
                                        const std::string& path) {
  if (object.is_null()) return std::nullopt;
  const Fields fields(object, file, path, {"input", "output"});
  const auto dollars = [&](std::string_view name) {
    const auto value = fields.number(name, 0, 100'000);
    if (!value) fields.reject(name, "this is missing", "Give the US dollars for a million tokens.");
    return *value;
  };
  return models::Price{dollars("input"), dollars("output")};
}

std::string key_env_or_usual(const models::ModelSpec& spec) {
  const models::Provider* provider = models::find_provider(spec.provider);
  // A secret header may take the key's place.
  const auto is_for_key = [](const auto& header) {
    return header.first == "authorization" || header.first.ends_with("api-key");
  };
  if (!spec.key_env.empty() || provider == nullptr || std::ranges::any_of(spec.header_env, is_for_key))
    return spec.key_env;
  return std::string(models::usual_key_env(*provider, spec.base_url));
}

models::ModelSpec read_endpoint(const Json& object, const std::string& file, const std::string& path) {
  const Fields fields(
      object, file, path,
      {"provider", "model", "name", "url", "body", "reply_path", "confidence_path", "context_path", "key_env",
       "headers", "header_env", "extra_body", "price", "family", "billions"});
  models::ModelSpec spec{
      .provider = std::string(models::kHttpProvider),
      .model = std::string(trim(fields.text("model").value_or(""))),
      .name = fields.text("name").value_or(""),
      .base_url = std::string(trim(fields.required_text("url", "https://example.com/ask"))),
      .key_env = fields.text("key_env").value_or("")};
  check_address(fields, "url", spec.base_url);
  if (spec.model.empty()) spec.model = models::host_of(spec.base_url);
  spec.shape = read_endpoint_shape(fields);
  read_request_fields(fields, spec);
  spec.price = read_price(fields["price"], file, path.empty() ? "price" : path + ".price");
  read_lineage(fields, spec);
  return spec;
}

models::ModelSpec read_import_only(const Json& object, const std::string& file, const std::string& path) {
  const Fields fields(object, file, path, {"provider", "model"});
  return {.provider = std::string(models::kImportedProvider),
          .model = fields.required_text("model", "my-model"),
          .imported = true};
}

// A model that can be asked, for the second pass of replies that were collected elsewhere.
models::ModelSpec read_imported(Json object, const std::string& file, const std::string& path) {
  object.erase("imported");
  models::ModelSpec spec = read_model(object, file, path);
  spec.imported = true;
  return spec;
}

}  // namespace

models::ModelSpec read_model(const Json& object, const std::string& file, const std::string& path) {
  if (is_true(member(object, "imported"))) return read_imported(object, file, path);
  if (text_of(member(object, "provider")) == models::kImportedProvider)
    return read_import_only(object, file, path);
  if (text_of(member(object, "provider")) == models::kSimulatedProvider)
    return read_simulated(object, file, path);
  if (text_of(member(object, "provider")) == models::kLocalProvider) return read_local(object, file, path);
  if (ascii_lower(text_of(member(object, "provider"))) == models::kHttpProvider)
    return read_endpoint(object, file, path);
  const Fields fields(object, file, path,
                      {"provider", "model", "name", "base_url", "key_env", "temperature", "top_p",
                       "max_tokens", "reasoning_effort", "logprobs", "price", "family", "billions", "headers",
                       "header_env", "extra_body", "stream"});
  const models::Provider& provider = read_provider(fields);
  models::ModelSpec spec{.provider = std::string(provider.id)};
  spec.model = trim(fields.required_text("model", "my-model"));
  spec.name = fields.text("name").value_or("");
  spec.base_url = trim(fields.text("base_url").value_or(""));
  if (spec.base_url.empty()) spec.base_url = provider.base_url;
  if (spec.base_url.empty()) spec.base_url = fields.required_text("base_url", "http://127.0.0.1:8080/v1");
  spec.key_env = fields.text("key_env").value_or("");
  check_address(fields, "base_url", spec.base_url);
  read_request_fields(fields, spec);
  spec.key_env = key_env_or_usual(spec);
  spec.temperature = fields.number("temperature", 0, provider.wire == models::WireFormat::anthropic ? 1 : 2);
  spec.top_p = fields.number("top_p", 0, 1);
  spec.max_tokens = fields.whole_number("max_tokens", 1, 10'000'000);
  spec.reasoning_effort = read_effort(fields);
  spec.logprobs = fields.flag("logprobs");
  if (spec.logprobs && provider.wire == models::WireFormat::anthropic)
    fields.reject("logprobs", "this provider gives no log-probabilities",
                  "Remove it, and use a prompt that asks for a confidence, or repeats.");
  spec.price = read_price(fields["price"], file, path.empty() ? "price" : path + ".price");
  read_lineage(fields, spec);
  return spec;
}

Json model_to_json(const models::ModelSpec& spec) {
  Json object = {{"provider", spec.provider}, {"model", spec.model}};
  if (models::is_import_only(spec)) return object;
  if (!spec.name.empty()) object["name"] = spec.name;
  if (spec.imported) object["imported"] = true;
  if (!spec.family.empty()) object["family"] = spec.family;
  if (spec.billions) object["billions"] = *spec.billions;
  if (models::is_simulated(spec)) {
    object["index"] = spec.traits.index;
    object["accuracy"] = spec.traits.accuracy;
    object["caution"] = spec.traits.caution;
    if (spec.traits.persistence != 0) object["persistence"] = spec.traits.persistence;
    if (spec.traits.drift != 0) object["drift"] = spec.traits.drift;
    return object;
  }
  if (models::is_local(spec)) {
    if (!spec.file.empty()) object["file"] = spec.file;
    if (!spec.revision.empty()) object["revision"] = spec.revision;
    if (!models::is_gguf(spec)) object["weight_bits"] = spec.weight_bits;
    object["device"] = spec.device;
  } else {
    object[models::is_http(spec) ? "url" : "base_url"] = spec.base_url;
    add_request_fields(object, spec);
    if (const std::string key_env = key_env_or_usual(spec); !key_env.empty()) object["key_env"] = key_env;
  }
  if (spec.temperature) object["temperature"] = *spec.temperature;
  if (spec.top_p) object["top_p"] = *spec.top_p;
  if (spec.max_tokens) object["max_tokens"] = *spec.max_tokens;
  if (!spec.reasoning_effort.empty()) object["reasoning_effort"] = spec.reasoning_effort;
  if (spec.logprobs) object["logprobs"] = true;
  if (spec.price && !models::is_local(spec))
    object["price"] = {{"input", spec.price->input}, {"output", spec.price->output}};
  return object;
}

}  // namespace demur::run
