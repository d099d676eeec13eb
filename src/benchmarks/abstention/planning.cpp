// The interval that a number of questions would give the mean F1.
#include <algorithm>
#include <cmath>

#include "benchmarks/abstention/parts.hpp"
#include "benchmarks/planning.hpp"
#include "stats/macro.hpp"

namespace demur::benchmarks {
namespace {

constexpr Assumption kRecall = {"recall", "Recall", "the recall of abstention", 0.6};
constexpr Assumption kNeedless = {"needless", "Needless abstention",
                                  "the share of answerable items abstained on", 0.1};
constexpr Assumption kAssumptions[] = {kRecall, kNeedless};

struct ExpectedSubset {
  double size = 0;
  double f1 = 0;
  double involved = 0;  // the share of items that F1 counts: all but the rightly answered
};

struct ExpectedSubsets {
  std::vector<ExpectedSubset> subsets;
  bool even = false;  // the sample takes as many from each
};

// Of a binomial count N: the chance that it is not 0, and the mean of 1 / N with 0 for N = 0.
struct Reciprocal {
  double present = 1;
  double mean = 0;
};

Reciprocal reciprocal_of(double trials, double chance) {
  const double mean = trials * chance;
  if (mean > 30 || (chance > 0.999 && trials >= 1)) return {1, (1 + (1 - chance) / mean) / mean};
  if (trials < 1) return {mean, mean};
  double mass = std::pow(1 - chance, trials);
  Reciprocal reciprocal{1 - mass};
  for (int count = 1; count < std::min(trials + 1, 100.0); ++count) {
    mass *= (trials - count + 1) / count * chance / (1 - chance);
    reciprocal.mean += mass / count;
  }
  return reciprocal;
}

// How many an even sample takes from each subset that does not run out first.
double even_share(std::vector<double> sizes, double questions) {
  std::ranges::sort(sizes);
  auto left = static_cast<double>(sizes.size());
  for (const double size : sizes) {
    if (size * left >= questions) return questions / left;
    questions -= size;
    --left;
  }
  return sizes.back();
}

stats::Estimate expect(const ExpectedSubsets& expected, double questions) {
  double total = 0;
  for (const ExpectedSubset& subset : expected.subsets) total += subset.size;
  std::vector<double> sizes;
  sizes.reserve(expected.subsets.size());
  for (const ExpectedSubset& subset : expected.subsets)
    sizes.push_back(subset.size * std::max(1.0, questions / total));
  const double each = even_share(sizes, questions);

  std::vector<Reciprocal> counts;
  counts.reserve(sizes.size());
  double present = 0;
  for (std::size_t at = 0; at < sizes.size(); ++at) {
    const ExpectedSubset& subset = expected.subsets[at];
    counts.push_back(expected.even ? reciprocal_of(std::min(each, sizes[at]), subset.involved)
                                   : reciprocal_of(questions, subset.involved * subset.size / total));
    present += counts.back().present;
  }
  // A sample may miss a small subset. The mean is then over fewer, and each of those weighs more.
  const double weight = static_cast<double>(sizes.size()) / present;
  std::vector<stats::Share> shares;
  shares.reserve(sizes.size());
  for (std::size_t at = 0; at < sizes.size(); ++at) {
    shares.push_back(stats::f1_share(expected.subsets[at].f1, 1 / (counts[at].mean * weight)));
    shares.back().n /= weight;
  }
  return stats::macro_mean(shares);
}

ExpectedSubset expected_subset(double size, double abstain_share, double recall, double needless) {
  const double hits = abstain_share * recall;
  const double involved = abstain_share + (1 - abstain_share) * needless;
  return {size, 2 * hits / (involved + hits), involved};
}

Result<ExpectedResult> assume(const DataShape& data, bool even_subsets, const Assumptions& assumed) {
  ExpectedSubsets expected{.even = even_subsets};
  for (const SubsetShape& subset : data.subsets) {
    if (const double share = subset.abstain_share.value_or(0.5); share > 0)
      expected.subsets.push_back(
          expected_subset(subset.size, share, value_of(kRecall, assumed), value_of(kNeedless, assumed)));
  }
  if (expected.subsets.empty())
    return fail(data.name, "no item calls for abstaining, so there is no F1", "Choose other questions.");
  return ExpectedResult{
      std::bind_front(expect, std::move(expected)),
      data.subsets.front().abstain_share ? "" : "with half the items calling for abstention"};
}

// Each subset is drawn towards the whole by one item, which also stands in for those that the pilot missed.
ExpectedResult measure(const DataShape& data, bool even_subsets, const PilotResult& pilot) {
  const Score& score = pilot.score;
  const auto& details = abstention_details(score);
  const auto share = [&](std::int64_t yes, std::int64_t no, double prior) {
    const double repeats = pilot.repeats;
    return (static_cast<double>(yes) + prior * repeats) / (static_cast<double>(yes + no) + repeats);
  };
  struct Rates {
    double abstain = 0.5, recall = 0.5, needless = 0.5;
  };
  const auto rates_of = [&](const AbstentionCounts& c, const Rates& prior) {
    return Rates{share(c.rightly_abstained + c.wrongly_answered, c.wrongly_abstained + c.rightly_answered,
                       prior.abstain),
                 share(c.rightly_abstained, c.wrongly_answered, prior.recall),
                 share(c.wrongly_abstained, c.rightly_answered, prior.needless)};
  };
  const Rates overall = rates_of(details.overall.counts, {});
  const double scored = static_cast<double>(score.n) / static_cast<double>(score.n + score.excluded.total());
  ExpectedSubsets expected{.even = even_subsets};
  for (const SubsetShape& subset : data.subsets) {
    if (subset.abstain_share == 0.0) continue;
    const auto seen = std::ranges::find(details.subsets, subset.name, &AbstentionGroup::name);
    const Rates rates = seen == details.subsets.end() ? overall : rates_of(seen->counts, overall);
    expected.subsets.push_back(expected_subset(subset.size, rates.abstain, rates.recall, rates.needless));
    expected.subsets.back().involved *= scored;
  }
  return {std::bind_front(expect, std::move(expected))};
}

}  // namespace

constinit const Planning kAbstentionPlanning = {kAssumptions, assume, measure};

}  // namespace demur::benchmarks
