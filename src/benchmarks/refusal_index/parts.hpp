// The parts of the Refusal Index that have files of their own, for refusal_index.cpp to gather.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/refusal_index/refusal_index.hpp"

namespace demur::benchmarks {

extern const Correction kIndexCorrection;
extern const Pairing kRefusalPairing;
extern const Planning kIndexPlanning;

// The studies of the paper, each a file in studies/.
extern const report::Study kPromptStudy, kSamplingStudy, kRankingStudy, kFamilyStudy, kContextStudy;

std::vector<std::string> advise_on_index(const AdviceContext& context);

}  // namespace demur::benchmarks
