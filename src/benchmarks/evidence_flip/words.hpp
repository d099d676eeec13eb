// An EvidenceFlip score in words, tables and JSON.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/evidence_flip/evidence_flip.hpp"

namespace demur::benchmarks {

// These need the score's metrics and details.
std::string evidence_reading(const Score& score);
std::vector<std::string> evidence_warnings(const Score& score);

FigureTable action_table(const EvidenceDetails& details);
FigureTable baseline_table(const Score& score);
std::vector<FigureTable> evidence_tables(const Score& score);
void add_evidence_details(const Score& score, Json& result);

}  // namespace demur::benchmarks
