#include "host/command/endpoint.hpp"

#include "base/text.hpp"
#include "host/platform/platform.hpp"
#include "run/experiment/model_fields.hpp"

namespace demur::host {

models::ModelSpec model_from_arguments(const Arguments& arguments, const std::string& model) {
  if (arguments.operands[0] == models::kSimulatedProvider)
    throw Error{"", "a simulated model has no server", "Name a provider, such as \"openai\"."};
  if (arguments.operands[0] == models::kLocalProvider)
    return run::read_model({{"provider", models::kLocalProvider}, {"model", model}}, "", "");
  const Json object = {{"provider", arguments.operands[0]},
                       {"model", model},
                       {"base_url", arguments.get("--base-url").value_or("")},
                       {"key_env", arguments.get("--key-env").value_or("")}};
  auto spec = caught([&] { return run::read_model(object, "", ""); });
  if (!spec && spec.error().place == "\"base_url\"") spec.error().place = "--base-url";
  if (!spec && spec.error().place == "\"key_env\"") spec.error().place = "--key-env";
  return or_throw(std::move(spec));
}

Task<std::string> key_if_set(const models::ModelSpec& spec) {
  if (spec.key_env.empty()) co_return "";
  co_return std::string(trim(text_of((co_await effect("environment", {{"name", spec.key_env}})).value)));
}

}  // namespace demur::host
