// A few of a result's failures, to show what its figures mean.
#pragma once

#include "report/compare/compare.hpp"
#include "report/finding.hpp"

namespace demur::report {

// It has no table where nothing failed.
Finding failures_of(const run::Run& run, const Contender& who);

// The question, with the evidence or the context that the reply was given from.
std::string question_as_asked(const benchmarks::Trial& trial, std::size_t most_bytes);

// The accepted answers, or else what was expected.
std::string expectation_in(const data::Item& item);

}  // namespace demur::report
