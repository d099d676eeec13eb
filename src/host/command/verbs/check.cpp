#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/endpoint.hpp"
#include "host/command/files.hpp"
#include "host/command/loading.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/shared/connection.hpp"
#include "host/shared/network.hpp"
#include "models/providers.hpp"

namespace demur::host {
namespace {

Task<std::vector<models::ModelSpec>> models_to_check(const Arguments& arguments) {
  const std::string& first = arguments.operands[0];
  if (arguments.operands.size() == 2) co_return {model_from_arguments(arguments, arguments.operands[1])};
  if (models::find_provider(first) != nullptr || first == models::kLocalProvider)
    throw Error{"", "no model was named", fmt("Add one: `demur models {}` lists them.", first)};
  for (const Flag& option : kEndpointOptions) {
    if (arguments.has(option.name))
      throw Error{std::string(option.name), "this goes with PROVIDER MODEL",
                  "Set it in the experiment's file."};
  }
  run::Experiment experiment = co_await load_experiment(first);
  if (experiment.judge) experiment.models.push_back(*experiment.judge);
  co_return std::move(experiment.models);
}

Task<std::string> check_model(const models::ModelSpec& spec, const std::string& named_in) {
  if (models::is_local(spec)) {
    const LoadedModel loaded = co_await load_model_with_progress(spec, named_in);
    close_local_models();
    co_return fmt("Revision {} loads on {}.", loaded.spec.revision, describe_loaded(loaded));
  }
  if (models::find_provider(spec.provider) == nullptr) co_return "It needs no server.";
  Inquiry inquiry{spec};
  try {
    inquiry.secrets = co_await secrets_from_environment(spec);
  } catch (Error& error) {
    error.place.clear();  // the line names the model
    throw;
  }
  allow_host(spec.base_url);
  co_return co_await test_connection(std::move(inquiry));
}

Task<ExitStatus> check_verb(const Arguments& arguments) {
  Json results = Json::array();
  ExitStatus status = ExitStatus::done;
  const std::vector<models::ModelSpec> models = co_await models_to_check(arguments);
  for (const models::ModelSpec& spec : models) {
    std::string message;
    bool works = true;
    try {
      message = co_await check_model(spec, arguments.operands[0]);
    } catch (const Error& error) {
      message = describe(error);
      works = false;
      status = ExitStatus::gate_failed;
    }
    results.push_back({{"model", models::label_of(spec)}, {"ok", works}, {"message", message}});
    if (!arguments.has("--json"))
      print(fmt("{} {}: {}\n", works ? "ok    " : "FAILED", models::label_of(spec), message));
  }
  if (arguments.has("--json")) print_json(results);
  co_return status;
}

}  // namespace

const Verb kCheckVerb = {"check",
                         "EXPERIMENT.json | PROVIDER MODEL",
                         "Test the connection to each model",
                         1,
                         2,
                         kEndpointOptions,
                         check_verb};

}  // namespace demur::host
