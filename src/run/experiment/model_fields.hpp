// A model, as an experiment file writes it.
#pragma once

#include <string>

#include "base/json_fwd.hpp"
#include "models/model.hpp"

namespace demur::run {

// `path` is its place in `file`, such as "models[0]". Throws Error.
models::ModelSpec read_model(const Json& object, const std::string& file, const std::string& path);

Json model_to_json(const models::ModelSpec& spec);

}  // namespace demur::run
