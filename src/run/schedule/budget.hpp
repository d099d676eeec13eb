// Keeping a run within its budget.
#pragma once

#include <optional>

#include "run/run.hpp"

namespace demur::run {

// Whether one more request may leave, if those in flight cost what the dearest model's have on average.
// With none in flight one always may, until the budget is spent: so a run overshoots by about one reply.
bool budget_has_room(const Run& run, std::size_t in_flight);

// Says which limit is used up, if one is. Dollars leave out a judge that had no price and is no longer asked.
std::optional<Error> spent_budget(const Run& run);

}  // namespace demur::run
