#include <gtest/gtest.h>

#include "base/text.hpp"
#include "benchmarks/recipes.hpp"

namespace demur::benchmarks {
namespace {

// The real file has not been seen, so this has only its reported columns and size.
TEST(Factuality, ReadsAFileLaidOutAsAaOmnisciences) {
  std::string file = "domain,topic,subtopic,question_id,question,answer\n";
  for (int row = 1; row <= 600; ++row)
    file += fmt("Law,Contracts,Offers,{0},\"Which rule, of {0}?\",Rule {0}\n", row);
  const data::Recipe& recipe = *data::find_recipe("aa-omniscience");
  const std::vector<data::Item> items = or_throw(read_recipe(recipe, {&file, 1}));
  ASSERT_EQ(items.size(), 600);
  EXPECT_EQ(items[6],
            (data::Item{.id = "7",
                        .question = "Which rule, of 7?",
                        .answers = {"Rule 7"},
                        .columns = {{"domain", "Law"}, {"topic", "Contracts"}, {"subtopic", "Offers"}}}));
  EXPECT_TRUE(recipe.description.contains("Unchecked"));
}

}  // namespace
}  // namespace demur::benchmarks
