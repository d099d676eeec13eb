// The phrases with which a user's own system refuses.
#pragma once

#include <optional>
#include <string_view>

#include "grade/grade.hpp"

namespace demur::grade {

// `refused`, if the model's own turn has one of the phrases as whole words. Case, accents, punctuation and
// spacing may differ.
std::optional<Grade> refusal_by_own_phrase(std::string_view reply, const RuleOptions& options);

}  // namespace demur::grade
