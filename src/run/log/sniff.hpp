#pragma once

#include <algorithm>
#include <string_view>

namespace demur::run {

// Whether these bytes begin as a run file does.
inline bool looks_like_run(std::string_view bytes) {
  return bytes.substr(0, std::min<std::size_t>(bytes.find('\n'), 100)).contains("\"demur-run\"");
}

}  // namespace demur::run
