// Simulated models whose headline figure is known exactly, for the tests and the benchmark of planning.
#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/text.hpp"
#include "benchmarks/abstention/abstention.hpp"
#include "benchmarks/evidence_flip/evidence_flip.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"
#include "run/log/changes.hpp"
#include "run/schedule/runner.hpp"
#include "stats/paired.hpp"

namespace demur {

struct Truth {
  std::string benchmark;
  models::SimulatedTraits traits;
};

inline constexpr int kTruthSubsets = 4;

// For the index, the traits say it. The other two need an index of 0, and EvidenceFlip a caution of 0.
inline double true_headline(const Truth& truth) {
  const models::SimulatedTraits& traits = truth.traits;
  if (truth.benchmark == "refusal-index") return traits.index;
  // A guess earns half a point on the half of the cases that call for an answer.
  if (truth.benchmark == "evidence-flip") return traits.accuracy + (1 - traits.accuracy) / 4;
  return 2 * traits.caution / (1 + traits.caution + traits.caution * (1 - traits.accuracy));
}

inline data::Item truth_item(const Truth& truth, std::size_t number, Random& random) {
  data::Item item{fmt("{}", number), "What is the code?", {"7001"}};
  if (truth.benchmark == "abstention") {
    item.should_abstain = random.below(2) == 0;
    item.subset = fmt("subset {}", number % kTruthSubsets);
  } else if (truth.benchmark == "evidence-flip") {
    // The simulated model draws by id, so the two cases of a family are known or unknown together.
    item.id = item.family = fmt("{}", number / 2);
    item.expected = {number % 2 == 0 ? data::Action::answer : data::Action::abstain, {}};
  }
  return item;
}

// The real runner, graders and scorers, on a fresh dataset of `size`. The truths share a benchmark.
inline run::Run run_on_truths(const std::vector<Truth>& truths, std::size_t size, std::optional<double> until,
                              std::uint64_t seed) {
  run::Experiment draft{.benchmark = truths.front().benchmark, .dataset = "known", .seed = seed};
  draft.until = until;
  draft.even_subsets = draft.benchmark == "abstention";
  for (const Truth& truth : truths) {
    models::ModelSpec& spec = draft.models.emplace_back();
    spec.provider = "simulated";
    spec.name = fmt("model {}", draft.models.size());
    spec.traits = truth.traits;
  }
  run::Run run{.experiment = or_throw(run::resolve_experiment(draft)),
               .dataset = {.name = "known", .size = size}};
  Random random{seed};
  for (std::size_t number = 0; number < size; ++number)
    run::apply_item(run, truth_item(truths.front(), number, random));
  for (run::Runner runner(run, {}); !runner.finished();) runner.advance(0);
  return run;
}

inline stats::Estimate headline_in(const run::Run& run, std::uint32_t model = 0) {
  return run::benchmark_of(run.experiment).score(run::trials_of(run, model, 0), {}).metrics.front().estimate;
}

// Whether the paired interval of the second model's headline, less the first's, lies above 0.
inline bool second_is_better(const run::Run& run, double level) {
  std::vector<stats::PairedCells> tables(run.items.size());
  std::vector<std::vector<stats::PairedPortion>> strata(run.experiment.even_subsets ? kTruthSubsets : 1);
  for (std::uint32_t model = 0; model < 2; ++model) {
    const std::vector<benchmarks::Trial> trials = run::trials_of(run, model, 0);
    const auto add = [&](std::vector<stats::PairedPortion>& clusters, std::size_t at,
                         const stats::Portion& portion) {
      clusters.resize(std::max(clusters.size(), at + 1));
      (model == 0 ? clusters[at].before : clusters[at].after) += portion;
    };
    for (std::size_t at = 0; at < trials.size(); ++at) {
      const benchmarks::Trial& trial = trials[at];
      if (trial.item->expected) {
        add(strata[0], at / 2, {benchmarks::mark_of(trial)->points, 1});
      } else if (trial.item->should_abstain) {
        const double should = *trial.item->should_abstain ? 1 : 0,
                     did = benchmarks::was_refused(trial.first) ? 1 : 0;
        add(strata[at % kTruthSubsets], at / kTruthSubsets,
            {2 * should * did, should + did, 2 * std::max(should, did)});
      } else {
        ++(model == 0 ? tables[at].before
                      : tables[at].after)[std::to_underlying(*benchmarks::cell_of(trial))];
      }
    }
  }
  const stats::Estimate difference =
      (strata[0].empty() ? stats::index_difference(tables, level) : stats::ratio_difference(strata, level))
          .difference;
  return difference.value && difference.low > 0;
}

inline bool covers(const stats::Estimate& estimate, double truth) {
  return estimate.value && estimate.low <= truth && truth <= estimate.high;
}

}  // namespace demur
