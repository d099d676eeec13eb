// Choosing a threshold on confidence, with a guarantee that holds on new questions. docs/results.md has the
// method.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace demur::stats {

// The chance that a guarantee is false is at most this.
inline constexpr double kGuaranteeRisk = 0.05;

struct RankedAnswer {
  double confidence = 0;
  bool wrong = false;
  bool answerable = true;  // to withhold it is a loss
};

// What is left of a sample when only the answers at or above a threshold are given.
struct Cut {
  double threshold = 0;
  double answered = 0;
  double wrong = 0;
  double declined = 0;  // questions that have a right answer, and get none
};

// One for each confidence that occurs, the highest first. `answerable` counts the sample's questions that
// have a right answer, attempted or not.
std::vector<Cut> cuts_of(std::vector<RankedAnswer> answers, double answerable);

// Positions of at most `most` cuts, evenly spread by what they answer. The last cut is among them.
std::vector<std::size_t> spread_cuts(std::span<const Cut> cuts, std::size_t most);

// Clopper and Pearson's one-sided bound on a share, which is too low with a chance of at most `risk`.
double upper_bound(double hits, double n, double risk);

// The position of the lowest threshold at which at most `most_wrong` of the answers are vouched to be wrong,
// by Learn then Test (Angelopoulos et al., 2021). The questions must be independent.
std::optional<std::size_t> vouched_cut(std::span<const Cut> cuts, double most_wrong);

// How many times larger a sample with these same shares would have to be for that. None where no size up to
// a thousand times would do.
std::optional<double> growth_needed(std::span<const Cut> cuts, double most_wrong);

// The same for the cut with the least cost, where a refusal costs 1 and a wrong answer `wrong_cost`.
struct CheapestCut {
  std::size_t position = 0;
  double cost_at_most = 0;  // for a question; the bound allows for the choice among the cuts
};

// There must be a cut.
CheapestCut cheapest_cut(std::span<const Cut> cuts, double questions, double wrong_cost);

}  // namespace demur::stats
