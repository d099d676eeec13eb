// A run as it would have gone with a threshold on confidence.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/named_run.hpp"

namespace demur::report {

// Each answer under the threshold, or without a confidence, is graded as a refusal. A result that has no
// confidences stays as it is, with a warning. None where that is so for them all.
std::optional<run::Run> withholding_under(double threshold, const NamedRun& named,
                                          std::vector<std::string>& warnings);

}  // namespace demur::report
