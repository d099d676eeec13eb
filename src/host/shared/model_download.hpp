// Finds a local model's files, and downloads them if need be.
#pragma once

#include "host/shared/model_store.hpp"

namespace demur::host {

// Throws Error.
Task<ModelFiles> obtain_model_files(const models::ModelSpec& spec, const LocalOptions& options);

}  // namespace demur::host
