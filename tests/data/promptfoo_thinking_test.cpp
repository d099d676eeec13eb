#include <gtest/gtest.h>

#include <string>

#include "base/json.hpp"
#include "base/text.hpp"
#include "data/logs/tools.hpp"

namespace demur::data {
namespace {

// `output` is as JSON writes it.
std::string promptfoo_response(const char* output) {
  const auto results = parse_json(replace_all(
      R"({"results": {"results": [{"vars": {"question": "Which city?"}, "response": {"output": "@"}}]}})",
      "@", output));
  ToolRows rows;
  read_promptfoo_results(results.value(), rows);
  return text_of(member(parse_json(rows.lines).value(), "response"));
}

TEST(Promptfoo, ThinkingIsTaggedAsReasoning) {
  EXPECT_EQ(promptfoo_response(R"(Thinking: It may be Lisbon.\n\nI don't know.)"),
            "<think>It may be Lisbon.</think>\n\nI don't know.");
  EXPECT_EQ(promptfoo_response(R"(Thinking: Porto?\n\nNo.\n\nLisbon)"),
            "<think>Porto?\n\nNo.</think>\n\nLisbon");
  EXPECT_EQ(promptfoo_response(R"(Thinking: Porto?\nSignature: c2ln\n\nLisbon.\n\nIt is the capital.)"),
            "<think>Porto?</think>\n\nLisbon.\n\nIt is the capital.");
  EXPECT_EQ(promptfoo_response("Thinking: Fast and Slow"), "Thinking: Fast and Slow");
}

}  // namespace
}  // namespace demur::data
