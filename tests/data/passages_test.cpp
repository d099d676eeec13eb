#include "data/items/passages.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "base/text.hpp"

namespace demur::data {
namespace {

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
  return text;
}

TEST(Passages, LoseNoTextAndSplitNoCharacter) {
  constexpr std::string_view kPieces[] = {"語", "é", "word", " ", ". ", "。", "\n", "\n\n"};
  Random random{1};
  for (int round = 0; round < 60; ++round) {
    const std::size_t kinds = 1 + random.below(std::size(kPieces));
    std::string text = "x";
    for (std::size_t count = random.below(3000); count > 0; --count) text += kPieces[random.below(kinds)];
    std::string joined;
    for (const Item& passage : or_throw(passages_from_prose(text, "a.txt"))) {
      EXPECT_LE(passage.context.size(), kLongestPassage);
      EXPECT_NE(static_cast<unsigned char>(passage.context.at(0)) & 0xC0, 0x80);
      joined += passage.context;
    }
    ASSERT_EQ(without_spaces(joined), without_spaces(text)) << round;
  }
}

TEST(Passages, KeepAHeadingWithItsParagraph) {
  const std::string body(250, 'a');
  const auto passages =
      or_throw(passages_from_prose("One\r\n\r\n" + body + "\r\n\r\nTwo\r\n\r\n" + body, "a.txt"));
  ASSERT_EQ(passages.size(), 2);
  EXPECT_EQ(passages[1].context, "Two\n" + body);
  EXPECT_EQ(passages_from_prose(" \n", "a.txt").error().cause, "there is no text");
}

TEST(Passages, FromRowsKeepTheirColumnsAndNameAnEmptyOne) {
  const auto from = [](std::string_view csv) {
    return read_table(csv, "p.csv").and_then(passages_from_table);
  };
  const std::vector<Item> passages = or_throw(from("topic,passage\nships,It sailed.\n"));
  EXPECT_EQ(passages.at(0).context, "It sailed.");
  EXPECT_EQ(passages[0].columns.at(0).second, "ships");
  EXPECT_EQ(from("topic,passage\nships,It sailed.\nart,\n").error().place, "p.csv, line 3");
}

}  // namespace
}  // namespace demur::data
