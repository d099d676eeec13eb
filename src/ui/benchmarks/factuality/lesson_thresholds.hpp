// Lesson 6: one real model's confidences, under the code that `demur threshold` runs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "report/charts/chart.hpp"
#include "stats/risk_control.hpp"

namespace demur::ui {

struct ConfidenceRow {
  double confidence = 0;
  int correct = 0, wrong = 0, refused = 0;
};

// GPT-5-mini on all of SimpleQA, from the highest confidence down.
std::span<const ConfidenceRow> lesson_confidences();
std::string confidences_credit();

// What a threshold does to all those questions.
struct Trade {
  double right = 0, wrong = 0, declined = 0;
  stats::Estimate answered;     // of the questions
  stats::Estimate wrong_share;  // of the answers
};

Trade trade_at(double threshold);

// The share wrong against the share answered, with `threshold` marked.
report::Chart trade_chart(double threshold);

inline constexpr int kTeams = 100;

// A threshold that one team chose.
struct TeamPick {
  stats::Cut on_sample, on_all;
};

// Each team draws its own sample, with replacement, so the whole set is the exact truth about its pick.
// A team that finds no threshold has no pick.
struct TeamPicks {
  double most_wrong = 0;
  std::vector<TeamPick> by_eye;  // the lowest threshold that meets the aim on the sample
  std::vector<TeamPick> guaranteed;
};

TeamPicks picks_of_teams(double most_wrong, int questions, std::uint64_t seed);

// How many of them are over the aim on all the questions.
int broken_among(std::span<const TeamPick> picks, double most_wrong);

// Each method's picks, from the least often wrong to the most.
report::Chart picks_chart(const TeamPicks& picks);

// What the picks of one method seemed to do, and what they did.
std::string read_picks(std::span<const TeamPick> picks, double most_wrong);

}  // namespace demur::ui
