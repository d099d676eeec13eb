#include "report/exports/escape.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "data/tables/table.hpp"

namespace demur::report {
namespace {

TEST(Escape, AnyTextIsOneCellThatNoSpreadsheetRuns) {
  constexpr std::string_view kPieces[] = {"=", "+", "-", "@", ",", ";", "\"", "\n", "\t", " ", "a", "é", "1"};
  Random random{9};
  for (int round = 0; round < 1000; ++round) {
    std::string text;
    for (std::size_t count = random.below(6); count > 0; --count)
      text += kPieces[random.below(std::size(kPieces))];
    const data::Table table =
        data::read_table(fmt("id,question,answer\n1,{},z\n", csv_text(text)), "f").value();
    ASSERT_EQ(table.rows.size(), 1U) << text;
    const std::string& cell = table.rows[0].cells[1].text;
    EXPECT_TRUE(trim(cell) == trim(text) || trim(cell) == trim("'" + text)) << text;
    EXPECT_NE(trim(cell).find_first_of("=+-@"), 0U) << text;
  }
}

TEST(Escape, XmlHoldsNoMarkupAndNoForbiddenLetter) {
  EXPECT_EQ(xml_text("<a b=\"c\">&\x01\xFF"), "&lt;a b=&quot;c&quot;&gt;&amp;\uFFFD\uFFFD");
}

}  // namespace
}  // namespace demur::report
