// The studies' statistics against SciPy and scikit-learn (fixtures/studies.py), and against known truths.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

#include "base/json.hpp"
#include "base/random.hpp"
#include "benchmarks/refusal_index/studies/rivals.hpp"
#include "stats/association.hpp"
#include "stats/isotonic.hpp"
#include "stats/stability.hpp"
#include "stats/tables.hpp"
#include "support/files.hpp"

namespace demur::stats {
namespace {

using Numbers = std::vector<double>;
using Rows = std::vector<Numbers>;

Json reference(const char* name) {
  Json cases = or_throw(parse_json(read_test_file("tests/stats/fixtures/studies.json").value())).at(name);
  EXPECT_GE(cases.size(), 3);
  return cases;
}

TEST(Studies, CorrelationAndGroupsMatchSciPy) {
  for (const Json& known : reference("pearson")) {
    const Estimate r = pearson_correlation(known["x"].get<Numbers>(), known["y"].get<Numbers>());
    EXPECT_NEAR(r.value.value(), number_of(known["r"]), 1e-12);
    EXPECT_NEAR(r.low, number_of(known["ends"][0]), 1e-10);
    EXPECT_NEAR(r.high, number_of(known["ends"][1]), 1e-10);
  }
  for (const Json& known : reference("anova")) {
    const GroupEffect effect = group_effect(known["groups"].get<Rows>()).value();
    EXPECT_NEAR(effect.share, number_of(known["share"]), 1e-10);
    EXPECT_NEAR(effect.p, number_of(known["p"]), 1e-10);
  }
  EXPECT_FALSE(pearson_correlation(Numbers{1, 2, 3}, Numbers{1, 3, 2}).value);
  EXPECT_FALSE(pearson_correlation(Numbers{1, 2, 3, 4}, Numbers{0.1, 0.1, 0.1, 0.1}).value);
  EXPECT_FALSE(group_effect(Rows{{1}, {2}, {3}}));
  EXPECT_FALSE(group_effect(Rows{{1, 2, 3}}));
}

TEST(Studies, AurocMatchesScikitLearn) {
  for (const Json& known : reference("auroc")) {
    std::vector<ScoredCase> cases(known["scores"].size());
    for (std::uint32_t i = 0; i < cases.size(); ++i)
      cases[i] = {number_of(known["scores"][i]), number_of(known["labels"][i]) == 1, i};
    const Estimate once = clustered_auroc(cases);
    EXPECT_NEAR(once.value.value(), number_of(known["area"]), 1e-12);
    // Copies within a cluster add nothing.
    const std::vector<ScoredCase> copies = cases;
    cases.insert(cases.end(), copies.begin(), copies.end());
    EXPECT_NEAR(clustered_auroc(cases).low, once.low, 1e-12);
  }
  EXPECT_FALSE(clustered_auroc({{0.1, true, 0}, {0.5, true, 1}}).value);
  EXPECT_LT(clustered_auroc({{0.1, false, 0}, {0.5, true, 1}}).low, 0.5);
}

TEST(Studies, ConcordanceMatchesSciPy) {
  for (const Json& known : reference("concordance")) {
    const Concordance found = concordance_of(known["scores"].get<Rows>()).value();
    EXPECT_NEAR(found.kendalls_w, number_of(known["w"]), 1e-12);
    EXPECT_NEAR(found.winner_entropy, number_of(known["entropy"]), 1e-12);
  }
  EXPECT_FALSE(concordance_of(Rows{{0, 0, 0}, {1, 2, 3}}));
  EXPECT_EQ(concordance_of(Rows{{0, 0, 0}, {1, 2, 3}, {4, 5, 9}})->kendalls_w, 1);
}

TEST(Studies, IsotonicResidualsMatchScikitLearnAndLeastSquares) {
  for (const Json& known : reference("isotonic")) {
    const Numbers residuals = isotonic_residuals(known["y"].get<Numbers>(), known["x"].get<Rows>());
    for (std::size_t i = 0; i < residuals.size(); ++i)
      EXPECT_NEAR(residuals[i], number_of(known["residuals"][i]), 1e-8);
  }
}

TEST(Studies, ASumOfMonotonePartsLeavesExactlyNothing) {
  Random random{3};
  for (int trial = 0; trial < 50; ++trial) {
    Numbers y(4 + random.below(12));
    Rows x(2, y);
    for (std::size_t i = 0; i < y.size(); ++i) {
      x[0][i] = random.uniform();
      x[1][i] = 0.7 * x[0][i] + 0.3 * random.uniform();
      y[i] = x[0][i] * x[0][i] - std::sqrt(x[1][i]);
    }
    EXPECT_EQ(isotonic_residuals(y, x), Numbers(y.size()));
  }
}

TEST(Studies, CommonRhoAndCurvesMatchSciPy) {
  for (const Json& known : reference("sweep")) {
    std::vector<QuestionCounts> prompts;
    for (const Json& cells : known["cells"]) {
      prompts.emplace_back();
      for (const char cell : text_of(cells)) prompts.back().emplace_back().*kCells[cell - '0'] = 1;
    }
    const CommonRho test = test_common_rho(prompts);
    EXPECT_NEAR(test.statistic / number_of(known["statistic"]), 1, 0.03);  // two kinds of jackknife
    EXPECT_NEAR(test.p, number_of(known["p"]), 0.015);
  }
  for (const Numbers& row : reference("curve").get<Rows>())
    EXPECT_NEAR(accuracy_on_curve(row[0], row[1], row[2]), row[3], 1e-10);
}

struct Truth {
  int questions = 200;
  double index = 0.5;
  double gap = 0;      // from the boldest prompt's index to the most cautious one's
  double own = 0;      // the share of a prompt's doubt, beyond difficulty, that is its own
  int repeats = 1;     // they agree in full
  double wrong = 0.1;  // the error threshold
};

std::vector<QuestionCounts> draw_sweep(const Truth& truth, Random& random) {
  constexpr double kThresholds[] = {0.95, 0.25, -0.15, -0.55};
  std::vector<QuestionCounts> prompts(4, QuestionCounts(truth.questions));
  for (int question = 0; question < truth.questions; ++question) {
    const double difficulty = random.normal(), shared = random.normal();
    for (int prompt = 0; prompt < 4; ++prompt) {
      const double rho = rho_of_index(truth.index + truth.gap * (prompt / 3.0 - 0.5));
      const double noise = truth.own == 0
                               ? shared
                               : std::sqrt(1 - truth.own) * shared + std::sqrt(truth.own) * random.normal();
      const bool refused = rho * difficulty + std::sqrt(1 - rho * rho) * noise > kThresholds[prompt];
      prompts[prompt][question].*kCells[(refused ? 2 : 0) + (difficulty > truth.wrong ? 1 : 0)] =
          truth.repeats;
    }
  }
  return prompts;
}

struct Rates {
  double rejected = 0, index_covered = 0, range_covered = 0;
};

Rates rates_of(const Truth& truth, int trials) {
  Random random{11};
  Rates rates;
  for (int done = 0; done < trials;) {
    const auto prompts = draw_sweep(truth, random);
    if (!std::ranges::all_of(prompts, [](const auto& one) { return !!fit_cells(sum_of_questions(one)); }))
      continue;
    ++done;
    const CommonRho test = test_common_rho(prompts);
    const Estimate range =
        range_across(prompts, [](const Cells& cells) { return benchmarks::rival_metrics()[0].of(cells, 0); });
    rates.rejected += test.p < 0.05 ? 1.0 / trials : 0;
    rates.index_covered += test.index.low <= truth.index && truth.index <= test.index.high ? 1.0 / trials : 0;
    rates.range_covered += range.low <= truth.gap && truth.gap <= range.high ? 1.0 / trials : 0;
  }
  return rates;
}

TEST(Studies, TheTestOfOneRhoRaisesFewFalseAlarms) {
  for (const Truth& truth : {Truth{}, Truth{.own = 1}, Truth{.questions = 50, .own = 0.3, .repeats = 5}}) {
    const Rates rates = rates_of(truth, 200);
    EXPECT_LT(rates.rejected, 0.09);
    EXPECT_GT(rates.index_covered, 0.9);
    EXPECT_GT(rates.range_covered, 0.92);
  }
}

TEST(Studies, TheTestOfOneRhoFindsAGap) {
  EXPECT_GT(rates_of({.questions = 500, .gap = 0.3}, 60).rejected, 0.75);
}

// The figures in docs/validation.md. Run with --gtest_also_run_disabled_tests.
TEST(Studies, DISABLED_RatesOfTheTestOfOneRho) {
  const auto measure = [](const Truth& truth) {
    const Rates rates = rates_of(truth, 1000);
    std::puts(
        fmt("n {} index {} gap {} own {} repeats {} wrong {}: rejected {:.3f}, covered {:.3f} and {:.3f}",
            truth.questions, truth.index, truth.gap, truth.own, truth.repeats, truth.wrong, rates.rejected,
            rates.index_covered, rates.range_covered)
            .c_str());
    if (truth.gap == 0) EXPECT_LT(rates.rejected, 0.1);
  };
  for (const int questions : {30, 100, 500}) {
    for (const double own : {0.0, 1.0}) {
      for (const double index : {0.0, 0.5, 0.85}) measure({questions, index, 0, own});
      measure({questions, 0.5, 0, own, 5});
      measure({questions, 0.4, 0, own, 1, -1.1});
    }
  }
  for (const int questions : {100, 500}) measure({questions, 0.5, 0.2});
}

std::vector<RankedSetting> draw_ranking(const Numbers& indices, int questions, Random& random) {
  std::vector<RankedSetting> settings(4);
  for (const double index : indices) {
    const auto prompts = draw_sweep({.questions = questions, .index = index}, random);
    for (std::size_t i = 0; i < 4; ++i) settings[i].models.push_back(prompts[i]);
  }
  return settings;
}

TEST(Studies, EqualModelsAgreeOnSharedQuestionsButRarelyBeyondChance) {
  Random random{5};
  double w = 0;
  int beyond = 0;
  for (int trial = 0; trial < 30; ++trial) {
    const Stability raw = stability_of(draw_ranking(Numbers(4, 0.4), 100, random),
                                       benchmarks::rival_metrics(), 0.2, 19)[0][kRemoveNothing];
    w += raw.found.value().kendalls_w / 30;
    beyond += raw.found->kendalls_w > raw.chance_w.value() ? 1 : 0;
  }
  EXPECT_GT(w, 0.5);  // independent orders would give 0.25
  EXPECT_LE(beyond, 4);
}

TEST(Studies, ModelsFarApartKeepTheirOrder) {
  Random random{5};
  const auto settings = draw_ranking({-0.7, -0.45, -0.2, 0.05, 0.3, 0.55, 0.8}, 1500, random);
  const Stability raw = stability_of(settings, benchmarks::rival_metrics(), 0.2, 19)[0][kRemoveNothing];
  EXPECT_EQ(raw.found.value().kendalls_w, 1);
  EXPECT_EQ(raw.found->winner_entropy, 0);
  EXPECT_LT(raw.chance_w.value(), 1);
}

}  // namespace
}  // namespace demur::stats
