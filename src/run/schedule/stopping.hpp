// The rule behind `until`. docs/running.md has the method.
#pragma once

#include <string>

#include "run/run.hpp"

namespace demur::run {

// How far the interval reaches from the value on its longer side. The estimate must have a value.
double margin_of(const stats::Estimate& estimate);

// What an interim analysis makes of one model under one prompt.
enum class Precision {
  reached,
  too_wide,
  at_edge,    // the interval is narrow enough, but only for lack of some kind of reply
  undefined,  // there is still no figure after so many questions that more are not worth paying for
};

// These two need `run.experiment.until`.
Precision precision_of(const Run& run, const benchmarks::Score& score);
// A subset that has hardly been asked, where the headline is a mean over subsets. Else empty.
std::string thin_subset(const Run& run);

// Call it once every trial of the stage has its reply, so that the order of arrival plays no part. It records
// a stop or, if `may_go_on`, the next stage. A stop waits for failed requests to be asked again.
void run_interim_analysis(Run& run, std::string& log, bool may_go_on);

}  // namespace demur::run
