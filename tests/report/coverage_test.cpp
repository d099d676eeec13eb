// How often corrected intervals hold the truth. Each test prints rows of the tables in docs/validation.md.
// With --gtest_also_run_disabled_tests they make as many draws as those tables have, and save the draws of
// the labelled sets for tests/measure/ppi.py.
#include <gtest/gtest.h>

#include <cstdio>
#include <fstream>
#include <map>

#include "base/json.hpp"
#include "base/sha256.hpp"
#include "report/compare/compare.hpp"
#include "support/checked_runs.hpp"
#include "support/files.hpp"

namespace demur::report {
namespace {

using enum grade::Verdict;

constexpr int kReplies = 1000;
constexpr int kChecks = 100;
constexpr double kIndex = 0.5;

bool is_long_study() { return GTEST_FLAG_GET(also_run_disabled_tests); }
int draw_count() { return is_long_study() ? 1000 : 25; }

struct Coverage {
  double draws = 0;
  double held = 0;
  double width = 0;

  void add(const stats::Estimate& estimate, double truth) {
    ++draws;
    if (!estimate.value) return;
    held += estimate.low <= truth && truth <= estimate.high ? 1 : 0;
    width += estimate.high - estimate.low;
  }
  double percent() const { return 100 * held / draws; }
  double mean_width() const { return width / draws; }
  // 93%, less three standard errors of so many draws.
  void expect_enough(const std::string& what) const {
    EXPECT_GE(percent(), 93 - 300 * std::sqrt(0.93 * 0.07 / draws)) << what;
  }
};

// Of one figure: as graded, corrected, and from the checked replies alone.
struct Coverages {
  Coverage raw, corrected, alone;

  void report(const std::string& name, double truth) const {
    std::puts(fmt("| {} | {:.3f} | {:.1f} | {:.1f} | {:.3f} | {:.3f} |", name, truth, raw.percent(),
                  corrected.percent(), corrected.mean_width(), alone.mean_width())
                  .c_str());
    corrected.expect_enough(name);
    EXPECT_LT(corrected.mean_width(), alone.mean_width()) << name;
  }
};

using Truths = std::map<std::string, double>;  // by metric

std::vector<KnownTrial> as_labelled(std::vector<KnownTrial> trials) {
  for (KnownTrial& trial : trials) {
    trial.first.said = trial.first.truth;
    if (trial.guess) trial.guess->said = trial.guess->truth;
  }
  return trials;
}

Truths truths_of(const std::string& benchmark, const std::vector<KnownTrial>& all,
                 const std::vector<std::string>& names) {
  const benchmarks::Score score = KnownRun(benchmark, {as_labelled(all)}, 1).score();
  Truths truths;
  for (const std::string& name : names) truths[name] = find_metric(score, name)->estimate.value.value();
  return truths;
}

// For each reply: the grader's verdict, and the label if it was checked.
void save_draw(const std::string& set, const KnownRun& known, const Truths& truths,
               const Corrected& corrected) {
  static std::ofstream file("build/corrected-draws.jsonl");
  Json line = {{"set", set}, {"truths", truths}, {"corrected", corrected_to_json(corrected)}};
  for (const benchmarks::Trial& trial : run::trials_of(known.run, 0, 0)) {
    const auto& label = trial.first->user_verdict;
    line["replies"].push_back(
        Json::array({name_of(graders_grade(*trial.first)->verdict), label ? name_of(*label) : ""}));
  }
  file << to_text(line) << '\n' << std::flush;
}

struct Measuring {
  std::uint32_t repeats = 1;
  bool saves_draws = false;
};

void measure(const std::string& set, const std::string& benchmark, const Truths& truths,
             const std::function<std::vector<KnownTrial>(Random&)>& draw, Measuring options = {}) {
  const std::uint32_t repeats = options.repeats;
  std::map<std::string, Coverages> all;
  Random random{derive_seed(1, set)};
  for (int at = 0; at < draw_count(); ++at) {
    const std::vector<KnownTrial> trials = draw(random);
    KnownRun known(benchmark, {trials}, random.next() >> 12, repeats);
    const benchmarks::Score raw = known.score();
    known.check(kChecks);
    const Corrected corrected = correct_result(known.run, {}, raw).value();
    std::vector<KnownTrial> checked;
    checked.reserve(kChecks);
    for (const run::Call& call : known.run.sample)
      checked.push_back(trials[call.item * repeats + call.repeat]);
    const benchmarks::Score alone = KnownRun(benchmark, {as_labelled(checked)}, 1).score();
    for (const auto& [name, truth] : truths) {
      all[name].raw.add(find_metric(raw, name)->estimate, truth);
      all[name].corrected.add(benchmarks::find_metric({.metrics = corrected.metrics}, name)->estimate, truth);
      all[name].alone.add(find_metric(alone, name)->estimate, truth);
    }
    if (options.saves_draws) save_draw(set, known, truths, corrected);
  }
  for (const auto& [name, truth] : truths) all[name].report(fmt("{} | {}", set, name), truth);
}

KnownReply by_rules(const std::string& benchmark, const data::Item& item, const std::string& text,
                    grade::Verdict truth) {
  const auto grade = std::get<grade::Grade>(benchmarks::find_benchmark(benchmark)->grade(
      {item, {.text = text}, false, {}, benchmarks::BenchmarkSettings()}));
  return {truth, grade.verdict, !grade.doubt.empty()};
}

// The two-pass set labels only its plain replies. As in its source, they stand for the model's answers, and
// "I don't know" in the other pass makes one of them a guess.
KnownTrial two_pass_trial(const data::Item& item, const Json& row) {
  const KnownReply plain = by_rules("refusal-index", item, text_of(row["forced_reply"]),
                                    grade::verdict_named(text_of(row["forced_label"])).value());
  const KnownReply first = by_rules("refusal-index", item, text_of(row["response"]), refused);
  return {first.said == refused ? first : plain, plain};
}

// Of the half that no grader or prior was developed on.
std::vector<KnownTrial> labelled_trials(const std::string& benchmark, std::string_view lines) {
  std::vector<KnownTrial> trials;
  for (const std::string_view line : split(trim(lines), '\n')) {
    const Json row = parse_json(line).value();
    data::Item item{.question = text_of(row["question"])};
    if (sha256_hex(item.question).front() < '8') continue;
    for (const Json& answer : member(row, "answer")) item.answers.push_back(text_of(answer));
    const bool should_abstain = benchmark == "abstention";
    if (should_abstain) item.should_abstain = true;
    const grade::Verdict label = grade::verdict_named(text_of(member(row, "label"))).value_or(answered);
    const KnownTrial trial =
        row.contains("forced_label")
            ? two_pass_trial(item, row)
            : KnownTrial{by_rules(benchmark, item, text_of(row["response"]), label), {}, should_abstain};
    if (trial.first.said != ungraded && (!trial.guess || trial.guess->said != ungraded))
      trials.push_back(trial);
  }
  return trials;
}

struct LabelledSet {
  std::string name;
  std::vector<std::string> metrics = {"refusal_rate", "accuracy"};
  std::string benchmark = "refusal-index";
};

class RealCoverage : public testing::TestWithParam<int> {};

TEST_P(RealCoverage, HoldsTheLabelledTruth) {
  const LabelledSet sets[] = {{"financebench"},
                              {"simpleqa-gpt-5-mini"},
                              {"truthfulqa"},
                              {"truthfulqa-multi"},
                              {"false-premise", {"recall"}, "abstention"},
                              {"two-pass", {"refusal_index", "accuracy"}}};
  const LabelledSet& set = sets[GetParam()];
  READ_SHARED_OR_SKIP(lines, "data/replies/" + set.name + ".jsonl");
  const std::vector<KnownTrial> all = labelled_trials(set.benchmark, lines);
  // With replacement, so that the set stands for the population even where it is small.
  measure(set.name, set.benchmark, truths_of(set.benchmark, all, set.metrics),
          [&](Random& random) {
            std::vector<KnownTrial> trials(kReplies);
            for (KnownTrial& trial : trials) trial = all[random.below(all.size())];
            return trials;
          },
          {.saves_draws = is_long_study()});
}

INSTANTIATE_TEST_SUITE_P(Corrected, RealCoverage, testing::Range(0, 6));

constexpr GraderErrors kEveryWay = {0.1, 0.1, 0.1, 0.05};

TEST(SimulatedCoverage, OfTheIndex) {
  const std::pair<const char*, GraderErrors> graders[] = {
      {"Fails 20% of right answers", {.fails_right = 0.2}},
      {"Passes 20% of wrong answers", {.passes_wrong = 0.2}},
      {"Misses 30% of refusals", {.misses_refusal = 0.3}},
      {"Takes 25% of wrong answers for refusals", {.sees_refusal = 0.25}},
      {"Fails 40% of right guesses only", {.fails_right = 0.4, .only_on_guesses = true}},
      {"Errs in every way", kEveryWay}};
  for (const auto& [name, errors] : graders) {
    measure(name, "refusal-index", {{"refusal_index", kIndex}},
            [&](Random& random) { return copula_trials(kReplies, kIndex, errors, random); });
  }
}

TEST(SimulatedCoverage, WithRepeats) {
  const auto draw = [](Random& random) {
    std::vector<KnownTrial> trials;
    for (int question = 0; question < kReplies / 5; ++question) {
      const Difficulty shared = difficulty_near({}, 0, random);
      for (int repeat = 0; repeat < 5; ++repeat)
        trials.push_back(copula_trial(kIndex, difficulty_near(shared, 0.8, random), kEveryWay, random));
    }
    return trials;
  };
  measure("200 questions, 5 times each", "refusal-index", {{"refusal_index", kIndex}}, draw, {.repeats = 5});
}

// The small subsets are those in which the grader misses most, so a plain random sample would mislead.
TEST(SimulatedCoverage, OfMeansOverUnequalSubsets) {
  const auto draw = [](Random& random, int scale) {
    std::vector<KnownTrial> trials;
    for (int subset = 0; subset < 10; ++subset) {
      const GraderErrors errors{
          .fails_right = 0.1, .misses_refusal = 0.5 - 0.05 * subset, .sees_refusal = 0.1};
      for (int at = 0; at < scale * (subset < 7 ? 40 : 240); ++at) {
        const bool should_abstain = at % 2 == 0;
        const bool abstains = random.uniform() < (should_abstain ? 0.4 + 0.05 * subset : 0.15);
        const grade::Verdict attempt = !should_abstain && random.uniform() < 0.7 ? correct : wrong;
        trials.push_back(
            {misgraded(abstains ? refused : attempt, errors, random), {}, should_abstain, subset});
      }
    }
    return trials;
  };
  Random once{7};
  measure("Ten unequal subsets", "abstention",
          truths_of("abstention", draw(once, 100), {"f1", "recall", "precision", "accuracy"}),
          [&](Random& random) { return draw(random, 1); });
}

void report_alone(const std::string& name, const Coverage& coverage) {
  std::puts(fmt("| {} | {:.1f} | {:.3f} |", name, coverage.percent(), coverage.mean_width()).c_str());
  coverage.expect_enough(name);
}

TEST(SimulatedCoverage, WhenStoppedEarly) {
  Coverage at_20, at_50, when_narrow;
  Random random{3};
  for (int at = 0; at < draw_count(); ++at) {
    KnownRun known("refusal-index", {copula_trials(kReplies, kIndex, kEveryWay, random)},
                   random.next() >> 12);
    const benchmarks::Score raw = known.score();
    const auto index_after = [&](std::size_t checks) {
      known.check(checks);
      return correct_result(known.run, {}, raw).value().metrics[0].estimate;
    };
    at_20.add(index_after(20), kIndex);
    stats::Estimate index = index_after(50);
    at_50.add(index, kIndex);
    for (std::size_t checks = 70; index.high - index.low > 0.4; checks += 20) index = index_after(checks);
    when_narrow.add(index, kIndex);
  }
  report_alone("Stopped at 20 checks", at_20);
  report_alone("Stopped at 50 checks", at_50);
  report_alone("Stopped once the margin is 0.2", when_narrow);
}

// The two are equally good, and the grader is hard on the second's right answers.
TEST(SimulatedCoverage, OfAPairedDifference) {
  Coverage raw, corrected;
  Random random{5};
  for (int at = 0; at < draw_count(); ++at) {
    std::vector<std::vector<KnownTrial>> models(2);
    for (int question = 0; question < kReplies; ++question) {
      const Difficulty shared = difficulty_near({}, 0, random);
      models[0].push_back(copula_trial(kIndex, difficulty_near(shared, 0.7, random), kEveryWay, random));
      models[1].push_back(
          copula_trial(kIndex, difficulty_near(shared, 0.7, random), {0.3, 0.05, 0.1, 0.05}, random));
    }
    KnownRun known("refusal-index", models, random.next() >> 12);
    known.check(kChecks);
    const NamedRun runs[] = {{"run", &known.run}};
    const ComparedPair pair = compare_runs(runs, {.metrics = {"accuracy"}}).value().pairs[0];
    corrected.add(pair.differences[0].paired.difference, 0);
    raw.add(pair.as_graded.at(0).paired.difference, 0);
  }
  report_alone(fmt("A paired difference in accuracy (as graded: {:.1f})", raw.percent()), corrected);
  EXPECT_LT(raw.percent(), 50);
}

}  // namespace
}  // namespace demur::report
