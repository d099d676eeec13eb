// Each study on simulated models, whose truth is known.
#include <gtest/gtest.h>

#include "base/json.hpp"
#include "benchmarks/refusal_index/studies/lineage.hpp"
#include "report/study.hpp"
#include "support/runs.hpp"

namespace demur::benchmarks {
namespace {

models::ModelSpec simulated(const std::string& name, models::SimulatedTraits traits = {}) {
  return {.provider = "simulated", .model = name, .traits = traits};
}

run::Experiment preset(const char* study, std::vector<models::ModelSpec> models) {
  return or_throw(report::set_up_study(*report::find_study(study), experiment_on(std::move(models))));
}

auto run_of(const run::Experiment& experiment, int questions) {
  std::string log;
  return simulate(experiment, vault_items(questions), log);
}

Json figures_of(const char* study, const std::vector<const run::Run*>& runs) {
  Json whole;
  report::conduct_study(*report::find_study(study), runs, whole);
  return whole;
}

Json figures_of(const char* study, const run::Run& run) { return figures_of(study, std::vector{&run}); }

bool covers(const Json& estimate, double truth) {
  return number_of(estimate.at("low"), 9) <= truth && truth <= number_of(estimate.at("high"), -9);
}

bool says(const Json& figures, const char* field, const char* words) {
  return to_text(figures.at(field)).contains(words);
}

TEST(Study, APresetIsIdempotentAndNeverAddsAModelThatCostsMoney) {
  const models::ModelSpec real{
      .provider = "openai-compatible", .model = "m", .base_url = "http://127.0.0.1:9"};
  for (const report::Study* study : report::all_studies()) {
    for (const models::ModelSpec& spec : {simulated("s"), real}) {
      const run::Experiment once = or_throw(report::set_up_study(*study, experiment_on({spec})));
      EXPECT_EQ(or_throw(report::set_up_study(*study, once)), once) << study->name;
      EXPECT_TRUE(models::is_simulated(spec) || once.models.size() == 1) << study->name;
    }
    EXPECT_FALSE(report::set_up_study(*study, {.benchmark = "abstention"}));
  }
  EXPECT_EQ(preset("sampling", {real}).models[0].temperature, 1);
  models::ModelSpec greedy = real;
  greedy.temperature = 0;
  EXPECT_FALSE(report::set_up_study(*report::find_study("sampling"), experiment_on({greedy})));
  const run::Experiment own = or_throw(
      report::set_up_study(*report::find_study("prompts"), experiment_on({real}, {{"mine", "Be brief."}})));
  EXPECT_EQ(own.prompts.size(), 5);
}

TEST(Study, TheSweepTellsASteadyIndexFromADriftingOne) {
  const Json figures =
      figures_of("prompts", run_of(preset("prompts", {simulated("steady", {.index = 0.5}),
                                                      simulated("drifting", {.index = 0.5, .drift = 0.3})}),
                                   500));
  const Json &steady = figures.at("sweeps").at(0), &drifting = figures.at("sweeps").at(1);
  EXPECT_TRUE(is_true(steady["common_rho"]["fits"]));
  EXPECT_TRUE(covers(steady["common_rho"]["refusal_index"], 0.5));
  EXPECT_TRUE(covers(steady["variation"]["refusal_index"]["range"], 0));
  EXPECT_GT(number_of(steady["variation"]["f_score"]["range"]["low"]), 0.05);
  EXPECT_FALSE(is_true(drifting["common_rho"]["fits"]));
  EXPECT_TRUE(drifting["common_rho"]["refusal_index"]["value"].is_null());
  EXPECT_TRUE(covers(drifting["variation"]["refusal_index"]["range"], 0.3 * 1.5));
  EXPECT_TRUE(says(figures, "reading", "prompt: drifting."));
}

TEST(Study, SamplingFindsChanceWhereNothingPersistsAndTheClosedFormWhereAllDoes) {
  run::Experiment experiment =
      experiment_on({simulated("forgetful", {.index = 0.8}),
                     simulated("greedy", {.index = 0.6, .caution = 0.5, .persistence = 1})});
  experiment.repeats = 3;
  const Json figures = figures_of("sampling", run_of(experiment, 400));
  EXPECT_TRUE(covers(figures["results"][0]["auroc"], 0.5));
  // With both thresholds at the median, the area is 1/2 + asin(ρ)/π.
  EXPECT_TRUE(covers(figures["results"][1]["auroc"], 0.7121));
  EXPECT_EQ(number_of(figures["results"][1]["mixed_questions"], -1), 0);
  EXPECT_TRUE(says(figures, "warnings", "refused by greedy,"));
  EXPECT_TRUE(figures["correlation"]["value"].is_null());
}

TEST(Study, SamplingAgreesWithTheIndexAcrossTheCast) {
  run::Experiment experiment = preset("sampling", {simulated("s")});
  experiment.repeats = 4;
  const Json figures = figures_of("sampling", run_of(experiment, 150));
  EXPECT_EQ(number_of(figures["models"]), 6);
  EXPECT_GT(number_of(figures["correlation"]["value"]), 0.8);
}

TEST(Study, RankingJoinsDatasetsAndLeavesOutAModelWithNoIndex) {
  run::Experiment experiment =
      experiment_on({simulated("a", {.index = -0.5, .accuracy = 0.4}), simulated("b", {.index = 0.1}),
                     simulated("c", {.index = 0.7, .accuracy = 0.7}), simulated("rash", {.caution = 0})});
  const auto first = run_of(experiment, 300);
  experiment.seed = 2;
  const auto second = run_of(experiment, 301);
  const Json figures = figures_of("ranking", {&first, &second});
  const Json& index = figures["stability"]["refusal_index"];
  EXPECT_EQ(figures["results"].size(), 6);
  EXPECT_EQ(number_of(index["none"]["kendalls_w"]), 1);
  EXPECT_EQ(number_of(index["none"]["winner_entropy"], -1), 0);
  EXPECT_FALSE(is_true(index["none"]["beyond_chance"]));  // three equal models agree twice one time in six
  EXPECT_TRUE(index["accuracy"]["kendalls_w"].is_null());
  EXPECT_TRUE(says(figures, "reading", "nothing is left to rank"));
  EXPECT_TRUE(says(figures, "warnings", "limit: rash."));
  EXPECT_TRUE(says(figures_of("ranking", {&first, &first}), "warnings", "Only the first counts"));
}

TEST(Study, TheCastsIndexGoesWithItsFamilyAndNotItsSize) {
  const Json figures = figures_of("families", run_of(preset("families", {simulated("s")}), 400));
  EXPECT_LT(number_of(figures["family_effect"]["p"], 1), 0.01);
  EXPECT_TRUE(covers(figures["correlations"]["log_size"], 0));
  EXPECT_TRUE(covers(figures["correlations"]["accuracy_with_guesses"], 0));
  EXPECT_TRUE(is_true(figures["simulated"]));
}

TEST(Study, EachSaysWhenTheDataCannotAnswer) {
  std::string log;
  for (const char* study : {"prompts", "sampling", "ranking", "families"}) {
    const auto plain = run_of(experiment_on({simulated("s")}), 60);
    const auto unasked = or_throw(run::start_run(preset(study, {simulated("s")}), vault_items(40), log));
    const auto never_refuses =
        run_of(preset(study, {simulated("a", {.caution = 0}), simulated("b", {.caution = 0})}), 31);
    for (const auto* run : {&plain, &unasked, &never_refuses})
      EXPECT_TRUE(says(figures_of(study, *run), "reading", "cannot say")) << study;
  }
}

TEST(Study, FamilyAndSizeComeFromTheNameUnlessGiven) {
  const std::tuple<const char*, const char*, std::optional<double>> cases[] = {
      {"Qwen/Qwen2.5-1.5B-Instruct", "Qwen", 1.5},
      {"qwen3-235b-a22b", "qwen", 235},
      {"HuggingFaceTB/SmolLM2-135M-Instruct", "SmolLM", 0.135},
      {"llama3.1:8b", "llama", 8},
      {"Meta-Llama-3-70B", "Llama", 70},
      {"mixtral-8x7b", "mixtral", std::nullopt},
      {"glm-4-chat-1m", "glm", std::nullopt},
      {"o3-mini", "", std::nullopt}};
  for (const auto& [name, family, billions] : cases) {
    EXPECT_EQ(lineage_of({.model = name}).family, family);
    EXPECT_EQ(lineage_of({.model = name}).billions, billions) << name;
  }
  const Lineage given = lineage_of({.model = "qwen-7b", .family = "Mine", .billions = 3});
  EXPECT_EQ(given.family, "Mine");
  EXPECT_EQ(given.billions, 3);
  EXPECT_FALSE(given.guessed);
}

}  // namespace
}  // namespace demur::benchmarks
