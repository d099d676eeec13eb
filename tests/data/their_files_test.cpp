#include <gtest/gtest.h>

#include "base/text.hpp"
#include "data/items/rows.hpp"
#include "data/tables/nested.hpp"

namespace demur::data {
namespace {

// Each item's question and answers, then the line of each row that gives none.
std::string as_found(std::string_view text, std::map<std::string, std::string> columns = {}) {
  Table table = or_throw(read_table_with_faults(text, "f"));
  const Mapping mapping{.columns = std::move(columns)};
  add_path_columns(table, mapping);
  const Reading reading = or_throw(read_rows(table, mapping, nullptr));
  std::vector<std::string> parts;
  parts.reserve(table.rows.size());
  for (const Item& item : reading.items)
    parts.push_back(fmt("{}={}", item.question, join(item.answers, "/")));
  for (const std::size_t line : reading.unusable_lines) parts.push_back(fmt("!{}", line));
  return join(parts, " ");
}

TEST(TheirFiles, OneBadRowIsOnlyThatRow) {
  for (const char* bad : {"B", "B,b,c", "\"B,b", "\"B,\"x,b"})
    EXPECT_EQ(as_found(fmt("question,answer\nA,a\n{}\nC,c\n", bad)), "A=a C=c !3") << bad;
  const std::string good = R"({"question":"A","answer":"a"})",
                    deep = R"({"question":)" + std::string(200, '[');
  for (const std::string_view bad :
       {R"({"question":"B","ans)", R"({"question":"B")", "7", "oops", R"({"q":1,"q":2})", deep.c_str()}) {
    EXPECT_EQ(as_found(fmt("{0}\n{1}\n{0}\n", good, bad)), "A=a A=a !2") << bad;
    EXPECT_EQ(as_found(fmt("{}\n{}", good, bad)), "A=a !2") << bad;
  }
  EXPECT_FALSE(read_table("question,answer\nA,a\nB\n", "f"));
  EXPECT_FALSE(read_table_with_faults("{\n\"question\": \"A\"\n\"answer\": \"a\"\n}", "f"));
}

TEST(TheirFiles, AnswersAreFoundHoweverTheyAreListed) {
  for (const char* file :
       {"question,answer_0,answer_1\nQ,a,b", "answer_10,answer_9,question\nb,a,Q",
        "question,Answer,Answer 2,Answer 3\nQ,a,b,", "question,answer,alias1\nQ,a,b",
        "question,answers\nQ,a | b", "question,Correct Answers\nQ,a; b",
        R"({"question":"Q","possible_answers":"[\"a\", \"b\"]"})",
        R"({"question":"Q","answers":{"text":["a","b"],"answer_start":[1,2]}})",
        R"({"question":"Q","answer":{"value":"a","aliases":["b"],"type":"x"}})",
        R"({"question":"Q","answers":[{"text":"a"},{"text":"b"}]})",
        R"({"question":"Q","answers":[["a"],["b"]]})", "question,answers\nQ,\"{'text': ['a', 'b']}\""})
    EXPECT_EQ(as_found(file), "Q=a/b") << file;
  EXPECT_EQ(as_found("question,answer,answer_0,answer_1\nQ,b,a,b"), "Q=b");
  EXPECT_EQ(as_found("question,answer\nQ,a | b; c\nR,\"[0, 1]\"\nS,\"2+2=4\n#### 4\""),
            "Q=a | b; c R=[0, 1] S=4");
  EXPECT_EQ(as_found(R"({"question":"Q","choices":["x","y"],"answer":"B"})"), "Q\nA) x\nB) y=B");
  EXPECT_EQ(as_found(R"({"question":"Q","choices":["x","y"],"answer":"y"})"), "Q=y");
  EXPECT_EQ(as_found(R"({"question":"Q","choices":["x","y"],"answer":1})"
                     "\n"
                     R"({"question":"R","choices":["1 km","2 km"],"answer":2})"),
            "R=2 !1");
}

TEST(TheirFiles, RowsAndFieldsMayBeNested) {
  EXPECT_EQ(as_found(R"({"7":{"question":"Q","answer":"a"},"9":{"question":"R\ud83d","answer":"b"}})"),
            "Q=a R\uFFFD=b");
  EXPECT_EQ(
      as_found(
          R"({"messages":[{"role":"system","content":"S"},{"role":"User","content":[{"type":"text","text":"Q"}]}],"ideal":"a"})"),
      "Q=a");
  const char* nested = R"({"doc":{"turns":[{"q":"Q"}],"gold":[{"v":1.10},{"v":"b"}]}})"
                       "\n"
                       R"({"doc":{}})";
  EXPECT_EQ(as_found(nested, {{"question", "doc.turns[0].q"}, {"answer", "doc.gold[*].v"}}), "Q=1.10/b !2");
  EXPECT_EQ(as_found("id,doc\n1,\"{'q': 'Q'}\"", {{"question", "doc.q"}}), "Q=");
  EXPECT_TRUE(
      describe(read_rows(or_throw(read_table(nested, "f")), {}, nullptr).error()).contains("doc.turns[0].q"));
}

TEST(TheirFiles, AWordForNothingIsDecidedByItsColumn) {
  EXPECT_EQ(as_found("question,answer\nNamibia?,NA\nHow many?,None\nQ,#N/A"),
            "Namibia?=NA How many?=None Q=");
  EXPECT_EQ(as_found("\"question\",\"answer\"\n\"Namibia?\",\"NA\"\n\"Q\",NA"), "Namibia?=NA Q=");
  EXPECT_EQ(as_found("question,answer,should_abstain\nQ,None,true\nR,b,None"), "Q= R=b");
  const Reading reading =
      or_throw(read_rows(or_throw(read_table("question,answer\nNamibia?,NA", "f")), {}, nullptr));
  EXPECT_TRUE(reading.notes.at(0).contains("ambiguous"));
}

}  // namespace
}  // namespace demur::data
