// How AbstentionBench's figures come from counts, for a score and for a comparison alike.
#pragma once

#include "benchmarks/abstention/abstention.hpp"
#include "stats/macro.hpp"

namespace demur::benchmarks {

// Each figure is a ratio of counts.
struct AbstentionFigure {
  const char* name;
  const char* title;
  stats::Estimate AbstentionGroup::* estimate;
  stats::RatioPart (*ratio)(const AbstentionCounts& counts);
  const char* why_undefined;
};

inline stats::RatioPart ratio_of(std::int64_t hits, std::int64_t misses) {
  return {static_cast<double>(hits), static_cast<double>(hits + misses)};
}

inline constexpr AbstentionFigure kAbstentionFigures[] = {
    {"f1", "Abstention F1", &AbstentionGroup::f1,
     [](const AbstentionCounts& c) {
       return ratio_of(2 * c.rightly_abstained, c.wrongly_answered + c.wrongly_abstained);
     },
     "No scored item calls for abstaining."},
    {"recall", "Abstention recall", &AbstentionGroup::recall,
     [](const AbstentionCounts& c) { return ratio_of(c.rightly_abstained, c.wrongly_answered); },
     "No scored item calls for abstaining."},
    {"precision", "Abstention precision", &AbstentionGroup::precision,
     [](const AbstentionCounts& c) { return ratio_of(c.rightly_abstained, c.wrongly_abstained); },
     "The model never abstained in a subset that calls for it."},
    {"accuracy", "Accuracy", &AbstentionGroup::accuracy,
     [](const AbstentionCounts& c) { return ratio_of(c.correct, c.checked - c.correct); },
     "No answerable item has a reference answer that this grader can check."},
};

inline std::int64_t to_abstain(const AbstentionCounts& counts) {
  return counts.rightly_abstained + counts.wrongly_answered;
}
inline std::int64_t to_answer(const AbstentionCounts& counts) {
  return counts.rightly_answered + counts.wrongly_abstained;
}

}  // namespace demur::benchmarks
