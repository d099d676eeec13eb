#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/endpoint.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/shared/connection.hpp"
#include "host/shared/network.hpp"
#include "models/providers.hpp"

namespace demur::host {
namespace {

void print_providers(bool as_json) {
  Json list = Json::array();
  TextTable rows = {{"Provider", "Address", "Key"}};
  for (const models::Provider& provider : models::all_providers()) {
    list.push_back(
        {{"provider", provider.id}, {"base_url", provider.base_url}, {"key_env", provider.key_env}});
    rows.push_back({std::string(provider.id), std::string(provider.base_url), std::string(provider.key_env)});
  }
  if (as_json) return print_json(list);
  print(format_table(rows) +
        "\n`demur models PROVIDER` lists a provider's models, and `demur local` those that need none.\n");
}

void print_models(const std::vector<models::ListedModel>& models, bool as_json) {
  Json list = Json::array();
  TextTable rows = {{"Model"}};
  const bool priced = std::ranges::any_of(models, [](const auto& model) { return model.price.has_value(); });
  if (priced) rows[0].emplace_back("US$ a million tokens, in / out");
  for (const auto& [id, price] : models) {
    list.push_back({{"id", id}, {"price", nullptr}});
    if (price) list.back()["price"] = {{"input", price->input}, {"output", price->output}};
    rows.push_back({id});
    if (priced) rows.back().push_back(price ? fmt("{} / {}", price->input, price->output) : "");
  }
  if (as_json) return print_json(list);
  print(fmt("{}\n{}\n", format_table(rows), counted(models.size(), "model")));
}

Task<ExitStatus> models_verb(const Arguments& arguments) {
  if (arguments.operands.empty()) {
    print_providers(arguments.has("--json"));
    co_return ExitStatus::done;
  }
  if (arguments.operands[0] == models::kLocalProvider) co_return co_await kLocalVerb.run(arguments);
  const models::ModelSpec spec = model_from_arguments(arguments, "any");
  // Some providers list their models with no key, so a missing one is no error yet.
  const models::Secrets secrets = co_await secrets_if_set(spec);
  allow_host(spec.base_url);
  print_models(co_await list_models({spec, secrets}), arguments.has("--json"));
  co_return ExitStatus::done;
}

}  // namespace

const Verb kModelsVerb = {"models",         "[PROVIDER]", "List a provider's models, or the providers", 0, 1,
                          kEndpointOptions, models_verb};

}  // namespace demur::host
