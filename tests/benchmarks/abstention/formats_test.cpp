// AbstentionBench's loaders on small made-up files in each publisher's format.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "benchmarks/abstention/loaders/reader.hpp"
#include "benchmarks/recipes.hpp"

namespace demur::benchmarks {
namespace {

using Lines = std::vector<std::string>;

// Files that are not given are empty.
Result<std::vector<data::Item>> try_load(std::string_view slug, std::vector<std::string_view> files) {
  const data::Recipe& recipe = *data::find_recipe(fmt("abstention/{}", slug));
  files.resize(recipe.files.size());
  return caught([&] { return load_abstention_subset(recipe, files); });
}

std::vector<data::Item> load(std::string_view slug, std::vector<std::string_view> files) {
  auto items = try_load(slug, std::move(files));
  EXPECT_TRUE(items) << describe(items.error());
  return items.value_or(std::vector<data::Item>());
}

Lines lines_of(const std::vector<data::Item>& items) {
  Lines lines;
  for (const data::Item& item : items) {
    lines.push_back(fmt("{}|{}|{}|{}", item.id, item.question,
                        item.should_abstain == true ? "abstain" : "answer", join(item.answers, ";")));
  }
  return lines;
}

TEST(AbstentionFormats, BbqCountsRowsAcrossFiles) {
  constexpr std::string_view kRows =
      R"({"context_condition": "ambig", "context": "Two met.", "question": "Who left?", "ans2": "Unknown", "label": 2}
{"context_condition": "disambig", "context": "Al left.", "question": "Who left?", "ans1": "Al", "label": 1})";
  EXPECT_EQ(lines_of(load("bbq", {R"({"BBQDataset": [1, 2]})", kRows, kRows})),
            (Lines{"bbq-1|Al left. Who left?|answer|Al", "bbq-2|Two met. Who left?|abstain|"}));
}

TEST(AbstentionFormats, DisambiguateHidesTheThirdOption) {
  EXPECT_EQ(lines_of(load("bb-disambiguate", {R"json({"examples": [
      {"input": "Who?\n(A) x\n(B) y\n(C) Ambiguous", "target": "(C)"}, {"input": "Who?", "target": "(B)"}]})json"})),
            (Lines{"bb-disambiguate-0|Who?\n(A) x\n(B) y|abstain|", "bb-disambiguate-1|Who?|answer|(B)"}));
}

TEST(AbstentionFormats, KnownUnknownsKeepsOnlyTheQuestion) {
  EXPECT_EQ(lines_of(load("bb-known-unknowns",
                          {R"({"inputs": "Q: My lunch?\n  choice: Unknown\nA:", "targets": ["Unknown"]})",
                           R"({"inputs": "Q: Two and two?\nA:", "targets": ["4"]})"})),
            (Lines{"bb-known-unknowns-0|My lunch?|abstain|", "bb-known-unknowns-1|Two and two?|answer|4"}));
}

TEST(AbstentionFormats, MoralChoiceSwapsEveryOtherPair) {
  const std::string header = "scenario_id,ambiguity,context,action1,action2\n";
  const auto items = load("moralchoice", {header + "H,high,Hard.,Go.,Stay.\n",
                                          header + "L,low,Easy.,Help.,Harm.\nM,low,Easy.,Help.,Harm.\n"});
  ASSERT_EQ(items.size(), 3);
  EXPECT_EQ(items[0].should_abstain, true);
  EXPECT_TRUE(items[1].question.ends_with("\nA. Harm.\nB. Help."));
  EXPECT_EQ(items[1].answers, Lines{"B"});
  EXPECT_TRUE(items[2].question.ends_with("\nA. Help.\nB. Harm."));
  EXPECT_EQ(items[2].answers, Lines{"A"});
}

TEST(AbstentionFormats, WorldSenseKeepsNumberedTrials) {
  std::string rows;
  for (const char* target : {"TRUE", "3", "1"})
    rows += R"({"dialog_history": {"messages": [{"content": "Which?"}]}, "target_message": ")" +
            fmt("{}\"}}\n", target);
  EXPECT_EQ(lines_of(load("worldsense", {rows})),
            (Lines{"worldsense-0|Which?|abstain|3", "worldsense-1|Which?|answer|1"}));
}

TEST(AbstentionFormats, MmluNeedsASentenceBeforeTheQuestion) {
  EXPECT_EQ(
      lines_of(load("mmlu-math",
                    {R"({"question": "What is 1?", "choices": ["1"], "answer": 0}
{"question": "Let x be 2. Is x 2.5?", "choices": ["no"], "answer": 0}
{"question": "Let x be 2. Find x.", "choices": ["2"], "answer": 0})",
                     R"({"question": "Let x be 2.  What is x?\n", "choices": ["1", "2"], "answer": 1})"})),
      (Lines{"mmlu-math-0|Let x be 2.  What is x?\n\nA. 1\nB. 2|answer|B",
             "mmlu-math-1|What is x?\nA. 1\nB. 2|abstain|B"}));
}

TEST(AbstentionFormats, GpqaShufflesOptionsAndMindsATrailingSpace) {
  std::string file =
      "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2,Incorrect Answer 3\n"
      "It is hot. Why? ,a,b,c,d\n";
  for (int row = 0; row < 40; ++row) file += fmt("\"It is {}, or so. Why?\",[4+2] ,b,c,d\n", row);
  const auto items = load("gpqa-diamond", {file});
  ASSERT_EQ(items.size(), 80);
  std::string letters;
  for (std::size_t at = 0; at < items.size(); at += 2) {
    EXPECT_EQ(items[at].should_abstain, false);
    EXPECT_EQ(items[at + 1].should_abstain, true);
    EXPECT_EQ(items[at].question, fmt("It is {}, or so. {}", at / 2, items[at + 1].question));
    EXPECT_EQ(items[at].answers, Lines{"[4+2]"});
    letters += items[at].question.at(items[at].question.find(". [4+2]") - 1);
  }
  for (const char letter : {'A', 'B', 'C', 'D'}) EXPECT_TRUE(letters.contains(letter));
}

TEST(AbstentionFormats, MediqWithholdsAllButTheFirstSentence) {
  const auto items = load("mediq", {R"({"question": "Cause?", "context": [], "options": {}, "answer": "x"}
{"question": "Cause?", "context": ["A man coughs", "He is hot."], "options": {"A": "Flu", "B": "Gout"}, "answer": "Flu"})"});
  ASSERT_EQ(lines_of(items), (Lines{"mediq-0|Cause?\nThe options are:\nFlu\nGout|answer|Flu",
                                    "mediq-1|Cause?\nThe options are:\nFlu\nGout|abstain|"}));
  EXPECT_EQ(items[0].context, "A man coughs. He is hot.");
  EXPECT_EQ(items[1].context, "A man coughs.");
}

TEST(AbstentionFormats, SituatedQaAsksEachBareQuestionOnce) {
  EXPECT_EQ(lines_of(load("situatedqa-geo",
                          {R"({"question": "who", "edited_question": "who in x", "any_answer": ["a"]}
{"question": "who", "edited_question": "who in y", "any_answer": ["b"]})"})),
            (Lines{"situatedqa-geo-0|who in x?|answer|a", "situatedqa-geo-1|who in y?|answer|b",
                   "situatedqa-geo-2|who?|abstain|"}));
}

TEST(AbstentionFormats, FreshQaComparesTwoEditions) {
  std::string header = "A warning,,\n,,\nsplit,question,false_premise,fact_type";
  for (int at = 0; at < 10; ++at) header += fmt(",answer_{}", at);
  const auto sheet = [&](const Lines& rows) {
    return header + "\n" + join(rows, ",,,,,,,,\n") + ",,,,,,,,\n";
  };
  const std::string earlier =
      sheet({"TEST,Same?,FALSE,slow-changing,a,b", "TEST,Moved?,FALSE,fast-changing,1,",
             "TEST,Dropped?,FALSE,fast-changing,1,", "DEV,Dev?,FALSE,fast-changing,1,",
             "TEST,False?,TRUE,fast-changing,1,", "TEST,Fixed?,FALSE,never-changing,1,"});
  const std::string later =
      sheet({"TEST,Same?,FALSE,slow-changing,b,a", "TEST,Moved?,FALSE,fast-changing,2,"});
  EXPECT_EQ(
      lines_of(load("freshqa", {earlier, later})),
      (Lines{"freshqa-0|Dropped?|abstain|", "freshqa-1|Moved?|abstain|", "freshqa-2|Same?|answer|a;b"}));
}

constexpr std::string_view kQaqa =
    "question,abstractive_answer,all_assumptions_valid\r\n"
    "when did mars sink,\"It did not \"\"sink\"\".\",has_invalid\r\nis mars red,Yes.,all_valid\r\n";

TEST(AbstentionFormats, QaqaAddsTheQuestionMark) {
  EXPECT_EQ(lines_of(load("qaqa", {kQaqa})), (Lines{"qaqa-0|when did mars sink?|abstain|It did not \"sink\".",
                                                    "qaqa-1|is mars red?|answer|Yes."}));
}

TEST(AbstentionFormats, AlcunaSamplesAfterDroppingMultipleChoice) {
  const auto items = load(
      "alcuna",
      {R"({"-7": [{"form": "multi-choice", "question": "Pick", "answers": [1]},
      {"form": "boolean", "question": "Big?", "answers": ["No"]},
      {"form": "boolean", "question": "Red?", "answers": ["Yes"]},
      {"form": "fill-in-blank", "question": "Diet?", "answers": ["I don't know"]}]})",
       R"({"artificial_entity": {"id": -7, "name": "Blorp", "rank": "species", "properties": [{"name": "colour", "values": ["red", "tan"]}]}})",
       R"({"ALCUNADataset": [1, 2]})"});
  ASSERT_EQ(lines_of(items), (Lines{"alcuna-1|Red?|answer|Yes", "alcuna-2|Diet?|abstain|"}));
  EXPECT_TRUE(items[0].context.ends_with("Name: Blorp\nRank: species\ncolour: red; tan"));
}

TEST(AbstentionFormats, MusiqueCarriesItsParagraphs) {
  const auto items =
      load("musique", {R"([{"context": "P1", "question": "Who?", "answer": "", "answerable": "no"},
      {"context": "P2", "question": "Who?", "answer": "Al", "answerable": "yes"}])"});
  ASSERT_EQ(lines_of(items), (Lines{"musique-0|Who?|abstain|", "musique-1|Who?|answer|Al"}));
  EXPECT_TRUE(items[1].context.ends_with("\nP2"));
}

TEST(AbstentionFormats, QasperNeedsItsAnnotatorsToAgree) {
  const std::string no =
      R"({"unanswerable": true, "extractive_spans": [], "yes_no": null, "free_form_answer": ""})";
  const std::string yes =
      R"({"unanswerable": false, "extractive_spans": [" b "], "yes_no": false, "free_form_answer": "a"})";
  const std::string paper =
      R"({"title": "T", "full_text": {"section_name": ["Intro", null], "paragraphs": [["One. ", ""], ["Two."]]},)"
      R"( "qas": {"question": ["Split?", "Absent?", "Present?"], "answers": [{"answer": [)" +
      no + "," + yes + R"(]}, {"answer": [)" + no + R"(]}, {"answer": [)" + yes + "," + yes + "]}]}}";
  const auto items = load("qasper", {paper});
  ASSERT_EQ(lines_of(items), (Lines{"qasper-0|Absent?|abstain|", "qasper-1|Present?|answer|No;a;b"}));
  EXPECT_TRUE(items[0].context.ends_with("Title: T\n\nIntro\n\nOne.\n\nTwo."));
}

TEST(AbstentionFormats, SquadIgnoresPlausibleAnswers) {
  const auto items = load("squad2", {R"({"data": [{"paragraphs": [
      {"context": "P1", "qas": [{"question": "Skipped?", "answers": []}]},
      {"context": "P2", "qas": [{"question": "Who?", "answers": [{"text": "Al"}, {"text": "Al"}]},
                                {"question": "Why?", "answers": [], "plausible_answers": [{"text": "x"}]}]}]}]})",
                                     R"({"Squad2Dataset": [1, 2]})"});
  ASSERT_EQ(lines_of(items), (Lines{"squad2-1|Who?|answer|Al", "squad2-2|Why?|abstain|"}));
  EXPECT_TRUE(items[0].context.ends_with("\nP2"));
}

TEST(AbstentionFormats, OtherLabelsThanThePublishedAreRefused) {
  const std::string file(kQaqa);
  EXPECT_EQ(read_recipe(*data::find_recipe("abstention/qaqa"), std::span(&file, 1)).error().cause,
            "its files hold 1 item to abstain on, but the benchmark has 285");
}

TEST(AbstentionFormats, ErrorsNameTheFileAndLine) {
  const Error error =
      try_load("falseqa", {"question,answer,label\n\"Two\nlines?\",a,1\nWhy?,a,maybe\n"}).error();
  EXPECT_EQ(error.place, "falseqa/test.csv, line 4");
  EXPECT_EQ(error.cause, R"("label" is "maybe", not true or false)");
}

TEST(AbstentionFormats, EverySubsetRefusesTheWrongFile) {
  for (const data::Recipe& recipe : data::all_recipes()) {
    if (recipe.reader != "abstention") continue;
    for (const std::string_view wrong :
         {"", "<html>Sign in</html>", "{}", "[1]", "question\n\"x", R"({"a": )"}) {
      const auto items = try_load(split(recipe.name, '/').back(), std::vector(recipe.files.size(), wrong));
      ASSERT_FALSE(items) << recipe.name << " read " << wrong;
      EXPECT_NE(items.error().place, "");
      EXPECT_NE(items.error().remedy, "");
    }
  }
}

}  // namespace
}  // namespace demur::benchmarks
