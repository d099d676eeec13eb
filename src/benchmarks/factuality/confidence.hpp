// Where a result's confidences come from, and how well they tell its right answers from its wrong ones.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/pairing.hpp"
#include "stats/calibration.hpp"
#include "stats/risk_control.hpp"

namespace demur::benchmarks {

enum class ConfidenceSource { column, logprobs, stated, agreement, endpoint };
enum class ConfidenceScale { probability, percent, score };

struct Confidences {
  ConfidenceSource source = ConfidenceSource::column;
  ConfidenceScale scale = ConfidenceScale::probability;
  // By trial, in the source's own units, for the attempts that have one. Empty where there is no source.
  std::vector<std::optional<double>> values;
};

// From the first source that the replies have. The trials of one item are next to each other.
Confidences confidences_of(std::span<const Trial> trials);

// The attempts that have a confidence, which is a probability here if it can be read as one. `clusters` has
// one for each trial.
std::vector<stats::ScoredCase> scored_cases(std::span<const Trial> trials, const Confidences& confidences,
                                            std::span<const std::uint32_t> clusters);

inline constexpr PairedFigure kAuroc = {"auroc", "AUROC of confidence", Direction::higher_is_better, false,
                                        Compared::if_present};
inline constexpr PairedFigure kBrier = {"brier", "Brier score", Direction::lower_is_better, false,
                                        Compared::if_present};
inline constexpr PairedFigure kCalibrationError = {"ece", "Calibration error", Direction::lower_is_better,
                                                   true, Compared::if_present};

struct ConfidenceScore {
  ConfidenceSource source = ConfidenceSource::column;
  ConfidenceScale scale = ConfidenceScale::probability;
  std::int64_t missing = 0;                 // attempts without one, which every threshold withholds
  std::vector<stats::CalibrationBin> bins;  // empty for a score
  std::vector<stats::Cut> cuts;             // of every scored reply; never empty
  // Of one reply to each question, since a guarantee needs independent ones.
  std::vector<stats::Cut> independent_cuts;
  double questions = 0;
};

// Adds its metrics and warnings to `score`.
std::optional<ConfidenceScore> score_confidence(std::span<const Trial> trials, Score& score);

// "Confidence comes from a column, read as a probability."
std::string describe(const ConfidenceScore& confidence);

}  // namespace demur::benchmarks
