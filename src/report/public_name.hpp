#pragma once

#include <algorithm>

#include "models/local/gguf_files.hpp"
#include "models/model.hpp"

namespace demur::report {

// A model's id, for anything that leaves the machine: a file or folder of weights loses the folders above it.
inline std::string public_name(const models::ModelSpec& spec) {
  std::string name = spec.model;
  const bool on_hub = !spec.revision.starts_with("sha256:") && !name.starts_with('.') &&
                      !name.starts_with('/') && !name.contains('\\') && std::ranges::count(name, '/') == 1 &&
                      !models::names_gguf_file(spec);
  if (!models::is_local(spec) || on_hub) return name;
  while (name.ends_with('/') || name.ends_with('\\')) name.pop_back();
  return "./" + name.substr(name.find_last_of("/\\") + 1);
}

}  // namespace demur::report
