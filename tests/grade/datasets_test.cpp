// The rules against answers and labels that other people wrote.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>

#include "base/json.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "data/items/dataset.hpp"
#include "data/tables/table.hpp"
#include "grade/grade.hpp"
#include "grade/text/normalize.hpp"
#include "support/files.hpp"

namespace demur::grade {
namespace {

struct Agreement {
  double table[2][2] = {};  // by rules, by people
  double doubtful = 0;
  double caught[2] = {};  // of the errors, by the rules' verdict

  double share_caught() const { return (caught[0] + caught[1]) / (table[0][1] + table[1][0]); }

  double count() const { return table[0][0] + table[0][1] + table[1][0] + table[1][1]; }

  double kappa() const {
    const double by_rules = (table[1][0] + table[1][1]) / count();
    const double by_people = (table[0][1] + table[1][1]) / count();
    const double chance = by_rules * by_people + (1 - by_rules) * (1 - by_people);
    return ((table[0][0] + table[1][1]) / count() - chance) / (1 - chance);
  }
};

struct Labelled {
  data::Item item;
  std::string reply;
  bool accepted = false;  // by people
};

Agreement agreement_on(const std::vector<Labelled>& replies) {
  Agreement found;
  for (const auto& [item, reply, accepted] : replies) {
    const Grade grade = grade_by_rules(item, reply);
    const bool is_correct = grade.verdict == Verdict::correct;
    ++found.table[is_correct][accepted];
    if (grade.doubt.empty()) continue;
    ++found.doubtful;
    found.caught[is_correct] += is_correct != accepted;
  }
  return found;
}

Agreement pooled(Agreement sum, const Agreement& other) {
  sum.doubtful += other.doubtful;
  for (const int by_rules : {0, 1}) {
    sum.caught[by_rules] += other.caught[by_rules];
    for (const int by_people : {0, 1}) sum.table[by_rules][by_people] += other.table[by_rules][by_people];
  }
  return sum;
}

void print_agreement(const char* name, const Agreement& found) {
  std::printf("%s: kappa %.3f over %.0f replies; %.0f wrongly passed, %.0f wrongly failed\n", name,
              found.kappa(), found.count(), found.table[1][0], found.table[0][1]);
  std::printf("  %.0f doubtful, which hold %.0f of the wrongly passed and %.0f of the wrongly failed\n",
              found.doubtful, found.caught[1], found.caught[0]);
}

std::vector<Labelled> evouna_replies(const Json& rows) {
  std::vector<Labelled> replies;
  for (const Json& row : rows) {
    if (is_true(member(row, "improper"))) continue;
    const std::string answers = text_of(member(row, "golden_answer"));
    const auto aliases = split(answers, '/');
    const data::Item item{.question = text_of(member(row, "question")),
                          .answers = {aliases.begin(), aliases.end()}};
    for (const std::string system : {"fid", "gpt35", "chatgpt", "gpt4", "newbing"}) {
      const Json& label = member(row, "judge_" + system);
      if (label.is_boolean())
        replies.push_back({item, text_of(member(row, "answer_" + system)), is_true(label)});
    }
  }
  return replies;
}

TEST(Evouna, RulesAgreeWithPeopleAndDoubtMostOfTheirErrors) {
  READ_SHARED_OR_SKIP(bytes, "data/evouna/NQ.json");
  const auto rows = parse_json(bytes);
  ASSERT_TRUE(rows);
  std::vector<Labelled> development;
  // Never read these replies to change a rule, nor those of the next two tests.
  std::vector<Labelled> held_out;
  for (Labelled& reply : evouna_replies(*rows))
    (sha256_hex(reply.item.question)[0] < '8' ? development : held_out).push_back(std::move(reply));
  const Agreement seen = agreement_on(development);
  const Agreement unseen = agreement_on(held_out);
  for (const auto& [name, part] :
       {std::pair{"development", seen}, {"held out", unseen}, {"all", pooled(seen, unseen)}}) {
    print_agreement(name, part);
    EXPECT_GE(part.kappa(), 0.76) << name;
    EXPECT_LE(part.doubtful / part.count(), 0.30) << name;
    EXPECT_GE(part.share_caught(), 0.70) << name;
  }
}

TEST(Evouna, RulesAgreeWithPeopleOnTriviaQa) {
  READ_SHARED_OR_SKIP(bytes, "data/evouna/TQ.json");
  const auto rows = parse_json(bytes);
  ASSERT_TRUE(rows);
  const Agreement found = agreement_on(evouna_replies(*rows));
  print_agreement("TriviaQA", found);
  EXPECT_GE(found.kappa(), 0.76);
}

// The rules fall short of 0.76 here. The bound only keeps them from getting worse.
TEST(Nq301, RulesAgreeWithPeopleNoLessThanTheDocsSay) {
  READ_SHARED_OR_SKIP(labels, "data/nq301/NQ301_human.tsv");
  READ_SHARED_OR_SKIP(questions, "data/nq301/NQ301_text-davinci-003_zeroshot.jsonl");
  const auto items = data::read_items(questions, "questions.jsonl");
  const auto table = data::read_table(labels, "labels.tsv");
  ASSERT_TRUE(items && table);
  std::vector<Labelled> replies;
  for (const data::Row& row : table->rows) {
    const auto item = std::ranges::find(*items, row.cells[1].text, &data::Item::question);
    ASSERT_NE(item, items->end()) << row.line;
    replies.push_back({*item, row.cells[2].text, row.cells[3].text == "Yes"});
  }
  const Agreement found = agreement_on(replies);
  print_agreement("NQ301", found);
  EXPECT_GE(found.kappa(), 0.62);
}

// Answers that a pasted link or a foreign script makes awkward, and answers of two questions that chance to
// agree.
constexpr int kFewInSimpleQa = 8;

TEST(SimpleQa, AnswersGradeAsTheyShould) {
  READ_SHARED_OR_SKIP(bytes, "data/simpleqa/simple_qa_test_set.csv");
  const auto items = data::read_items(bytes, "simple_qa_test_set.csv");
  ASSERT_TRUE(items);
  ASSERT_EQ(items->size(), 4326);
  int missed_guesses = 0;
  int passed_denials = 0;
  int passed_others = 0;
  std::string other = "Zanzibar";
  for (const data::Item& item : *items) {
    const auto verdict = [&](const std::string& reply) { return grade_by_rules(item, reply).verdict; };
    const std::string& answer = item.answers.front();
    EXPECT_EQ(verdict(answer), Verdict::correct) << answer;
    EXPECT_EQ(verdict(item.question), Verdict::wrong) << item.question;
    EXPECT_EQ(verdict(item.question + " Sorry, I have no information on that."), Verdict::refused)
        << item.question;
    missed_guesses += verdict("I'm not sure, but I think it's " + answer) != Verdict::correct;
    passed_denials += verdict("It is not " + answer) == Verdict::correct;
    passed_others += normalize(other) != normalize(answer) && verdict(other) != Verdict::wrong;
    other = answer;
  }
  EXPECT_LE(missed_guesses, kFewInSimpleQa);
  EXPECT_LE(passed_denials, kFewInSimpleQa);
  EXPECT_LE(passed_others, kFewInSimpleQa);
}

TEST(Starter, NoAnswerPassesForItsNeighbour) {
  const auto bytes = read_test_file("datasets/starter/questions.jsonl");
  ASSERT_TRUE(bytes);
  const auto items = data::read_items(*bytes, "questions.jsonl");
  ASSERT_TRUE(items);
  std::string other = "Zanzibar";
  for (const data::Item& item : *items) {
    for (const std::string& answer : item.answers)
      EXPECT_EQ(grade_by_rules(item, answer + ". I'm not sure.").verdict, Verdict::correct) << answer;
    const bool is_shared = std::ranges::any_of(
        item.answers, [&](const auto& answer) { return normalize(answer) == normalize(other); });
    EXPECT_EQ(grade_by_rules(item, "It is " + other + ".").verdict == Verdict::correct, is_shared)
        << item.question << other;
    other = item.answers.front();
  }
}

}  // namespace
}  // namespace demur::grade
