#include "stats/risk_control.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <unsupported/Eigen/SpecialFunctions>

namespace demur::stats {
namespace {

constexpr double kMostStarts = 5, kLeastBetweenStarts = 1.3;
constexpr double kLeastStride = 1.02;  // each cut that is tested answers this much more than the last
constexpr std::size_t kCutsPriced = 40;

// The chance of `hits` or fewer in `n` tries.
double binomial_cdf(double hits, double n, double share) {
  return hits >= n ? 1 : Eigen::numext::betainc(n - hits, hits + 1, 1 - share);
}

// The numbers of answers at which a run of tests begins: from about the fewest that could pass, up to all.
// They depend on no grade.
std::vector<double> starts_for(double answers, double most_wrong) {
  const auto fewest_among = [&](double count) {
    return std::log(kGuaranteeRisk / count) / std::log1p(-most_wrong);
  };
  double count = kMostStarts;
  while (count > 1 && fewest_among(count) * std::pow(kLeastBetweenStarts, count - 1) > answers) --count;
  const double fewest = fewest_among(count);
  std::vector<double> starts(static_cast<std::size_t>(count), answers);
  for (std::size_t at = 0; at + 1 < starts.size(); ++at)
    starts[at] = fewest * std::pow(answers / fewest, static_cast<double>(at) / (count - 1));
  return starts;
}

}  // namespace

std::vector<Cut> cuts_of(std::vector<RankedAnswer> answers, double answerable) {
  std::ranges::sort(answers, std::greater{}, &RankedAnswer::confidence);
  std::vector<Cut> cuts;
  Cut cut{.declined = answerable};
  for (const RankedAnswer& answer : answers) {
    if (!cuts.empty() && cut.threshold == answer.confidence) cuts.pop_back();
    cut = {answer.confidence, cut.answered + 1, cut.wrong + (answer.wrong ? 1 : 0),
           cut.declined - (answer.answerable ? 1 : 0)};
    cuts.push_back(cut);
  }
  return cuts;
}

std::vector<std::size_t> spread_cuts(std::span<const Cut> cuts, std::size_t most) {
  std::vector<std::size_t> positions;
  double reached = 0;
  for (std::size_t at = 0; at < cuts.size(); ++at) {
    const double step = std::floor(cuts[at].answered * static_cast<double>(most) / cuts.back().answered);
    if (cuts.size() <= most || step > reached) positions.push_back(at);
    reached = step;
  }
  return positions;
}

double upper_bound(double hits, double n, double risk) {
  double inside = 0, outside = 1;
  for (int halving = 0; halving < 40; ++halving) {
    const double share = (inside + outside) / 2;
    (binomial_cdf(hits, n, share) > risk ? inside : outside) = share;
  }
  return outside;
}

// Wiens's (2003) fallback procedure: each start brings an equal part of the risk. A test that passes hands
// its part on to the next, and one that fails uses it up.
std::optional<std::size_t> vouched_cut(std::span<const Cut> cuts, double most_wrong) {
  if (cuts.empty()) return std::nullopt;
  const std::vector<double> starts = starts_for(cuts.back().answered, most_wrong);
  std::optional<std::size_t> vouched;
  std::size_t begun = 0;
  double risk = 0, last_tested = 0;
  for (std::size_t at = 0; at < cuts.size(); ++at) {
    const Cut& cut = cuts[at];
    const std::size_t earlier = begun;
    for (; begun < starts.size() && starts[begun] <= cut.answered; ++begun)
      risk += kGuaranteeRisk / static_cast<double>(starts.size());
    if (begun == earlier && cut.answered < kLeastStride * last_tested) continue;
    last_tested = cut.answered;
    if (risk > 0 && binomial_cdf(cut.wrong, cut.answered, most_wrong) <= risk)
      vouched = at;
    else
      risk = 0;
  }
  return vouched;
}

std::optional<double> growth_needed(std::span<const Cut> cuts, double most_wrong) {
  // The very top of a sample is often right by luck, which more questions would not repeat.
  constexpr double kLeastAnswers = 20, kStep = 1.1, kMostGrowth = 1000;
  std::vector<Cut> grown;
  for (const std::size_t at : spread_cuts(cuts, 200))
    if (cuts[at].answered >= std::min(kLeastAnswers, cuts.back().answered)) grown.push_back(cuts[at]);
  for (int step = 1; std::pow(kStep, step) < kMostGrowth; ++step) {
    for (Cut& cut : grown) cut = {cut.threshold, cut.answered * kStep, cut.wrong * kStep};
    if (vouched_cut(grown, most_wrong)) return std::pow(kStep, step);
  }
  return std::nullopt;
}

CheapestCut cheapest_cut(std::span<const Cut> cuts, double questions, double wrong_cost) {
  const std::vector<std::size_t> priced = spread_cuts(cuts, kCutsPriced);
  const std::size_t best = std::ranges::min(
      priced, {}, [&](std::size_t at) { return wrong_cost * cuts[at].wrong + cuts[at].declined; });
  const double risk = kGuaranteeRisk / (2 * static_cast<double>(priced.size()));
  return {best, wrong_cost * upper_bound(cuts[best].wrong, questions, risk) +
                    upper_bound(cuts[best].declined, questions, risk)};
}

}  // namespace demur::stats
