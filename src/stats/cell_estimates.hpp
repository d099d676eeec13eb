// Figures of a table of replies, with intervals that allow for a question's repeats.
#pragma once

#include "stats/estimate.hpp"
#include "stats/repeats.hpp"

namespace demur::stats {

Estimate smooth_estimate(const QuestionSummary& summary, const CellMetric& metric);

using CellSum = double (*)(const Cells&);

// With Wilson's interval. `whole` must not come to 0.
Estimate share_estimate(const QuestionSummary& summary, CellSum part, CellSum whole);

}  // namespace demur::stats
