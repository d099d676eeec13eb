// What `demur models` and `demur check` share: a model named on the command line, and its key.
#pragma once

#include "host/command/arguments.hpp"
#include "models/model.hpp"
#include "models/secrets.hpp"

namespace demur::host {

inline constexpr Flag kEndpointOptions[] = {
    {"--base-url", "URL", "The server's address, where it is not the provider's usual one"},
    {"--key-env", "NAME", "The environment variable that holds the key"},
};

// The provider is the first operand. Throws Error.
models::ModelSpec model_from_arguments(const Arguments& arguments, const std::string& model);

// Those whose variables are set.
Task<models::Secrets> secrets_if_set(const models::ModelSpec& spec);

// The same, but it throws Error unless they all are.
Task<models::Secrets> secrets_from_environment(const models::ModelSpec& spec);

}  // namespace demur::host
