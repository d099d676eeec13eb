#pragma once

#include <string>

namespace demur::host {

// The package's, which each host is told as it starts.
inline std::string& demur_version() {
  static std::string version;
  return version;
}

}  // namespace demur::host
