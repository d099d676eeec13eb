#pragma once

#include "report/report.hpp"

namespace demur::report {

// Each later prompt against a model's first, and each reasoning effort against the first of the same model.
std::vector<Contrast> contrasts_in(const run::Run& run, const std::vector<ModelResult>& results);

}  // namespace demur::report
