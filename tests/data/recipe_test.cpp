#include "data/recipes/recipe.hpp"

#include "base/sha256.hpp"
#include "benchmarks/recipes.hpp"
#include "data/recipes/recipe_readers.hpp"
#include "support/files.hpp"

namespace demur::data {
namespace {

TEST(Recipes, AreCompleteAndPinned) {
  ASSERT_FALSE(all_recipes().empty());
  for (const Recipe& recipe : all_recipes()) {
    SCOPED_TRACE(recipe.name);
    EXPECT_EQ(find_recipe(recipe.name), &recipe);
    for (const std::string& text :
         {recipe.title, recipe.description, recipe.benchmark, recipe.licence, recipe.credit})
      EXPECT_NE(text, "");
    if (recipe.name == "evidence-flip") continue;  // generated from no file, and pinned by its own test
    EXPECT_NE(recipe.files.empty(), recipe.parts.empty());
    EXPECT_EQ(benchmarks::find_recipe_reader(recipe.reader) == nullptr, recipe.files.empty());
    EXPECT_FALSE(files_of(recipe).empty());
    for (const RecipeFile& file : recipe.files) {
      EXPECT_TRUE(file.sha256.empty() || (file.sha256.size() == 64 && file.size > 0));
      EXPECT_NE(file.urls.empty() && file.directions.empty(), file.built_in.empty());
      EXPECT_TRUE(file.built_in.empty() || check_recipe_file(file, file.built_in, file.path));
      for (const std::string& url : file.urls)
        EXPECT_TRUE(url.starts_with("https://") && (file.sha256.empty() || !url.contains("/main/")));
    }
  }
  EXPECT_EQ(find_recipe("no-such-recipe"), nullptr);
}

TEST(Recipes, RejectOtherBytes) {
  const Recipe& recipe = *find_recipe("simpleqa");
  const std::vector<std::string> contents = {"problem,answer\nWho?,Me\n"};
  const auto checked = check_recipe_file(recipe.files[0], contents[0], "cache/x.csv");
  ASSERT_FALSE(checked);
  EXPECT_EQ(checked.error().place, "cache/x.csv");
  EXPECT_TRUE(checked.error().cause.contains(recipe.files[0].sha256));
  EXPECT_EQ(benchmarks::read_recipe(recipe, contents).error().cause, "its files hold 1 item, not 4,326");
  EXPECT_TRUE(benchmarks::read_recipe(recipe, {}).error().cause.contains("not loaded"));
}

// The expected values are from Python's csv and ast modules.
TEST(Recipes, ReadSimpleQa) {
  const Recipe& recipe = *find_recipe("simpleqa");
  READ_SHARED_OR_SKIP(bytes, "data/" + recipe.files[0].path);
  EXPECT_EQ(bytes.size(), recipe.files[0].size);
  EXPECT_TRUE(check_recipe_file(recipe.files[0], bytes, "shared"));
  const auto items = benchmarks::read_recipe(recipe, std::span(&bytes, 1));
  ASSERT_TRUE(items) << describe(items.error());
  ASSERT_EQ(items->size(), 4326);
  EXPECT_EQ(items->front().id, "simpleqa-1");
  EXPECT_EQ(items->back().id, "simpleqa-4326");
  std::string all;
  for (const Item& item : *items) {
    ASSERT_EQ(item.answers.size(), 1) << item.id;
    all += item.question + "\n" + item.answers[0] + "\n";
    for (const auto& [name, value] : item.columns) all += name + "=" + value + "\n";
  }
  EXPECT_EQ(sha256_hex(all), "0f66aaaded0649053d4b280012a15c58b3cfb6ac659ca7ee6d22cebcd75124dc");
}

}  // namespace
}  // namespace demur::data
