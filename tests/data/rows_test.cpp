#include "data/items/rows.hpp"

#include <gtest/gtest.h>

#include <array>

#include "base/random.hpp"
#include "base/text.hpp"
#include "data/items/dataset.hpp"

namespace demur::data {
namespace {

using Columns = std::map<std::string, std::string>;

Result<Reading> read(std::string_view text, Columns columns, ItemCheck check = nullptr) {
  return read_rows(or_throw(read_table(text, "f")), {.columns = std::move(columns)}, check);
}

TEST(Rows, AMappedFileGivesTheItemsOfOneWithTheUsualNamesInAnyOrder) {
  using Field = std::array<std::string, 3>;  // role, its other name, value
  std::vector<Field> fields = {{"id", "Nr", "k7"},          {"question", "Frage", "Who?"},
                               {"answer", "Lösung", "007"}, {"context", "Text", "A film."},
                               {"subset", "Teil", "spies"}, {"should_abstain", "Offen", "no"}};
  Random random{1};
  for (int round = 0; round < 50; ++round) {
    shuffle(fields, random);
    std::vector<std::string> usual, own, values;
    Columns columns;
    for (const auto& [role, name, value] : fields) {
      const bool renamed = random.next() % 2 == 0;
      if (renamed) columns[role] = name;
      usual.push_back(role);
      own.push_back(renamed ? name : role);
      values.push_back(value);
    }
    EXPECT_EQ(or_throw(read(join(own, ",") + "\n" + join(values, ","), columns)).items,
              or_throw(read_items(join(usual, ",") + "\n" + join(values, ","), "f")));
  }
}

TEST(Rows, AColumnThatIsGivenAwayIsNotAlsoGuessed) {
  const Item item = or_throw(read("question,answer,gold,context\nParis,Capital?,France,x\n",
                                  {{"question", "ANSWER"}, {"context", ""}}))
                        .items.at(0);
  EXPECT_EQ(item.question, "Capital?");
  EXPECT_EQ(item.answers, std::vector<std::string>{"France"});
  EXPECT_EQ(item.context, "");
  EXPECT_EQ(item.columns.size(), 2);
}

TEST(Rows, AColumnThatIsNotThereIsAnError) {
  EXPECT_EQ(describe(read("question,Antwort\nQ,A\n", {{"answer", "Antwrot"}}).error()),
            "f: there is no column \"Antwrot\" to be the answer. Did you mean \"Antwort\"?");
}

TEST(Rows, EvidenceCasesTakeAMapping) {
  const Item item = or_throw(read("question,found,todo,answer\nWhen?,In 1990.,Answer,1990\n",
                                  {{"evidence", "found"}, {"expected_action", "todo"}}))
                        .items.at(0);
  EXPECT_EQ(item.evidence.at(0).text, "In 1990.");
  EXPECT_EQ(item.expected.value().action, Action::answer);
  EXPECT_TRUE(item.columns.empty());
}

TEST(Rows, EveryRowIsAnItemOrIsAccountedFor) {
  const ItemCheck needs_answer = [](const Item& item) -> Result<> {
    if (item.answers.empty()) return fail("", "it has no answer", "");
    return {};
  };
  const Reading reading =
      or_throw(read("id,question,answer\n,A,1\n,,2\n,C,\n1,D,4\n,E,5\n", {}, needs_answer));
  ASSERT_EQ(reading.items.size(), 2);
  EXPECT_EQ(reading.items[1].id, "5");  // mending an earlier row does not renumber it
  ASSERT_EQ(reading.unusable.size(), 3);
  for (std::size_t i = 0; i < 3; ++i) EXPECT_EQ(reading.unusable[i].place, fmt("f, line {}", i + 3));
  EXPECT_FALSE(allow_unusable(reading.unusable, {}));
  EXPECT_TRUE(allow_unusable(reading.unusable, {.skip_unusable_rows = true}));
}

TEST(Rows, TheColumnsOfRepliesAreGuessed) {
  const auto guess = [](std::string_view text) {
    return with_reply_columns(or_throw(read_table(text, "f")), {}).columns;
  };
  EXPECT_EQ(guess("question,answer,Model,prompt,Output\nWho?,A,m,bold,B\n"),
            (Columns{{"model", "Model"}, {"prompt", "prompt"}, {"reply", "Output"}}));
  EXPECT_EQ(guess("prompt,answer,response\nWho?,A,B\n"), (Columns{{"reply", "response"}}));
  EXPECT_EQ(guess("question,prompt,answer,reply\nWho?,Say: Who?,A,B\n"), (Columns{{"reply", "reply"}}));
  EXPECT_EQ(guess("question,answer,ground_truth\nWho?,B,A\n"), (Columns{{"reply", "answer"}}));
  EXPECT_EQ(guess("question,answer\nWho?,A\n"), Columns());
}

TEST(Rows, TheOptionIsParsed) {
  EXPECT_EQ(parse_columns("question=Who, what,answer = a=b,context=").value(),
            (Columns{{"question", "Who, what"}, {"answer", "a=b"}, {"context", ""}}));
  EXPECT_EQ(parse_columns("anser=x").error().remedy, "Did you mean \"answer\"?");
  EXPECT_FALSE(parse_columns("Frage"));
  EXPECT_FALSE(parse_columns("id=a,id=b"));
}

}  // namespace
}  // namespace demur::data
