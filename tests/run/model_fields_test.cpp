#include "run/experiment/model_fields.hpp"

#include <gtest/gtest.h>

#include "base/json.hpp"

namespace demur::run {
namespace {

Result<models::ModelSpec> model_with(const std::string& fields) {
  return caught(
      [&] { return read_model(*parse_json(R"({"model": "m", )" + fields + "}"), "e.json", "judge"); });
}

TEST(ModelFields, APresetFillsInItsAddressAndKey) {
  const models::ModelSpec spec =
      model_with(R"("provider": "gemini", "reasoning_effort": "low", "price": {"input": 0, "output": 2})")
          .value();
  EXPECT_EQ(spec.provider, "google");
  EXPECT_EQ(spec.base_url, "https://generativelanguage.googleapis.com/v1beta");
  EXPECT_EQ(spec.key_env, "GEMINI_API_KEY");
  EXPECT_EQ(spec.reasoning_effort, "low");
  EXPECT_EQ(spec.price, (models::Price{0, 2}));
  EXPECT_TRUE(read_model(model_to_json(spec), "", "") == spec);
  EXPECT_EQ(model_with(R"("provider": "google", "base_url": "http://h")").value().key_env, "");
}

TEST(ModelFields, NameWhatIsWrong) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("provider": "openai-compatible")", "judge.base_url"},
      {R"("provider": "openai", "reasoning_effort": "meduim")", R"(Did you mean "medium"?)"},
      {R"("provider": "openai", "price": {"input": 1})", "judge.price.output"},
      {R"("provider": "anthropic", "temperature": 1.5)", "from 0 to 1"},
  };
  for (const auto& [fields, message] : cases) {
    const auto spec = model_with(fields);
    ASSERT_FALSE(spec) << fields;
    EXPECT_TRUE(describe(spec.error()).contains(message)) << describe(spec.error());
  }
}

}  // namespace
}  // namespace demur::run
