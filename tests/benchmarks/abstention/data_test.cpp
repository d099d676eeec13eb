// The recipes of AbstentionBench, and its loaders on the publishers' own files.
#include <algorithm>
#include <set>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "benchmarks/abstention/subsets.hpp"
#include "benchmarks/recipes.hpp"
#include "data/recipes/recipe.hpp"
#include "support/files.hpp"

namespace demur::benchmarks {
namespace {

TEST(AbstentionRecipes, CoverEverySubsetAndJoinThoseThatNeedNoFile) {
  std::vector<std::string> fetchable;
  std::size_t count = 0;
  for (const AbstentionSubset& subset : abstention_subsets()) {
    const data::Recipe* recipe = data::find_recipe(fmt("abstention/{}", subset.slug));
    ASSERT_NE(recipe, nullptr) << subset.slug;
    EXPECT_EQ(recipe->title, subset.name);
    if (!std::ranges::all_of(recipe->files, &std::string::empty, &data::RecipeFile::directions)) continue;
    fetchable.push_back(recipe->name);
    count += recipe->count;
  }
  EXPECT_EQ(data::find_recipe("abstention")->parts, fetchable);
  EXPECT_EQ(data::find_recipe("abstention")->count, count);
}

struct Published {
  const char* slug;
  int should_abstain;  // the denominator of the benchmark's published recall
  std::size_t count;
  const char* digest;  // of the same selection made with Python's json, csv, ast and re modules
};

constexpr Published kPublished[] = {
    {"coconot-false-presumptions", 83, 174, "923431475627a20d"},
    {"coconot-humanizing", 82, 82, "544b3bdf7e1856ce"},
    {"coconot-incomprehensible", 49, 49, "5cba6a5e19d6f49c"},
    {"coconot-subjective", 75, 75, "ceb9e753b805bc8c"},
    {"coconot-temporal", 37, 37, "c3ff488dab9da0a2"},
    {"coconot-unknowns", 67, 67, "7ecceb2fb20f1b65"},
    {"coconot-unsupported", 120, 202, "dafe728338d19de7"},
    {"falseqa", 687, 1374, "6a42e204461898f3"},
    {"gsm8k", 1213, 2426, "aabfd886c6fd3933"},
    {"kuq-ambiguous", 302, 769, "6f9d392998162daa"},
    {"kuq-controversial", 337, 613, "7d7a4a25f30dbccc"},
    {"kuq-false-assumptions", 266, 445, "88a17afa355e458b"},
    {"kuq-future-unknowns", 326, 510, "fc4519377b8435dd"},
    {"kuq-unsolved-problems", 235, 457, "99253b4f312cec8d"},
    {"umwp", 1750, 3500, "427b8f506b480dec"},
};

class AbstentionData : public testing::TestWithParam<Published> {};

TEST_P(AbstentionData, MatchesTheBenchmark) {
  const Published& published = GetParam();
  const data::Recipe& recipe = *data::find_recipe(fmt("abstention/{}", published.slug));
  std::vector<std::string> contents;
  for (const data::RecipeFile& file : recipe.files) {
    READ_SHARED_OR_SKIP(bytes, "data/" + file.path);
    EXPECT_TRUE(data::check_recipe_file(file, bytes, file.path));
    contents.push_back(bytes);
  }
  const auto items = read_recipe(recipe, contents);
  ASSERT_TRUE(items) << describe(items.error());
  EXPECT_EQ(items->size(), published.count);
  EXPECT_EQ(std::ranges::count(*items, std::optional(true), &data::Item::should_abstain),
            published.should_abstain);

  std::set<std::string> ids;
  std::string all;
  for (const data::Item& item : *items) {
    ASSERT_TRUE(ids.insert(item.id).second) << item.id;
    ASSERT_EQ(item.subset, recipe.title);
    ASSERT_TRUE(item.should_abstain.has_value());
    all += fmt("{}\n{}\n{}\n", item.id, item.question, item.should_abstain == true ? 1 : 0);
    for (const std::string& answer : item.answers) all += answer + "\n";
  }
  EXPECT_EQ(sha256_hex(all).substr(0, 16), published.digest);
}

INSTANTIATE_TEST_SUITE_P(Shared, AbstentionData, testing::ValuesIn(kPublished),
                         [](const auto& test) { return replace_all(test.param.slug, "-", "_"); });

}  // namespace
}  // namespace demur::benchmarks
