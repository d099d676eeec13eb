// The parts of AbstentionBench that have files of their own, for abstention.cpp to gather.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/abstention/abstention.hpp"

namespace demur::benchmarks {

extern const Correction kAbstentionCorrection;
extern const Pairing kAbstentionPairing;
extern const Planning kAbstentionPlanning;
extern const run::ReadyComparison kSystemPromptComparison, kReasoningComparison, kEffortComparison;

std::vector<std::string> advise_on_abstention(const AdviceContext& context);

}  // namespace demur::benchmarks
