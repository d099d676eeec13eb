// An experiment's fields about its file: `columns`, `sheet` and `skip_unusable_rows`.
#pragma once

#include "data/items/mapping.hpp"
#include "run/experiment/fields.hpp"

namespace demur::run {

// Throws Error.
data::Mapping read_mapping(const Fields& experiment, const std::string& file);

void add_mapping(Json& experiment, const data::Mapping& mapping);

}  // namespace demur::run
