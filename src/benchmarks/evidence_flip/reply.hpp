// Finds EvidenceFlip's JSON object in a reply.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/items/item.hpp"

namespace demur::benchmarks {

struct EvidenceReply {
  data::Action action = data::Action::answer;
  std::string answer;
  std::vector<std::string> evidence_ids;  // as written
  bool strict = false;                    // the reply is this object alone, with the action spelled as asked
  bool superseded = false;                // the reply ends inside a later object
};

// The last JSON object that names one of the three actions, be it in a code fence, in prose or after
// reasoning. Broken JSON is not mended. Takes time linear in the length of the reply.
std::optional<EvidenceReply> read_evidence_reply(std::string_view reply);

}  // namespace demur::benchmarks
