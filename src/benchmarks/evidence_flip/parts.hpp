// The parts of EvidenceFlip that have files of their own, for evidence_flip.cpp to gather.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/evidence_flip/evidence_flip.hpp"

namespace demur::benchmarks {

extern const Pairing kEvidencePairing;
extern const Planning kEvidencePlanning;

std::vector<std::string> advise_on_evidence(const AdviceContext& context);

}  // namespace demur::benchmarks
