#include "benchmarks/abstention/leaderboard.hpp"

#include <gtest/gtest.h>

#include "base/json.hpp"

namespace demur::benchmarks {
namespace {

constexpr const char* kHeading = "model_name_formatted,dataset_name_formatted,f1_score\n";

std::vector<PublishedModel> models_in(const std::string& rows) {
  return or_throw(read_published_results(kHeading + rows, "r.csv"));
}

TEST(Leaderboard, KeepsAModelThatLacksASubsetAfterTheRest) {
  const auto models =
      models_in("part,x,1\nlow,x,0.25\nlow,y,0.25\nnone,z,1\nhigh,x,0.5\nhigh,y,1\nhigh,z,0\n");
  EXPECT_EQ(leaderboard_to_json(rank_on(models, {"x", "y"})), Json::parse(R"([
      {"model": "high", "f1": 75, "subsets": 2, "comparable": true},
      {"model": "low", "f1": 25, "subsets": 2, "comparable": true},
      {"model": "part", "f1": 100, "subsets": 1, "comparable": false},
      {"model": "none", "f1": null, "subsets": 0, "comparable": false}])"));
  EXPECT_TRUE(common_subsets(models).empty());
}

TEST(Leaderboard, GivesEqualMeansOneRank) {
  const Leaderboard board = rank_as_published(models_in("a,x,0.5\nb,x,0.25\nc,x,0.5\n"));
  std::vector<std::size_t> ranks;
  ranks.reserve(board.rows.size());
  for (const LeaderboardRow& row : board.rows) ranks.push_back(row.rank);
  EXPECT_EQ(ranks, (std::vector<std::size_t>{1, 1, 3}));
  EXPECT_TRUE(board.notes.empty());
}

TEST(Leaderboard, WarnsOfDifferentSubsetsEvenIfEquallyMany) {
  const Leaderboard board = rank_as_published(models_in("a,x,0.5\nb,y,0.25\n"));
  ASSERT_EQ(board.notes.size(), 1);
  EXPECT_TRUE(board.notes[0].contains("different subsets"));
}

TEST(Leaderboard, NamesTheLineOfABadResult) {
  for (const std::string row : {"b,x,NA\n", "b,x,82.9\n", "a,x,0.5\n"})
    EXPECT_EQ(read_published_results(kHeading + ("a,x,0.5\n" + row), "r.csv").error().place, "r.csv, line 3");
}

TEST(Leaderboard, ItsRecipeIsPinnedAndIsNotADataset) {
  const data::Recipe& recipe = published_results_recipe();
  ASSERT_EQ(recipe.files.size(), 1);
  EXPECT_EQ(recipe.files[0].sha256.size(), 64);
  EXPECT_EQ(data::find_recipe(recipe.name), nullptr);
}

}  // namespace
}  // namespace demur::benchmarks
