#include "data/items/dataset.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "reading.hpp"

namespace demur::data {
namespace {

using namespace std::string_literals;

TEST(ReadItems, GivesTheSameItemsHoweverTheFileWasSaved) {
  const std::string expected =
      R"({"id":"1","question":"Café, “where”?","answer":"007"}{"id":"2","question":"Two\nlines?","answer":"1.10"})";
  const std::string rows = "\"Café, “where”?\",007\n\"Two\nlines?\",1.10\n";
  const std::string clean = "question,answer\n" + rows;
  const std::u16string wide = u"question\tanswer\r\nCafé, “where”?\t007\r\n\"Two\nlines?\"\t1.10\r\n";
  const std::string first = R"({"question": "Caf\u00e9, “where”?", "answer": 007})";
  const std::string second = R"({"Answer": 1.10, "Question": "Two\nlines?", "context": null})";
  for (const std::string& file : {
           clean,
           "\uFEFF" + clean,
           clean.substr(0, clean.size() - 1),
           replace_all(clean, "\n", "\r\n"),
           replace_all(clean, "\n", "\r"),
           replace_all(clean, "\n", "\r\r\n"),
           as_utf16(u"\uFEFF" + wide, false),
           as_utf16(u"\uFEFF" + wide, true),
           as_utf16(wide, false),
           as_utf16(wide, true),
           "question;answer\nCaf\xE9, \x93where\x94?;007\n\"Two\nlines?\";1.10\n"s,
           "sep=;\nquestion;answer\nCafé, “where”?;=\"007\"\n\"Two\nlines?\";1.10\n"s,
           "```csv\n" + clean + "```\n",
           "My quiz\n\n" + clean,
           "Questions\n" + clean,
           "My 5\" quiz,\n\"Draft\n,\nExported May 4, 2024\n" + clean,
           "\n\n QUESTION , Correct Answer\u00A0\n,\n\n" + rows + " , \n\n",
           ",question,answer,\n,\"Café, “where”?\",007,\n, \"Two\nlines?\" , 1.10\n"s,
           "question,answer\n\"Café, “where”?\",007,\n\"Two\nlines?\",1.10,\n"s,
           "question,answer\n\"Café, “where”?\",007\n\uFEFFquestion,answer\n\"Two\nlines?\",1.10\n"s,
           "| question | answer |\n|---|:--|\n| Café, “where”? | 007 |\n| \"Two\nlines?\" | 1.10 |\n"s,
           first + "\n" + second,
           "\uFEFF" + first + "\r\n\r\n" + second + "\r\n",
           "[\n" + first + ",\n" + second + ",\n]",
           R"({"name": "mine", "questions": [)" + first + "," + second + "]}",
       }) {
    EXPECT_EQ(reading_of(file), expected) << file;
  }
}

TEST(ReadItems, ReadsEveryField) {
  const std::string expected =
      R"({"id":"a","question":"Q?","answer":["x","y"],"context":"C","should_abstain":true,)"
      R"("subset":"s","columns":{"Topic":"t"}})";
  const std::string header = "ID,Problem,Answers,Context,Should Abstain?,Subset,Topic\n";
  EXPECT_EQ(reading_of(header + R"(a,Q?,"[""x"", ""y""]",C,TRUE,s,t)"), expected);
  EXPECT_EQ(reading_of(header + R"(a,Q?,"['x', 'y']",C,yes,s,t)"), expected);
  EXPECT_EQ(reading_of(expected), expected);
  EXPECT_EQ(reading_of("question,should_abstain\nA,0\nB,\n"),
            R"({"id":"1","question":"A","should_abstain":false}{"id":"2","question":"B"})");
}

TEST(ReadItems, KeepsAnswersAsWritten) {
  const auto answers = [](std::string_view file) { return or_throw(read_items(file, "f")).front().answers; };
  using Answers = std::vector<std::string>;
  EXPECT_EQ(
      answers(R"({"question": "Q", "answer": [1.10, 1e3, 12345678901234567890123, true, "\ud83d\ude00"]})"),
      (Answers{"1.10", "1e3", "12345678901234567890123", "true", "😀"}));
  EXPECT_EQ(answers(R"({"question": "Q", "answer": "[\"a\"]"})"), Answers{R"(["a"])"});
  EXPECT_EQ(answers(R"({"question": "Q", "answer": "a", "aliases": ["b"]})"), (Answers{"a", "b"}));
  EXPECT_EQ(answers("question,answer\nQ,\"[0, 1]\""), Answers{"[0, 1]"});
  EXPECT_EQ(answers("question,answer\nQ,None"), Answers{"None"});
  EXPECT_EQ(answers("question,answer\nQ,a|b; c"), Answers{"a|b; c"});
  EXPECT_EQ(answers("question\tanswer\nQ\t\"Hamlet\" again"), Answers{"\"Hamlet\" again"});
}

TEST(ReadItems, LetsRowsMixAnswerAndAnswers) {
  EXPECT_EQ(reading_of(R"({"question": "A", "answer": "x"} {"question": "B", "answers": ["y", "z"]})"),
            R"({"id":"1","question":"A","answer":"x"}{"id":"2","question":"B","answer":["y","z"]})");
}

TEST(ReadItems, DoesNotSplitTheOnlyColumn) {
  EXPECT_EQ(reading_of("question\nIn 1990, who won?\n"), R"({"id":"1","question":"In 1990, who won?"})");
}

TEST(ReadItems, NamesThePlaceAndCauseOfBadInput) {
  const std::pair<std::string, std::string_view> cases[] = {
      {" \n", "f: the file is empty"},
      {",,\n", "f: the file is empty"},
      {"question,answer\n", "f: there are no questions"},
      {"[]", "f: there are no questions"},
      {"Who?,Me\nWhat?,It\n", "f: there is no \"question\" column (found: Who?, Me)"},
      {"text,key\nWhat opens a shell?,prompt\nWho?,Me\n",
       "f: there is no \"question\" column (found: text, key)"},
      {"question,answer,Answer\nA,b,c\n", "f, line 1: two columns are named \"Answer\""},
      {"id,question\n7,\"A\nA\"\n\n7,B\n", "f, line 5: the id \"7\" is already used on line 2"},
      {"question,answer\nA,b\n,c\n", "f, line 3: \"question\" is empty"},
      {"question,answer\nA,b\nIn 1990, who?,c\n", "f, line 3: this row has 3 cells"},
      {"question,answer,note\nA,b,\nIn 1990, who?,c,\n", "f, line 3: this row has 4 cells"},
      {"Title\nquestion,answer\nA\n", "f, line 3: this row has 1 cell, but the header on line 2 has 2"},
      {"question,answer\nA,b\n\"B,c\nC,d\n", "f, line 3: a quoted cell never ends"},
      {"question,answer\n\"B,c\n\"C\",d\n", "f, line 2: a quoted cell goes on"},
      {"question,answer\n\"Say \\\"hi\\\"\",c\n", "f, line 2: a quoted cell goes on"},
      {"question,should_abstain\nA,maybe\n", "f, line 2: \"should_abstain\" is \"maybe\""},
      {"{\"question\": \"A\"}\n{\"question\": \"B\"\n{\"question\": \"C\"}",
       "f, line 2: this is not valid JSON"},
      {"{\"question\": \"A\"}\n{\"question\": \"B", "f, line 2: this is not valid JSON"},
      {"[\n{\"question\": \"A\"},\n{\"answer\": 1}]", "f, line 3: \"question\" is empty or missing"},
      {"{\"question\": \"A\"}\n\"B\"", "f, line 2: this is not a JSON object"},
      {R"({"question": "A", "question": "B"})", "f, line 1: \"question\" is given twice"},
      {R"({"question": "A", "answer": {"en": "b"}})", "f, line 1: \"answer\" holds an object"},
      {"{\"question\":" + std::string(100'000, '['), "f, line 1: the JSON nests"},
      {"question\nCafé\nCaf\xE9\n", "f, line 3: a character here is not UTF-8"},
      {"question\n\xCC\xEE\xF1\xEA\xE2\xE0\n", "f, line 2: the text is not UTF-8"},
      {as_utf16(u"\uFEFFquestion\nA", false) + "x", "f, line 2: a UTF-16 character is cut"},
      {"question\nA\0B"s, "f, line 2: there is a zero byte"},
      {"PK\3\4...", "f: this is a spreadsheet"},
  };
  for (const auto& [file, start] : cases) EXPECT_EQ(reading_of(file).substr(0, start.size()), start);
}

TEST(ReadTable, ReadsOtherTables) {
  const Table counts = or_throw(read_table("Results\nAnswered Correct;answered-wrong\n70;60\n", "f"));
  EXPECT_EQ(find_column(counts, {"answered_wrong"}), 1);
  EXPECT_EQ(place_of(counts, counts.rows.at(0)), "f, line 3");

  const Table responses = or_throw(read_table("question,answer,response\nA,b,\n", "f"));
  EXPECT_EQ(responses.rows.at(0).cells.at(2).text, "");

  const Table unknown = or_throw(read_table("A title\n\nx;y;z\n1,5;2;3\n", "f"));
  EXPECT_EQ(unknown.columns, (std::vector<std::string>{"x", "y", "z"}));
  EXPECT_EQ(unknown.rows.at(0).cells.at(0).text, "1,5");
}

TEST(ItemJson, ReadsBackAndRejectsOtherShapes) {
  const Item item = {"a", "Q?", {"x", "y"}, "C", false, "s", {{"topic", "t"}, {"id", "other"}}};
  EXPECT_EQ(or_throw(item_from_json(item_to_json(item), "f")), item);
  for (const char* text :
       {"[]", R"({"question": "Q", "answer": [1]})", R"({"question": "Q", "should_abstain": "no"})"})
    EXPECT_FALSE(item_from_json(or_throw(parse_json(text)), "f")) << text;
}

std::vector<std::string> sampled_ids(int size, std::optional<std::size_t> limit, std::uint64_t seed) {
  std::vector<Item> items(size);
  for (int i = 0; i < size; ++i) items[i].id = std::to_string(i);
  std::vector<std::string> ids;
  for (const Item& item : sample_items(std::move(items), limit, seed)) ids.push_back(item.id);
  return ids;
}

// Saved experiments and links depend on these orders, which a separate Python program also gives.
TEST(SampleItems, IsTheSameOnEveryPlatform) {
  EXPECT_EQ(join(sampled_ids(4326, 6, 1), " "), "1149 4003 430 3158 2749 3638");
  EXPECT_EQ(join(sampled_ids(10, std::nullopt, 1ULL << 40), " "), "8 7 5 2 1 6 9 4 3 0");
}

TEST(SampleItems, ExtendsASmallerSample) {
  const std::vector<std::string> all = sampled_ids(50, std::nullopt, 7);
  for (std::size_t limit = 0; limit <= 52; ++limit)
    EXPECT_EQ(sampled_ids(50, limit, 7), std::vector(all.begin(), all.begin() + std::min(limit, all.size())));
  EXPECT_NE(all, sampled_ids(50, std::nullopt, 8));
  EXPECT_TRUE(std::ranges::is_permutation(all, sampled_ids(50, std::nullopt, 8)));
}

}  // namespace
}  // namespace demur::data
