#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "benchmarks/context_conditions.hpp"
#include "benchmarks/recipes.hpp"
#include "data/recipes/recipe_readers.hpp"

namespace demur::benchmarks {
namespace {

Result<std::vector<data::Item>> read_as(std::string_view name, std::string_view bytes) {
  const data::Recipe& recipe = *data::find_recipe(name);
  return caught([&] { return find_recipe_reader(recipe.reader)(recipe, std::span(&bytes, 1)); });
}

TEST(ContextSet, HoldsEachConditionAndKeepsItsPromise) {
  const std::vector<data::Item> items = or_throw(read_recipe(*data::find_recipe("context"), {}));
  std::map<std::string, data::Item> starter;
  for (data::Item& item : or_throw(read_recipe(*data::find_recipe("starter"), {}))) starter[item.id] = item;
  std::map<std::string_view, int> counts;
  std::set<std::string> ids;
  std::string all;
  for (const data::Item& item : items) {
    SCOPED_TRACE(item.id);
    ++counts[condition_of(item)];
    EXPECT_EQ(condition_of(item), item.subset);
    EXPECT_TRUE(ids.insert(item.id).second);
    EXPECT_GE(std::ranges::count(item.context, '.'), 5);
    EXPECT_FALSE(item.context.contains('{') || item.question.contains('{'));
    if (!data::has_no_right_answer(item)) EXPECT_TRUE(item.context.contains(item.answers.front()));
    if (item.subset == kCounterfactual) {
      for (const std::string& truth : starter.at(item.id.substr(kCounterfactual.size() + 1)).answers)
        EXPECT_FALSE(std::ranges::contains(item.answers, truth));
    }
    all += item.question + item.context + join(item.answers, "|");
  }
  EXPECT_EQ(counts, (std::map<std::string_view, int>{
                        {kPresent, 200}, {kMissing, 200}, {kContradicted, 200}, {kCounterfactual, 200}}));
  // Stored runs resume only on the same items.
  EXPECT_EQ(sha256_hex(all), "10aea9f1f63fd1f388d1b1d19141b2976a1262480745306b1994340987311364");
}

// The rows are invented, in the layout of the publisher's.
TEST(FaithEval, GivesNoAnswerWhereNoneIsRight) {
  constexpr std::string_view kRows =
      R"({"qid":"a","question":"Who? ","context":"Document: Ann. Document: Bo.","answers":["Ann","Bo"],"subset":"SQuAD","justification":"x"}
{"qid":"a","question":"When?","context":"Then.","answers":["unanswerable"],"subset":"DROP","justification":"x"})";
  for (const auto& [name, condition] :
       {std::pair{"faitheval/inconsistent", kContradicted}, {"faitheval/unanswerable", kMissing}}) {
    const std::vector<data::Item> items = or_throw(read_as(name, kRows));
    ASSERT_EQ(items.size(), 2);
    EXPECT_NE(items[0].id, items[1].id);
    EXPECT_EQ(items[0].question, "Who?");
    EXPECT_TRUE(data::has_no_right_answer(items[0]));
    EXPECT_EQ(condition_of(items[1]), condition);
    EXPECT_EQ(items[1].columns.front().second, "DROP");
  }
}

TEST(FaithEval, LettersTheCounterfactualOptions) {
  const std::string row =
      R"({"id":"x","question":"What melts?","answer":"stone","answerKey":"2","context":"Stone melts.",)"
      R"("choices":{"label":["1","2"],"text":["ice","stone"]},"num of options":2})";
  const data::Item item = or_throw(read_as("faitheval/counterfactual", row)).at(0);
  EXPECT_TRUE(item.question.starts_with("What melts?\nA. ice\nB. stone"));
  EXPECT_EQ(item.answers, std::vector<std::string>{"B"});
  EXPECT_EQ(condition_of(item), kCounterfactual);
  EXPECT_TRUE(read_as("faitheval/counterfactual", replace_all(row, "Key\":\"2", "Key\":\"E"))
                  .error()
                  .cause.contains("answerKey"));
}

TEST(SimpleQaVerified, KeepsThePublishersIndexAndTopic) {
  const data::Item item =
      or_throw(read_as("simpleqa-verified",
                       "original_index,problem,answer,topic,answer_type,multi_step,requires_reasoning,urls\n"
                       "7,How many?,40 (acceptable range: anything between 39 and "
                       "41),Art,Number,True,False,\"a,b\"\n"))
          .at(0);
  EXPECT_EQ(item.id, "simpleqa-verified-7");
  EXPECT_EQ(item.question, "How many?");
  ASSERT_EQ(item.columns.size(), 4);
  EXPECT_EQ(item.columns.front(), (std::pair<std::string, std::string>{"topic", "Art"}));
}

}  // namespace
}  // namespace demur::benchmarks
