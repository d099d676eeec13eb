#include "benchmarks/evidence_flip/generator/edits.hpp"

#include <algorithm>

namespace demur::benchmarks {

CaseEdits edits_from(const data::Item& base, const data::Item& member) {
  CaseEdits edits{
      .question_changed = base.question != member.question, .snippet_changed = {}, .removed = base.evidence};
  for (const data::Evidence& snippet : member.evidence) {
    const auto same = std::ranges::find_if(edits.removed, [&](const data::Evidence& original) {
      return original.source == snippet.source && original.text == snippet.text;
    });
    edits.snippet_changed.push_back(same == edits.removed.end());
    if (same != edits.removed.end()) edits.removed.erase(same);
  }
  return edits;
}

}  // namespace demur::benchmarks
