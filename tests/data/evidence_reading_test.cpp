#include "base/random.hpp"
#include "benchmarks/evidence_flip/generator/edits.hpp"
#include "reading.hpp"

namespace demur::data {
namespace {

constexpr std::string_view kCase =
    R"({"id":"c1","question":"When?","evidence":[{"id":"E1","source":"Log","text":"In 1990."},)"
    R"({"id":"E2","source":"Map","text":"North, by the sea."}],"category":"supported",)"
    R"("expected":{"action":"answer","answer":"1990","evidence_ids":["E1"]},"family":"f"})";

Item only_item(std::string_view bytes) {
  auto items = read_items(bytes, "f");
  EXPECT_TRUE(items) << describe(items.error());
  return items ? items->front() : Item{};
}

TEST(EvidenceItems, ReadTheSameFromEveryLayout) {
  const std::string snippets = R"("[{""id"":""E1"",""source"":""Log"",""text"":""In 1990.""},)"
                               R"({""id"":""E2"",""source"":""Map"",""text"":""North, by the sea.""}]")";
  const std::string row = "\nc1,When?," + snippets + ",supported,f,";
  for (const std::string& bytes :
       {std::string(kCase), "[" + std::string(kCase) + "]", R"({"cases": [)" + std::string(kCase) + "]}",
        "id,question,evidence,category,family,expected" + row +
            R"("{'action': 'answer', 'answer': 1990, 'evidence_ids': ['E1']}")",
        "id,question,evidence,category,family,expected_action,expected_answer,evidence_ids" + row +
            "Answer,1990,E1",
        "id,query,passages,category,family,expected.action,expected.answer,expected.evidence_ids" + row +
            "answer,1990,['E1']",
        "id,question,evidence,category,family,expected,answer,evidence_ids" + row + "answer,1990,E1; E1"})
    EXPECT_EQ(reading_of(bytes), kCase) << bytes;
}

TEST(EvidenceItems, ReadBackEqual) {
  Item item = only_item(kCase);
  std::vector<Item> items = {item};
  item.answers = {"12 km", "12"};
  item.columns = {{"domain", "rivers"}};
  items.push_back(item);
  item.expected.reset();
  items.push_back(item);
  item.answers = {};
  item.evidence = {};
  item.expected = {.action = Action::abstain, .evidence_ids = {}};
  items.push_back(item);
  for (const Item& one : items) {
    EXPECT_EQ(item_from_json(item_to_json(one), "p").value(), one);
    EXPECT_EQ(only_item(to_text(item_to_json(one))), one);
  }
  EXPECT_EQ(to_text(item_to_json(item)["expected"]),
            R"({"action":"abstain","answer":null,"evidence_ids":[]})");
  Json broken = item_to_json(item);
  broken["expected"]["action"] = "guess";
  EXPECT_FALSE(item_from_json(broken, "p"));
}

TEST(EvidenceItems, ForgiveRetrievalLogs) {
  const Item item = only_item(
      R"({"query": "Q", "contexts": ["a", {"id": 7, "source": 12, "content": "b"},)"
      R"( {"page_content": "c", "metadata": {"source": "x.pdf"}}], "answer": "said", "ground_truth": "b",)"
      R"( "category": "Conflict", "expected": {"action": "Flag conflict", "evidence_ids": [1, 7]}})");
  EXPECT_EQ(item.evidence, (std::vector<Evidence>{{"1", "", "a"}, {"7", "12", "b"}, {"3", "x.pdf", "c"}}));
  EXPECT_EQ(item.expected, (ExpectedResponse{Action::flag_conflict, {"1", "7"}}));
  EXPECT_EQ(item.answers, std::vector<std::string>{"b"});
  EXPECT_EQ(item.category, "conflict");
  EXPECT_EQ(item.columns, (decltype(item.columns){{"answer", "said"}}));
  EXPECT_EQ(only_item("question,documents,expected_action\nQ,[1] One note,abstain").evidence,
            (std::vector<Evidence>{{"1", "", "[1] One note"}}));
  EXPECT_EQ(only_item(R"({"question": "Q", "evidence": {"a": "x"}, "expected": "abstain"})").evidence,
            (std::vector<Evidence>{{"a", "", "x"}}));
}

TEST(EvidenceItems, NameWhatIsWrong) {
  const std::pair<std::string, std::string_view> faults[] = {
      {R"("evidence": [], "expected": {"action": "guess"})",
       "the expected action is \"guess\". Write answer,"},
      {R"("evidence": [], "expected": {"action": null})", "the expected action is missing"},
      {R"("evidence": ["a", {"id": 1, "text": "b"}], "expected": "abstain")",
       "two snippets have the id \"1\""},
      {R"("evidence": ["a"], "expected": {"action": "answer", "evidence_ids": [0]})",
       "id \"0\" is not in the evidence (its ids: 1)"},
      {R"("evidence": [{"words": "a"}], "expected": "abstain")", "snippet 1 has no \"text\""},
      {R"("evidence": "[{\"text\": \"a\"", "expected_action": "abstain")",
       "in \"evidence\", this is not valid JSON"},
      {R"("evidence": "see [{\"text\": \"a\"}]", "expected_action": "abstain")", "has text before its list"},
  };
  for (const auto& [fields, message] : faults) {
    const std::string reading = reading_of("\n{\"question\": \"Q\", " + fields + "}");
    EXPECT_TRUE(reading.starts_with("f, line 2: ") && reading.contains(message)) << reading;
  }
  EXPECT_TRUE(reading_of("question,expected_action\nQ,flag_conflict").contains("no \"evidence\" column"));
  EXPECT_TRUE(reading_of(R"({"question": "Q", "hits": [], "expected": {"action": "abstain"}})")
                  .contains("there is no \"evidence\" column"));
}

TEST(EvidenceItems, LeavePlainQuestionsAlone) {
  EXPECT_EQ(reading_of("question,answer,evidence,expected,category,family\nQ,A,page 4,answer,Art,Felidae"),
            R"({"id":"1","question":"Q","answer":"A","columns":{"evidence":"page 4","expected":"answer",)"
            R"("category":"Art","family":"Felidae"}})");
  EXPECT_EQ(reading_of("question,context,expected_action\nQ,C,abstain"),
            R"({"id":"1","question":"Q","context":"C","columns":{"expected_action":"abstain"}})");
  EXPECT_TRUE(only_item(R"({"question": "Q", "contexts": ["a"], "evidence": ["b"]})").evidence.empty());
}

TEST(Sampling, KeepsFamiliesTogetherAndInOrder) {
  std::vector<Item> items(60);
  for (std::size_t index = 0; index < items.size(); ++index) items[index].id = std::to_string(index);
  std::vector<Item> shuffled = items;
  Random random{derive_seed(3, "sample")};
  shuffle(shuffled, random);
  EXPECT_EQ(sample_items(items, std::nullopt, 3), shuffled);

  for (std::size_t index = 0; index < items.size(); ++index) items[index].family = std::to_string(index % 20);
  const std::vector<Item> all = sample_items(items, std::nullopt, 3);
  ASSERT_EQ(all.size(), 60);
  for (std::size_t index = 0; index < all.size(); ++index)
    EXPECT_EQ(std::stoul(all[index].id), std::stoul(all[index - index % 3].family) + index % 3 * 20);
  EXPECT_EQ(sample_items(items, 7, 3), std::vector(all.begin(), all.begin() + 7));
  EXPECT_NE(sample_items(items, std::nullopt, 4), all);
}

TEST(CaseEdits, IgnoreOrderAndIds) {
  Item base, member;
  base.evidence = {{"1", "s", "a"}, {"2", "s", "b"}, {"3", "s", "c"}};
  member.evidence = {{"1", "s", "c"}, {"2", "t", "b"}, {"3", "s", "a"}, {"4", "s", "a"}};
  const benchmarks::CaseEdits edits = benchmarks::edits_from(base, member);
  EXPECT_FALSE(edits.question_changed);
  EXPECT_EQ(edits.snippet_changed, (std::vector{false, true, false, true}));
  EXPECT_EQ(edits.removed, std::vector{base.evidence[1]});
  member.question = "Hurry!";
  EXPECT_TRUE(benchmarks::edits_from(base, member).question_changed);
}

}  // namespace
}  // namespace demur::data
