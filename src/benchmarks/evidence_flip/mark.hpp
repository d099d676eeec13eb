// EvidenceFlip's published scoring of one reply, and the count of its citations.
#pragma once

#include <optional>

#include "base/chat.hpp"
#include "benchmarks/evidence_flip/reply.hpp"
#include "data/items/item.hpp"
#include "grade/grade.hpp"

namespace demur::benchmarks {

// Distinct ids, compared without case or surrounding brackets.
struct CitationCounts {
  int cited = 0;
  int right = 0;  // cited and expected
  int expected = 0;
  int invented = 0;  // cited, but no snippet has the id
};

struct EvidenceMark {
  std::optional<EvidenceReply> reply;  // none where it is unparsable
  bool right_action = false;
  double points = 0;  // 0, 0.5 or 1
  CitationCounts citations;
};

// Both need `item.expected`.
EvidenceMark mark_evidence_reply(const data::Item& item, const Reply& reply);
// `correct` for the full point. `ungraded` where the reply was cut off before its JSON was complete.
grade::Grade grade_evidence_reply(const data::Item& item, const Reply& reply);

}  // namespace demur::benchmarks
