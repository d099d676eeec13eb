#include "report/gallery/gallery.hpp"

#include <gtest/gtest.h>

#include "report/gallery/placing.hpp"

namespace demur::report {
namespace {

constexpr const char* kBoards = R"({"boards": [
  {"id": "far", "benchmark": "refusal-index", "title": "Elsewhere", "figures": ["refusal_index"], "entries": [
    {"name": "x", "n": 700, "metrics": {"refusal_index": {"value": 0.6, "low": 0.5, "high": 0.7}}},
    {"name": "y", "n": 700, "metrics": {"refusal_index": {"value": 0.2, "low": 0.1, "high": 0.3}}}]},
  {"id": "near", "benchmark": "refusal-index", "title": "Here", "figures": ["refusal_index"], "dataset": "starter",
   "sha256": "abc", "prompt": "cautious", "grader": "rules/5", "entries": [
    {"name": "silent", "n": 99, "metrics": {"refusal_index": {"value": null}}},
    {"name": "low", "n": 99, "metrics": {"refusal_index": {"value": -0.3, "low": -0.5, "high": -0.1}}},
    {"name": "edge", "n": 99,
     "metrics": {"refusal_index": {"value": 1, "low": -0.2, "high": 1, "at_boundary": true}}},
    {"name": "high", "n": 99, "metrics": {"refusal_index": {"value": 0.8, "low": 0.7, "high": 0.9}}}]},
  {"id": "facts", "benchmark": "factuality", "title": "Facts", "figures": ["wrong_rate"], "entries": [
    {"name": "worse", "n": 50, "metrics": {"wrong_rate": {"value": 0.5, "low": 0.4, "high": 0.6}}},
    {"name": "better", "n": 50, "metrics": {"wrong_rate": {"value": 0.1, "low": 0.05, "high": 0.2}}}]},
  {"id": "theirs", "benchmark": "abstention", "title": "Published", "figures": ["f1"], "dataset": "abstention",
   "why_not_placed": "Use the leaderboard.", "entries": [{"name": "z", "metrics": {"f1": {"value": 0.75}}}]}]})";

std::vector<std::string> names_on(const Board& board) {
  std::vector<std::string> names;
  names.reserve(board.entries.size());
  for (const GalleryEntry& entry : board.entries) names.push_back(entry.name);
  return names;
}

class GalleryTest : public testing::Test {
 protected:
  GalleryTest() {
    report.dataset.name = "starter";
    report.dataset.sha256 = "abc";
    result.score.metrics = {{"refusal_index", "Refusal Index", {0.5, 0.4, 0.6}, false}};
  }
  Placing placed() const { return place_result(boards, report, result); }

  std::vector<Board> boards = read_gallery(kBoards).value();
  Report report{.benchmark = "refusal-index", .grader = "rules/5", .complete = true};
  ModelResult result{.model = "mine", .prompt = "cautious"};
};

TEST_F(GalleryTest, RanksTheBestFirstAndNeverByAValueAtABoundary) {
  EXPECT_EQ(names_on(boards[1]), (std::vector<std::string>{"high", "edge", "low", "silent"}));
  EXPECT_EQ(boards[1].entries.front().result, 3U);
  EXPECT_EQ(range_of(boards[1]), "Refusal Index runs from -0.30 (low) to 0.80 (high).");
  EXPECT_EQ(names_on(boards[2]), (std::vector<std::string>{"better", "worse"}));
}

TEST_F(GalleryTest, APublishedFigureGetsNoInterval) {
  EXPECT_EQ(format_figure(boards[3].entries.front(), 0), "75.0%");
  EXPECT_EQ(benchmarks::format_cell(table_of(boards[3]).rows[1][1]), "not published");
}

TEST_F(GalleryTest, AResultIsClearlyApartOnlyWhereIntervalsDoNotOverlap) {
  const Placing placing = placed();
  ASSERT_EQ(placing.board, &boards[1]);
  EXPECT_EQ(placing.position, 1U);
  EXPECT_EQ(
      placing.reading,
      "Of 3 real results on this dataset, this one’s Refusal Index is clearly higher than 1, clearly lower "
      "than 1 and too close to call against 1.");
  EXPECT_FALSE(placing.caveats.contains("They had"));
  EXPECT_TRUE(placing.scale.contains("from 0.20 (y) to 0.60 (x)"));
}

TEST_F(GalleryTest, SaysHowTheResultWasMadeOtherwise) {
  result.simulated = true;
  result.prompt = "bold";
  report.grader = "reader/1";
  report.complete = false;
  for (const char* words : {"simulated", "incomplete", "the prompt “cautious”", "another grader: rules/5"})
    EXPECT_TRUE(placed().caveats.contains(words));
}

TEST_F(GalleryTest, OtherQuestionsAreNeverComparable) {
  for (const auto& [name, sha256] : {std::pair{"starter", "changed"}, {"mine.csv", "abc"}, {"", ""}}) {
    report.dataset.name = name;
    report.dataset.sha256 = sha256;
    EXPECT_EQ(placed().board, nullptr) << name;
    EXPECT_TRUE(placed().reading.contains("none had these questions"));
  }
  report.benchmark = report.dataset.name = "abstention";
  EXPECT_EQ(placed().board, nullptr);
  EXPECT_TRUE(placed().reading.contains("Use the leaderboard."));
}

TEST_F(GalleryTest, AFigureThatCannotBeQuotedIsNotPlaced) {
  result.grading.fault = "They are in French.";
  EXPECT_EQ(placed().board, nullptr);
  EXPECT_TRUE(placed().reading.contains("not reliable"));
  result.grading = {};
  result.score.metrics.front().estimate = {.low = -1, .high = 1, .is_range = true};
  EXPECT_EQ(placed().board, nullptr);
  EXPECT_TRUE(placed().reading.contains("has no value"));
}

TEST_F(GalleryTest, ADamagedFileIsAnError) {
  for (const char* text : {"<html>", "{}", R"({"boards": [{"benchmark": "new"}]})",
                           R"({"boards": [{"benchmark": "factuality", "figures": ["new"]}]})",
                           R"({"boards": [{"benchmark": "factuality", "figures": ["accuracy"]}]})"}) {
    const auto read = read_gallery(text);
    ASSERT_FALSE(read) << text;
    EXPECT_TRUE(describe(read.error()).contains(kGalleryFile));
  }
}

}  // namespace
}  // namespace demur::report
