#include "host/command/endpoint.hpp"

#include <utility>

#include "base/text.hpp"
#include "host/platform/platform.hpp"
#include "run/experiment/model_fields.hpp"

namespace demur::host {

namespace {

Task<std::string> secret_in(std::string variable) {
  if (variable.empty()) co_return "";
  co_return std::string(trim(text_of((co_await effect("environment", {{"name", variable}})).value)));
}

}  // namespace

models::ModelSpec model_from_arguments(const Arguments& arguments, const std::string& model) {
  if (arguments.operands[0] == models::kSimulatedProvider)
    throw Error{"", "a simulated model has no server", "Name a provider, such as \"openai\"."};
  if (arguments.operands[0] == models::kLocalProvider)
    return run::read_model({{"provider", models::kLocalProvider}, {"model", model}}, "", "");
  if (arguments.operands[0] == models::kHttpProvider)
    throw Error{"", "an endpoint's shape is given in an experiment",
                "Write one, and try it with `demur check EXPERIMENT.json`."};
  const Json object = {{"provider", arguments.operands[0]},
                       {"model", model},
                       {"base_url", arguments.get("--base-url").value_or("")},
                       {"key_env", arguments.get("--key-env").value_or("")}};
  auto spec = caught([&] { return run::read_model(object, "", ""); });
  if (!spec && spec.error().place == "\"base_url\"") spec.error().place = "--base-url";
  if (!spec && spec.error().place == "\"key_env\"") spec.error().place = "--key-env";
  return or_throw(std::move(spec));
}

Task<models::Secrets> secrets_if_set(const models::ModelSpec& spec) {
  models::Secrets secrets = co_await secret_in(spec.key_env);
  for (const auto& [name, variable] : spec.header_env)
    if (std::string value = co_await secret_in(variable); !value.empty())
      secrets.headers[name] = std::move(value);
  co_return secrets;
}

Task<models::Secrets> secrets_from_environment(const models::ModelSpec& spec) {
  models::Secrets secrets = co_await secrets_if_set(spec);
  const auto unset = [&](const std::string& variable, std::string remedy) {
    return Error{models::label_of(spec), fmt("the environment variable {} is not set", variable),
                 std::move(remedy)};
  };
  if (secrets.key.empty() && !spec.key_env.empty())
    throw unset(spec.key_env, "Set it to the key, or remove \"key_env\" if the server needs none.");
  for (const auto& [name, variable] : spec.header_env) {
    if (variable.empty())
      throw Error{models::label_of(spec), fmt("no variable is named for its secret header \"{}\"", name),
                  "Name one in \"header_env\"."};
    if (!secrets.headers.contains(name))
      throw unset(variable, fmt("Set it to the whole value of the header \"{}\".", name));
  }
  co_return secrets;
}

}  // namespace demur::host
