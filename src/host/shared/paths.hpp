#pragma once

#include <string>

namespace demur::host {

// A relative `path` starts from the folder of the file `named_in`.
inline std::string resolve_path(const std::string& path, const std::string& named_in) {
  const bool absolute =
      path.starts_with('/') || path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
  return absolute ? path : named_in.substr(0, named_in.find_last_of("/\\") + 1) + path;
}

}  // namespace demur::host
