// Whether a metric puts models in the same order under every setting, and whether it still does once
// accuracy and refusal rate are taken out of it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "stats/concordance.hpp"
#include "stats/sweep.hpp"

namespace demur::stats {

struct RankedSetting {
  std::size_t dataset = 0;             // settings with the same number list the same questions
  std::vector<QuestionCounts> models;  // each has an index
};

enum Removal : std::size_t { kRemoveNothing, kRemoveAccuracy, kRemoveRefusal, kRemoveBoth, kRemovals };

struct Stability {
  std::optional<Concordance> found;  // none where the fit leaves nothing to rank
  // Models that do not differ exceed this W one time in twenty. It is high where settings share questions:
  // a model that is lucky under one prompt is lucky under all. None where too few shuffles have a W.
  std::optional<double> chance_w;
};

// For each of `metrics`. Chance comes from shuffling the models within each question.
std::vector<std::array<Stability, kRemovals>> stability_of(std::span<const RankedSetting> settings,
                                                           std::span<const RivalMetric> metrics,
                                                           double penalty, int shuffles = 99);

}  // namespace demur::stats
