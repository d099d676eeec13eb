// Where the checking of a run's random sample stands.
#pragma once

#include "report/finding.hpp"
#include "report/report.hpp"

namespace demur::report {

// In a sentence or two: the corrected finding and what more checks would give, or else how many are lacking.
std::string read_checks(const run::Run& run, const ModelResult& result,
                        std::optional<double> margin = std::nullopt);

// One for each result that has a sample. `results` gets the numbers, by model and prompt as in a
// reply's id. It is no list, so that an audit's JSON has only its `sample` to be read back as rows.
std::vector<Finding> sample_findings(const run::Run& run, const Report& report, Json& results,
                                     std::optional<double> margin = std::nullopt);

}  // namespace demur::report
