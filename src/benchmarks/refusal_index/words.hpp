// The caveats that go with a Refusal Index.
#pragma once

#include "benchmarks/refusal_index/refusal_index.hpp"

namespace demur::benchmarks {

// Trials that were asked but are not in the table.
struct MissingTrials {
  std::int64_t first_pass = 0;      // excluded: could belong in any cell
  std::int64_t second_pass = 0;     // excluded, but known to be refusals
  std::int64_t awaiting_guess = 0;  // refusals whose second pass is still to come
};

std::vector<std::string> refusal_warnings(const RefusalDetails& details, const Excluded& excluded,
                                          const MissingTrials& missing, bool is_range);

// What an index that has a value means, in one sentence or two.
std::string finding_on(const stats::Estimate& index);

}  // namespace demur::benchmarks
