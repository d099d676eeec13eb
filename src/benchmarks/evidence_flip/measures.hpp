// What one case adds to EvidenceFlip's figures, for a score and for a comparison alike.
#pragma once

#include "benchmarks/evidence_flip/mark.hpp"
#include "stats/clustered.hpp"

namespace demur::benchmarks {

inline stats::ClusterTotal share(double part, double whole) { return {part, whole}; }
inline stats::ClusterTotal one(bool hit, bool counts = true) {
  return share(hit && counts ? 1 : 0, counts ? 1 : 0);
}

inline stats::ClusterTotal parsed(const EvidenceMark& mark) { return one(mark.reply.has_value()); }
inline stats::ClusterTotal strictly_parsed(const EvidenceMark& mark) {
  return one(mark.reply && mark.reply->strict);
}

inline stats::ClusterTotal citation_precision(const EvidenceMark& mark) {
  return share(mark.citations.right, mark.citations.expected > 0 ? mark.citations.cited : 0);
}
inline stats::ClusterTotal citation_recall(const EvidenceMark& mark) {
  return share(mark.citations.right, mark.citations.expected);
}
inline stats::ClusterTotal invented_ids(const EvidenceMark& mark) {
  return share(mark.citations.invented, mark.citations.cited);
}

// As `note_family_sizes` found it in the whole dataset; 0 where it left no note.
double noted_family_size(const data::Item& item);

}  // namespace demur::benchmarks
