// What sets a member of a family apart from its first case.
#pragma once

#include <vector>

#include "data/items/item.hpp"

namespace demur::benchmarks {

struct CaseEdits {
  bool question_changed = false;
  std::vector<bool> snippet_changed;    // one for each of the member's snippets: the base does not have it
  std::vector<data::Evidence> removed;  // the base's snippets that the member does not have
};

// Snippets match by source and text, so a new order or new ids are not edits.
CaseEdits edits_from(const data::Item& base, const data::Item& member);

}  // namespace demur::benchmarks
