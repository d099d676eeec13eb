// A local model in the user's own files: a folder, or a GGUF file.
#pragma once

#include <optional>
#include <string>

#include "host/shared/model_store.hpp"

namespace demur::host {

// The folder that holds the file at `path`.
std::string folder_above(const std::string& path);

// With their fingerprint as the revision. None where the model is one for the hub. Throws Error.
Task<std::optional<ModelFiles>> find_on_disk(const models::ModelSpec& spec, const LocalOptions& options);

}  // namespace demur::host
