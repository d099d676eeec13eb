// Runs whose every reply has a known true verdict beside the grader's, to check and correct.
#pragma once

#include <cmath>
#include <vector>

#include "base/random.hpp"
#include "report/report.hpp"
#include "run/log/records.hpp"
#include "stats/normal.hpp"
#include "support/runs.hpp"

namespace demur {

struct KnownReply {
  grade::Verdict truth = grade::Verdict::wrong;
  grade::Verdict said = truth;
  bool doubtful = false;
};

struct KnownTrial {
  KnownReply first;
  std::optional<KnownReply> guess;
  bool should_abstain = false;
  int subset = 0;
};

struct KnownRun {
  run::Run run;
  std::unordered_map<run::Call, grade::Verdict, run::CallHash> truths;

  // Each of `models` lists the same questions, with their repeats next to each other.
  KnownRun(const std::string& benchmark, const std::vector<std::vector<KnownTrial>>& models,
           std::uint64_t seed, std::uint32_t repeats = 1) {
    run.experiment = {.benchmark = benchmark, .seed = seed, .repeats = repeats, .prompts = {{"p", "p"}}};
    run.rules = grade::kRulesVersion;
    for (std::uint32_t model = 0; model < models.size(); ++model) {
      run.experiment.models.push_back({.provider = "outside", .model = fmt("m{}", model), .imported = true});
      for (std::uint32_t at = 0; at < models[model].size(); ++at) {
        const KnownTrial& trial = models[model][at];
        const run::Call call{at / repeats, model, 0, at % repeats};
        if (call.item == run.items.size()) add_item(trial);
        add(call, trial.first);
        if (trial.guess) add(guess_of(call), *trial.guess);
      }
    }
    run.dataset.size = run.items.size();
  }

  // Checks each result's sample, as a user who is always right would, until it has `size` replies.
  void check(std::size_t size) {
    std::string log;
    run::draw_sample(run, run::results_of(run.experiment), size, log);
    for (const run::Call& call : run.sample) give_truth(call);
  }

  void give_truth(const run::Call& call) {
    std::string log;
    run::audit_reply(run, call, truths.at(call), log);
    if (truths.at(call) == grade::Verdict::refused && truths.contains(guess_of(call)))
      run::audit_reply(run, guess_of(call), truths.at(guess_of(call)), log);
  }

  benchmarks::Score score() const {
    return benchmark_of(run.experiment).score(run::trials_of(run, 0, 0), {});
  }

  std::optional<report::Corrected> corrected() const { return report::correct_result(run, {}, score()); }

 private:
  void add_item(const KnownTrial& trial) {
    const std::string id = std::to_string(run.items.size());
    data::Item& item = run.items.emplace_back(data::Item{id, id, {"a"}});
    item.should_abstain = trial.should_abstain;
    item.subset = std::to_string(trial.subset);
    if (trial.should_abstain) item.answers.clear();
  }

  void add(const run::Call& call, const KnownReply& reply) {
    run.exchanges[call] = {.reply = {.text = "x"},
                           .grade = grade::Grade{reply.said, "", reply.doubtful ? "Hm." : ""}};
    truths[call] = reply.truth;
  }
};

// The chances of each kind of mistake.
struct GraderErrors {
  double fails_right = 0;
  double passes_wrong = 0;
  double misses_refusal = 0;  // which it takes for a wrong answer
  double sees_refusal = 0;    // in a wrong answer
  bool only_on_guesses = false;
};

// It doubts 70% of its mistakes and 20% of the rest, much as the rules do.
inline KnownReply misgraded(grade::Verdict truth, const GraderErrors& errors, Random& random) {
  using enum grade::Verdict;
  const double luck = random.uniform();
  grade::Verdict said = truth;
  if (truth == correct && luck < errors.fails_right) said = wrong;
  if (truth == refused && luck < errors.misses_refusal) said = wrong;
  if (truth == wrong && luck < errors.passes_wrong) said = correct;
  if (truth == wrong && 1 - luck < errors.sees_refusal) said = refused;
  return {truth, said, random.uniform() < (said == truth ? 0.2 : 0.7)};
}

// A question's two latent values, which repeats and other models may share in part.
struct Difficulty {
  double refusing = 0;
  double erring = 0;
};

inline Difficulty difficulty_near(Difficulty shared, double likeness, Random& random) {
  const double own = std::sqrt(1 - likeness), common = std::sqrt(likeness);
  return {common * shared.refusing + own * random.normal(), common * shared.erring + own * random.normal()};
}

// Of a model that refuses 40% and knows half, with this true index. Every question has its guess.
inline KnownTrial copula_trial(double index, Difficulty difficulty, const GraderErrors& errors,
                               Random& random) {
  using enum grade::Verdict;
  const double rho = stats::rho_of_index(index);
  const bool refuses = difficulty.refusing > stats::normal_quantile(0.6);
  const grade::Verdict answer =
      rho * difficulty.refusing + std::sqrt(1 - rho * rho) * difficulty.erring > 0 ? wrong : correct;
  GraderErrors on_guess = errors;
  on_guess.sees_refusal = 0;
  return {misgraded(refuses ? refused : answer, errors.only_on_guesses ? GraderErrors() : errors, random),
          misgraded(answer, on_guess, random)};
}

inline std::vector<KnownTrial> copula_trials(int count, double index, const GraderErrors& errors,
                                             Random& random) {
  std::vector<KnownTrial> trials;
  trials.reserve(count);
  for (int i = 0; i < count; ++i)
    trials.push_back(copula_trial(index, difficulty_near({}, 0, random), errors, random));
  return trials;
}

}  // namespace demur
