#pragma once

#include "run/run.hpp"

namespace demur::run {

// How far a prompt moves the simulated model. Only the built-in ones do.
double caution_of(const Experiment& experiment, std::uint32_t prompt);

// The simulated model's reply to a call. Only it is ever shown the answer: that is its knowledge.
Reply simulate_call(const Run& run, const Call& call);

}  // namespace demur::run
