#pragma once

#include "stats/estimate.hpp"

namespace demur::stats {

// successes / n with Wilson's interval; undefined where n is 0. Effective counts need not be whole.
Estimate proportion(double successes, double n);

}  // namespace demur::stats
