#include "grade/text/normalize.hpp"

#include <gtest/gtest.h>

namespace demur::grade {
namespace {

TEST(Normalize, GivesOneSpelling) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"The Twenty-First Café.", "21 cafe"},
      {"Cafe\u0301", "cafe"},
      {"Straße & Øresund", "strasse and oresund"},
      {"**1,234,567.50**", "1234567.5"},
      {"1,00,000", "100000"},
      {"1, 912", "1 912"},
      {"two million five hundred thousand and six", "2500006"},
      {"one two", "1 2"},
      {"2.187 billion", "2187000000"},
      {"−0.50", "-0.5"},
      {"1990-1995", "1990 1995"},
      {"1994⁶", "1994 6"},
      {"٤٢", "42"},
      {"don’t", "do not"},
      {"vitamin A", "vitamin a"},
      {"The", "the"},
      {" € ", "€"},
      {"", ""},
  };
  for (const auto& [text, plain] : cases) EXPECT_EQ(normalize(text), plain) << text;
}

TEST(Tokenize, KeepsPlacesAndBreaks) {
  const std::string_view text = "Dr. Éva Kiss, of Pécs. Yes";
  const auto tokens = tokenize(text);
  EXPECT_EQ(split_at(tokens, Gap::sentence).size(), 2);
  EXPECT_EQ(quote(text, slice(tokens, split_at(tokens, Gap::comma).front())), "“Dr. Éva Kiss”");
}

}  // namespace
}  // namespace demur::grade
