// Models differ in the reasoning efforts that they take, and say so only in their errors.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/wire.hpp"

namespace demur::models {

// Of those that its wire format has and `adjustments` leave. An effort that reasons never gives way to
// "none". Empty if none is left, or none was asked for.
std::string_view nearest_effort(const ModelSpec& spec, const Adjustments& adjustments);

// Adjustments to try, where `message` (in lower case) turns down the effort `sent` and not efforts as such.
std::vector<std::string> other_efforts_after(const ModelSpec& spec, std::string_view sent,
                                             std::string_view message);

}  // namespace demur::models
