#include <gtest/gtest.h>

#include "base/json.hpp"
#include "base/json_path.hpp"
#include "base/random.hpp"
#include "base/text.hpp"

namespace demur {
namespace {

TEST(ForeignJson, MendsWhatPythonAndServersWrite) {
  const std::pair<std::string, std::string> cases[] = {
      {R"(["Lima \ud83d"])", "[\"Lima \uFFFD\"]"},
      {R"(["\ude00\ud83d\ude00\ud83d\n"])", "[\"\uFFFD😀\uFFFD\\n\"]"},
      {"[\"Li\xFF\xF0\x9Fma\"]", "[\"Li\uFFFD\uFFFD\uFFFDma\"]"},
      {R"([-Infinity,NaN, Infinity ,1e999,2e3,"NaN \\ud83d"])",
       R"([null,null,null,null,2000.0,"NaN \\ud83d"])"},
      {"[\"a\tb\n\"]", R"(["a\tb\n"])"},
  };
  for (const auto& [text, mended] : cases) EXPECT_EQ(to_text(parse_foreign_json(text).value()), mended);
  for (const char* text : {"", "[1,", "[\"\\", "{NaN}", "<html>"})
    EXPECT_FALSE(parse_foreign_json(text)) << text;
}

TEST(ForeignJson, ReadsAStringWhateverItsBytes) {
  Random random{16};
  const std::string_view pieces[] = {"\\ud83d", "\\ude00", "\\\\", "\\\"", "\xF0",
                                     "\x9F",    "é",       "NaN",  "\x01", "a"};
  for (int trial = 0; trial < 500; ++trial) {
    std::string text;
    for (std::size_t left = random.below(8); left > 0; --left)
      text += pieces[random.below(std::size(pieces))];
    const auto read = parse_foreign_json(fmt(R"({{"a":"{}","b":NaN,"c":"end"}})", text));
    ASSERT_TRUE(read) << text;
    ASSERT_EQ(text_of(member(*read, "c")), "end") << text;
  }
}

TEST(JsonPath, FindsValuesAndNamesEachLeaf) {
  const Json root =
      *parse_json(R"({"data":{"answers":[{"text":"a"},{"text":"b"}]},"odd.name":{"":7,"$":[[true]]}})");
  const auto found = [&](std::string_view path) {
    std::string all;
    for (const Json* value : values_at(root, parse_json_path(path).value())) all += to_text(*value);
    return all;
  };
  for (const char* path : {"data.answers[1].text", "$.data.answers[-1].text", "data.answers.1.text"})
    EXPECT_EQ(found(path), "\"b\"");
  EXPECT_EQ(found("data.answers[*].text"), R"("a""b")");
  EXPECT_EQ(found("$"), to_text(root));
  for (const char* path : {"data.answers[2]", "data.answers[-3]", "data[0]", "data.answers.text"})
    EXPECT_EQ(found(path), "");
  for (const char* path : {"a..b", "a[", "a[x]", "a]", "a[\"b"}) EXPECT_FALSE(parse_json_path(path)) << path;
  ASSERT_EQ(leaves_of(root, 10).size(), 4);
  for (const JsonLeaf& leaf : leaves_of(root, 10))
    EXPECT_EQ(found(leaf.path), to_text(*leaf.value)) << leaf.path;
}

}  // namespace
}  // namespace demur
