#include "run/experiment/experiment.hpp"

#include <gtest/gtest.h>

#include "base/json.hpp"

namespace demur::run {
namespace {

// The smallest experiment, with these fields put over it.
Result<Experiment> read_with(const std::string& fields) {
  Json object = *parse_json(
      R"({"version": 1, "benchmark": "refusal-index", "dataset": "starter", "models": [{"provider": "simulated"}]})");
  object.update(*parse_json("{" + fields + "}"));
  return read_experiment(object, "e.json");
}

std::string served_model(const std::string& fields) {
  return R"("models": [{"provider": "openai-compatible", "model": "m", )" + fields + "}]";
}

TEST(Experiment, FillsInDefaults) {
  const Experiment experiment = *read_with("");
  ASSERT_EQ(experiment.prompts.size(), 1);
  EXPECT_EQ(experiment.prompts[0].name, "balanced");
  EXPECT_FALSE(experiment.forced_prompt.empty());
  EXPECT_FALSE(experiment.limit);
  EXPECT_FALSE(experiment.judge);
}

TEST(Experiment, ReadsBackAsWritten) {
  const Experiment experiment = *read_with(
      R"("limit": 20, "seed": 9007199254740991, "prompts": ["bold", {"name": "none", "system": ""}], )" +
      served_model(R"("base_url": "http://127.0.0.1:1/v1", "temperature": 0.7, "max_tokens": 9)"));
  EXPECT_TRUE(*read_experiment(experiment_to_json(experiment), "") == experiment);
}

TEST(Experiment, NamesTheFieldAndTheWayOut) {
  const std::pair<std::string, std::string> cases[] = {
      {R"("promts": [])", R"(e.json, "promts": there is no such field. Did you mean "prompts"?)"},
      {R"("version": 2)", "newer"},
      {R"("limit": 0)", "out of range"},
      {R"("limit": 1.5)", "whole number"},
      {R"("limit": "5")", "without quotes"},
      {R"("prompts": ["cautous"])", R"(Did you mean "cautious"?)"},
      {R"("prompts": ["bold", "bold"])", "two prompts"},
      {R"("models": [{"provider": "simulated"}, {"provider": "simulated"}])", "two models"},
      {R"("models": [3])", "models[0]"},
      {R"("judge": {"provider": "simulated"})", "cannot judge"},
      {served_model(R"("base_url": "localhost:8080")"), "models[0].base_url"},
  };
  for (const auto& [fields, message] : cases) {
    const auto read = read_with(fields);
    ASSERT_FALSE(read) << fields;
    EXPECT_TRUE(describe(read.error()).contains(message)) << describe(read.error());
  }
}

TEST(Experiment, NeitherKeepsNorRepeatsAMisplacedKey) {
  for (const char* fields :
       {R"("base_url": "http://h", "api_key": "sk-secret")",
        R"("base_url": "http://h", "key_env": "sk-secret")", R"("base_url": "http://me:sk-secret@h")",
        R"("base_url": "http://h/?key=sk-secret")"}) {
    const auto read = read_with(served_model(fields));
    ASSERT_FALSE(read) << fields;
    EXPECT_FALSE(describe(read.error()).contains("secret"));
  }
}

}  // namespace
}  // namespace demur::run
