// Long names, cut so that each keeps what tells it from the others.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace demur::report {

using Fits = std::function<bool(std::string_view)>;

// One for each name. Unless all fit, all lose their owners, as in "owner/model". Any that is still too long
// loses its least telling words, for which it has "…".
std::vector<std::string> short_names(std::span<const std::string> names, const Fits& fits);

// The same, to at most so many bytes.
std::vector<std::string> short_names(std::span<const std::string> names, std::size_t most_bytes);

}  // namespace demur::report
