// What `demur models` and `demur check` share: a model named on the command line, and its key.
#pragma once

#include "host/command/arguments.hpp"
#include "models/model.hpp"

namespace demur::host {

inline constexpr Flag kEndpointOptions[] = {
    {"--base-url", "URL", "The server's address, where it is not the provider's usual one"},
    {"--key-env", "NAME", "The environment variable that holds the key"},
};

// The provider is the first operand. Throws Error.
models::ModelSpec model_from_arguments(const Arguments& arguments, const std::string& model);

// Empty where the model names no variable, or the variable is not set.
Task<std::string> key_if_set(const models::ModelSpec& spec);

}  // namespace demur::host
