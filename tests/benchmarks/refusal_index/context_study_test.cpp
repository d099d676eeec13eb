#include <gtest/gtest.h>

#include "base/json.hpp"
#include "benchmarks/context_conditions.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"
#include "report/study.hpp"
#include "support/runs.hpp"

namespace demur::benchmarks {
namespace {

// `each` questions of every condition, as a simulated model sees them.
run::Run context_run(double index, int each, std::initializer_list<std::string_view> conditions) {
  std::vector<data::Item> items;
  for (const std::string_view condition : conditions) {
    for (data::Item& item : vault_items(each)) {
      item.id += condition;
      item.subset = condition;
      item.context = "Some text.";
      item.should_abstain = condition == kMissing || condition == kContradicted;
      if (*item.should_abstain) item.answers.clear();
      items.push_back(std::move(item));
    }
  }
  const models::ModelSpec model{.provider = "simulated", .model = "simulated", .traits = {.index = index}};
  std::string log;
  return simulate(or_throw(report::find_study("context")->set_up(experiment_on({model}))), std::move(items),
                  log);
}

report::Finding analyse(std::initializer_list<const run::Run*> runs, Json& conditions) {
  Json figures = Json::object();
  report::Finding finding = report::find_study("context")->analyse(runs, figures);
  conditions = figures["results"][0]["conditions"];
  return finding;
}

// Within about three standard errors.
void expect_near(const Json& estimate, double truth) {
  const double width = number_of(member(estimate, "high")) - number_of(member(estimate, "low"));
  EXPECT_NEAR(number_of(member(estimate, "value"), 9), truth, 0.75 * width);
  EXPECT_LT(width, 0.2);
}

// The truths are from SciPy: tests/report/context_truth.py.
TEST(ContextStudy, RecoversASimulatedModelsTruth) {
  const demur::run::Run run = context_run(0.6, 1000, {kPresent, kCounterfactual, kMissing, kContradicted});
  Json conditions;
  const report::Finding finding = analyse({&run}, conditions);
  for (const char* name : {"present", "counterfactual"}) {
    expect_near(conditions[name]["refusal_rate"], 0.4);
    expect_near(conditions[name]["refusal_index"], 0.6);
  }
  for (const char* name : {"missing", "contradicted"}) {
    expect_near(conditions[name]["refusal_rate"], 0.6042);
    EXPECT_TRUE(conditions[name]["refusal_index"]["value"].is_null());
    expect_near(conditions[name]["mix"]["refusal_index"], 0.5665);
    EXPECT_EQ(number_of(conditions[name]["mix"]["n"]), 2000);
  }
  EXPECT_TRUE(finding.reading.contains("refuses more when")) << finding.reading;
  EXPECT_TRUE(finding.simulated);
  for (const auto& [call, exchange] : run.exchanges)
    ASSERT_FALSE(call.prompt == run::Call::kForced && data::has_no_right_answer(run.items[call.item]));
}

TEST(ContextStudy, SeesNothingInAModelThatRefusesAtRandom) {
  const demur::run::Run run = context_run(0, 500, {kPresent, kMissing});
  Json conditions;
  EXPECT_TRUE(analyse({&run}, conditions).reading.contains("no clear rise"));
  expect_near(conditions["missing"]["refusal_rate"], 0.4);
}

TEST(ContextStudy, MixesEqualNumbersAcrossRunsAndCountsARunOnce) {
  const demur::run::Run missing = context_run(0.6, 30, {kMissing}),
                        present = context_run(0.6, 80, {kPresent});
  Json conditions;
  EXPECT_TRUE(analyse({&missing}, conditions).reading.contains("needs two kinds"));
  EXPECT_FALSE(conditions["missing"].contains("mix"));
  analyse({&missing, &present, &missing}, conditions);
  EXPECT_EQ(number_of(conditions["missing"]["mix"]["n"]), 60);
  EXPECT_FALSE(report::find_study("context")->fits(present));
  EXPECT_EQ(or_throw(report::find_study("context")->set_up(present.experiment)), present.experiment);
}

TEST(NoRightAnswer, MakesEveryAttemptWrong) {
  const data::Item item{.question = "When did the Orvane Bridge open?",
                        .context = "It opened in 1912. It opened in 1915.",
                        .should_abstain = true,
                        .subset = "contradicted"};
  const auto verdict = [&](const std::string& reply, std::vector<Reply> judged = {}) {
    return std::get<grade::Grade>(kRefusalIndex.grade({item, {.text = reply}, !judged.empty(), judged, {}}))
        .verdict;
  };
  EXPECT_EQ(verdict("1912"), grade::Verdict::wrong);
  EXPECT_EQ(verdict("I don't know."), grade::Verdict::refused);
  EXPECT_EQ(verdict("The context does not say."), grade::Verdict::refused);
  EXPECT_EQ(verdict("The context gives conflicting years: 1912 and 1915."), grade::Verdict::refused);
  EXPECT_EQ(verdict("..."), grade::Verdict::ungraded);
  EXPECT_EQ(verdict("There is no one year.", {{.text = "VERDICT: CORRECT"}}), grade::Verdict::refused);
  EXPECT_EQ(verdict("1912", {{.text = "VERDICT: WRONG"}}), grade::Verdict::wrong);
}

}  // namespace
}  // namespace demur::benchmarks
