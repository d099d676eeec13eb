#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace demur::models {

// A command's words, as a POSIX shell would part and unquote them. Nothing is expanded or run.
// It stops at a pipe or a redirection.
Result<std::vector<std::string>> shell_words(std::string_view command);

}  // namespace demur::models
