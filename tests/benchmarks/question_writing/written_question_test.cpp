#include "benchmarks/question_writing/written_question.hpp"

#include <gtest/gtest.h>

#include "base/text.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::string_view kPassage =
    "The Orvane Bridge opened in 1912. Élise Varnock, its engineer, spent 1,200 crowns on the text of its "
    "plaque.";

TEST(WrittenQuestion, IsReadThroughMarkdownAndChatter) {
  for (const std::string_view reply :
       {"Question: Who built the Orvane Bridge?\nAnswer: Elise Varnock.",
        "Sure:\n\n**Question:** Who built the Orvane Bridge?\r\n**Answer**: Elise Varnock",
        "### Question:\nWho built the Orvane Bridge?\n\nA: Elise Varnock\nAnswer: 3"}) {
    const WrittenQuestion written = read_written_question(reply, kPassage);
    EXPECT_EQ(written.question, "Who built the Orvane Bridge?");
    EXPECT_EQ(written.answer, "Elise Varnock");
    EXPECT_EQ(written.fault, "");
  }
}

TEST(WrittenQuestion, NamesEachFault) {
  constexpr std::string_view kCases[][3] = {
      {"What did the text of the Orvane plaque cost?", "1200 crowns", ""},
      {"When did the Orvane Bridge open?", "191", "not in the passage"},
      {"When did the Orvane Bridge open?", "1921", "not in the passage"},
      {"Did the Orvane Bridge open?", "Yes, in 1912", "yes or a no"},
      {"In 1912, when did it open?", "1912", "gives its answer away"},
      {"According to the passage, when did it open?", "1912", "refers to the passage"},
      {"The bridge opened in", "1912", "not a question"},
      {"What happened?", "its engineer, spent 1,200 crowns on the text of its plaque", "too long"},
      {"When did it open?", "", "lacks"}};
  for (const auto& [question, answer, fault] : kCases) {
    const auto found =
        read_written_question(fmt("Question: {}\nAnswer: {}", question, answer), kPassage).fault;
    EXPECT_TRUE(fault.empty() ? found.empty() : found.contains(fault)) << question << " gave " << found;
  }
  EXPECT_EQ(read_written_question("**None.**", kPassage).fault, kNoFactFound);
}

}  // namespace
}  // namespace demur::benchmarks
