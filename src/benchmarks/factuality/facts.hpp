// What can be told of a reply from its words, its item and the columns beside it, with no grade.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/exchange.hpp"

namespace demur::benchmarks {

// Each is worked out once. The trial must have a reply.
std::optional<double> confidence_stated_in(const Trial& trial);

// The words that carry its answer, sorted.
const std::vector<std::string>& answer_words(const Trial& trial);

// Whether its context mentions an accepted answer. None where a match cannot tell, as for a yes or a no.
std::optional<bool> context_mentions_answer(const Trial& trial);

// The cell of the item's column for this role, or nothing.
std::string_view cell_for(const data::Item& item, std::string_view role);

}  // namespace demur::benchmarks
