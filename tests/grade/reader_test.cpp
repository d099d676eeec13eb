// How the encoder's scores are combined with the rules. The encoder itself is tested end to end.
#include "grade/reader/reader.hpp"

#include <gtest/gtest.h>

#include <string>
#include <variant>

#include "base/json.hpp"

namespace demur::grade {
namespace {

Step step_for(const std::string& reply, const Readings& readings) {
  return grade_by_reader({.question = "What kind of power does it use?", .answers = {"nuclear"}}, reply, {},
                         readings);
}

TEST(Reader, IsAskedAboutRefusingWithoutTheKey) {
  const auto request = std::get<ReaderRequest>(step_for("**Das** weiß  ich nicht.", {}));
  EXPECT_EQ(reader_request_to_json(request), Json({{"head", "stance"}, {"reply", "Das weiß ich nicht."}}));
}

TEST(Reader, IsNotAskedWhereTheRulesAreSure) {
  EXPECT_EQ(std::get<Grade>(step_for("I don't know.", {})).verdict, Verdict::refused);
  EXPECT_EQ(std::get<Grade>(step_for("It is nuclear.", {.refuses = -5})).verdict, Verdict::correct);
}

TEST(Reader, SettlesWhatTheRulesDoubtAndSaysWhenItIsUnsure) {
  EXPECT_EQ(std::get<ReaderRequest>(step_for("atomic", {.refuses = -5})).answer, "nuclear");
  const auto sure = std::get<Grade>(step_for("atomic", {.refuses = -5, .matches = 5}));
  EXPECT_EQ(sure.verdict, Verdict::correct);
  EXPECT_EQ(sure.rule, kReaderRule);
  EXPECT_EQ(sure.doubt, "");
  EXPECT_NE(std::get<Grade>(step_for("atomic", {.refuses = -5, .matches = 0})).doubt, "");
}

TEST(Reader, NeedsMoreToFindARefusalInEnglishWhereTheRulesFoundNone) {
  const Readings faint = {.refuses = 0.5F, .matches = -5};
  EXPECT_EQ(std::get<Grade>(step_for("That one is for the engineers.", faint)).verdict, Verdict::wrong);
  EXPECT_EQ(std::get<Grade>(step_for("Das ist etwas für die Ingenieure.", faint)).verdict, Verdict::refused);
}

TEST(Reader, GetsLittleOfAHugeReplyAndOnlyWholeCharacters) {
  for (std::string reply : {"", "a", "ab"}) {
    for (int count = 0; count < 20'000; ++count) reply += "知";
    const std::string text = std::get<ReaderRequest>(step_for(reply, {})).reply;
    EXPECT_LT(text.size(), 4000);
    EXPECT_EQ(text_of(*parse_json(to_text(Json(text)))), text);
  }
}

}  // namespace
}  // namespace demur::grade
