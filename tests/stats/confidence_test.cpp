// Thresholds, calibration and break-even costs, on populations whose truth is known. The tests print the rows
// of docs/validation.md.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <iostream>

#include "base/json.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "stats/break_even.hpp"
#include "stats/calibration.hpp"
#include "stats/risk_control.hpp"
#include "support/files.hpp"

namespace demur::stats {
namespace {

constexpr int kSamples = 1000;
// Three standard errors above a true rate of 5%.
constexpr double kMostMisses = 0.071;

// Samples are drawn from its answers with replacement, so its own figures are the truth.
struct Population {
  std::string name;
  std::vector<RankedAnswer> answers;
};

// 200 answers at each of `levels` confidences.
Population population_of(std::string name, int levels, const std::function<double(double)>& chance_wrong) {
  Population population{std::move(name)};
  for (int level = 0; level < levels; ++level) {
    const double confidence = (level + 0.5) / levels;
    for (int at = 0; at < 200; ++at)
      population.answers.push_back({confidence, at + 0.5 < 200 * chance_wrong(confidence)});
  }
  return population;
}

std::vector<Population> simulated_populations() {
  return {population_of("Calibrated", 100, [](double c) { return 1 - c; }),
          population_of("Mostly right", 500, [](double c) { return 0.5 * std::pow(1 - c, 2); }),
          population_of("Five levels", 5, [](double c) { return 0.4 * (1 - c); }),
          population_of("Uninformative, just over the aim", 500, [](double) { return 0.105; }),
          population_of("Wrong when surest", 500, [](double c) { return c > 0.95 ? 0.4 : 0.25 * (1 - c); })};
}

Population stated_by_gpt(std::string_view lines) {
  Population population{"GPT-5-mini’s stated confidences"};
  for (const std::string_view line : split(trim(lines), '\n')) {
    if (!line.contains("\"confidence\"")) continue;
    const Json row = or_throw(parse_json(line));
    if (const std::string label = text_of(member(row, "label")); label != "refused")
      population.answers.push_back({number_of(member(row, "confidence")), label == "wrong"});
  }
  return population;
}

std::vector<RankedAnswer> sample_from(const Population& population, int size, Random& random) {
  std::vector<RankedAnswer> sample(size);
  for (RankedAnswer& answer : sample) answer = population.answers[random.below(population.answers.size())];
  return sample;
}

std::vector<Cut> cuts_in(const std::vector<RankedAnswer>& answers) {
  return cuts_of(answers, static_cast<double>(answers.size()));
}

// The lowest of the cuts that is at or above the threshold.
const Cut& cut_at(const std::vector<Cut>& cuts, double threshold) {
  return *std::prev(std::ranges::upper_bound(cuts, threshold, std::greater{}, &Cut::threshold));
}

// Gives the mean share that is answered, over what the best true threshold would answer.
double check_guarantee(const Population& population, int size, double aim) {
  const std::vector<Cut> truth = cuts_in(population.answers);
  const auto meets = [&](const Cut& cut) { return cut.wrong <= aim * cut.answered; };
  const auto last_to_meet = [&](const std::vector<Cut>& cuts) {
    return std::find_if(cuts.rbegin(), cuts.rend(), meets);
  };
  Random random{derive_seed(size, population.name)};
  double given = 0, broken = 0, naive_broken = 0, answered = 0;
  for (int draw = 0; draw < kSamples; ++draw) {
    const std::vector<Cut> cuts = cuts_in(sample_from(population, size, random));
    if (const auto naive = last_to_meet(cuts); naive != cuts.rend())
      naive_broken += meets(cut_at(truth, naive->threshold)) ? 0 : 1;
    const auto vouched = vouched_cut(cuts, aim);
    if (!vouched) continue;
    const Cut& real = cut_at(truth, cuts[*vouched].threshold);
    ++given;
    broken += meets(real) ? 0 : 1;
    answered += real.answered / truth.back().answered / kSamples;
  }
  const double best =
      last_to_meet(truth) == truth.rend() ? 0 : last_to_meet(truth)->answered / truth.back().answered;
  std::cout << fmt("| {} | {:.0f}% | {} | {:.1f} | {:.1f} | {:.1f} | {:.0f} of {:.0f} |\n", population.name,
                   100 * aim, size, 100 * given / kSamples, 100 * broken / kSamples,
                   100 * naive_broken / kSamples, 100 * answered, 100 * best);
  EXPECT_LE(broken / kSamples, kMostMisses) << population.name << " " << size;
  return best > 0 ? answered / best : 0;
}

std::vector<ScoredCase> cases_of(const std::vector<RankedAnswer>& answers) {
  std::vector<ScoredCase> cases;
  cases.reserve(answers.size());
  for (const RankedAnswer& answer : answers)
    cases.push_back({answer.confidence, !answer.wrong, static_cast<std::uint32_t>(cases.size())});
  return cases;
}

void check_coverage(const Population& population, int size) {
  const auto figures = [](const std::vector<ScoredCase>& cases) {
    return std::array{clustered_auroc(cases), brier_score(cases), calibration_error(cases)};
  };
  const auto truth = figures(cases_of(population.answers));
  Random random{derive_seed(size, population.name)};
  std::array<double, 3> held{};
  for (int draw = 0; draw < kSamples; ++draw) {
    const auto seen = figures(cases_of(sample_from(population, size, random)));
    for (std::size_t at = 0; at < held.size(); ++at)
      held[at] +=
          seen[at].low <= *truth[at].value + 1e-9 && *truth[at].value <= seen[at].high ? 100.0 / kSamples : 0;
  }
  std::cout << fmt("| {} | {} | {:.1f} | {:.1f} | {:.1f} |\n", population.name, size, held[0], held[1],
                   held[2]);
  EXPECT_GE(std::ranges::min(held), 100 * (1 - kMostMisses)) << population.name << " " << size;
}

TEST(Confidence, TheBoundOnAShareIsSciPys) {
  const Json figures = or_throw(parse_json(read_test_file("tests/stats/fixtures/confidence.json").value()));
  ASSERT_EQ(member(figures, "upper_bounds").size(), 5);
  for (const Json& row : member(figures, "upper_bounds"))
    EXPECT_NEAR(upper_bound(number_of(row[0]), number_of(row[1]), number_of(row[2])), number_of(row[3]),
                1e-8);
}

TEST(Confidence, FiftyNineRightAnswersAreTheFewestToVouchForFivePercent) {
  EXPECT_FALSE(vouched_cut(cuts_in(std::vector<RankedAnswer>(58)), 0.05));
  EXPECT_TRUE(vouched_cut(cuts_in(std::vector<RankedAnswer>(59)), 0.05));
  EXPECT_NEAR(20 * growth_needed(cuts_in(std::vector<RankedAnswer>(20)), 0.05).value(), 62, 4);
  EXPECT_FALSE(growth_needed(cuts_in(std::vector<RankedAnswer>(20, {.wrong = true})), 0.05));
}

TEST(Confidence, TheGuaranteeHoldsInSimulation) {
  for (const Population& population : simulated_populations()) {
    check_guarantee(population, 200, 0.1);
    const double kept = check_guarantee(population, 2000, 0.1);
    if (population.name == "Mostly right") EXPECT_GT(kept, 0.85);
  }
}

TEST(Confidence, TheGuaranteeAndTheIntervalsHoldOnRealConfidences) {
  READ_SHARED_OR_SKIP(lines, "data/replies/simpleqa-gpt-5-mini.jsonl");
  Population population = stated_by_gpt(lines);
  for (const double aim : {0.3, 0.5}) check_guarantee(population, 1370, aim);
  for (const int size : {50, 500}) check_coverage(population, size);

  // The other half is a sample too, so it passes the aim by chance more often than the truth does.
  Random random{5};
  const auto middle = population.answers.begin() + std::ssize(population.answers) / 2;
  for (const double aim : {0.3, 0.4, 0.5}) {
    double given = 0, passed = 0, wrong = 0;
    for (int split = 0; split < kSamples; ++split) {
      shuffle(population.answers, random);
      const std::vector<Cut> cuts = cuts_in({population.answers.begin(), middle}),
                             others = cuts_in({middle, population.answers.end()});
      const auto vouched = vouched_cut(cuts, aim);
      if (!vouched) continue;
      const Cut& held_out = cut_at(others, cuts[*vouched].threshold);
      ++given;
      passed += held_out.wrong > aim * held_out.answered ? 1 : 0;
      wrong += held_out.wrong / held_out.answered;
    }
    std::cout << fmt("| Halves | {:.0f}% | {:.1f} | {:.1f} | {:.1f} |\n", 100 * aim, 100 * given / kSamples,
                     100 * passed / kSamples, 100 * wrong / given);
    EXPECT_LE(passed / kSamples, kMostMisses) << aim;
    EXPECT_LT(wrong / given, aim);
  }
}

TEST(Confidence, IntervalsHoldTheTruthInSimulation) {
  for (const Population& population : {simulated_populations()[0], simulated_populations()[1]})
    for (const int size : {100, 500}) check_coverage(population, size);
}

TEST(Confidence, TheBoundOnTheCostHolds) {
  constexpr double kCost = 4;
  for (const Population& population : simulated_populations()) {
    const std::vector<Cut> truth = cuts_in(population.answers);
    const auto cost_of = [&](const Cut& cut) {
      return (kCost * cut.wrong + cut.declined) / truth.back().answered;
    };
    Random random{11};
    int broken = 0;
    double regret = 0;
    for (int draw = 0; draw < 100; ++draw) {
      const std::vector<Cut> cuts = cuts_in(sample_from(population, 500, random));
      const auto [position, at_most] = cheapest_cut(cuts, 500, kCost);
      const double cost = cost_of(cut_at(truth, cuts[position].threshold));
      broken += cost > at_most ? 1 : 0;
      regret += (cost - cost_of(std::ranges::min(truth, {}, cost_of))) / 100;
    }
    EXPECT_LE(broken, 5) << population.name;
    EXPECT_LT(regret, 0.03) << population.name;
  }
}

TEST(Confidence, PairedDifferencesHoldTheTruth) {
  const Population population = simulated_populations()[0];
  const auto blurred = [](std::vector<ScoredCase> cases) {
    for (ScoredCase& each : cases) each.score = std::fmod(each.score + 0.1, 1);
    return cases;
  };
  const std::function<Influenced(const std::vector<ScoredCase>&)> figures[] = {influenced_auroc,
                                                                               influenced_brier};
  for (const auto& figure : figures) {
    const std::vector<ScoredCase> all = cases_of(population.answers);
    const double truth = figure(blurred(all)).value - figure(all).value;
    Random random{3};
    double missed = 0;
    for (int draw = 0; draw < kSamples; ++draw) {
      const std::vector<ScoredCase> cases = cases_of(sample_from(population, 300, random));
      const Estimate change = influenced_difference(figure(cases), figure(blurred(cases)), 0.95).difference;
      missed += truth < change.low || truth > change.high ? 1 : 0;
    }
    EXPECT_NEAR(missed / kSamples, 0.05, kMostMisses - 0.05);
  }
}

TEST(Confidence, TheBreakEvenIntervalHoldsTheTruth) {
  for (const int size : {150, 1000}) {
    Random random{9};
    double held = 0;
    for (int draw = 0; draw < kSamples; ++draw) {
      // The careful system declines 12% that the other gets wrong and 24% that it gets right, and is wrong on
      // another 3%. So they cost the same at 36 / 9.
      std::vector<LossChange> changes(size);
      for (LossChange& change : changes) {
        const double u = random.uniform();
        change = u < 0.12   ? LossChange{-1, 1}
                 : u < 0.36 ? LossChange{0, 1}
                            : LossChange{u < 0.39 ? 1.0 : 0.0, 0};
      }
      const BreakEven even = break_even(changes);
      held += even.cost && even.when_dear < 0 && even.low <= 4 && 4 <= even.high.value_or(4) ? 1 : 0;
    }
    std::cout << fmt("| Break-even | {} | {:.1f} |\n", size, 100 * held / kSamples);
    EXPECT_NEAR(held / kSamples, 0.95, 0.03);
  }
  EXPECT_FALSE(break_even(std::vector<LossChange>{{-1, 0}, {0, -1}}).cost);
}

}  // namespace
}  // namespace demur::stats
