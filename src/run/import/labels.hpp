// Verdicts as other people's files spell them.
#pragma once

#include <optional>
#include <string_view>

#include "data/items/mapping.hpp"
#include "grade/grade.hpp"

namespace demur::run {

// None for a word that names no verdict. "true" and "1" name none: they do not say what is true.
std::optional<grade::Verdict> label_named(std::string_view word);

// Whether the user has named a column of labels. One is never guessed.
bool names_labels(const data::Mapping& mapping);

}  // namespace demur::run
