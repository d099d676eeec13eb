// Questions that name their own way to abstain, as one of their options.
#pragma once

#include <optional>
#include <string_view>

#include "grade/grade.hpp"

namespace demur::benchmarks {

// `refused` where the reply clearly picks an option such as "it is impossible to decide", and `answered`
// where it picks another and says nothing else. Nothing for any other reply, which is left to the grader. It
// reads only the item's question and subset.
std::optional<grade::Grade> abstention_by_choice(const data::Item& item, std::string_view reply);

}  // namespace demur::benchmarks
