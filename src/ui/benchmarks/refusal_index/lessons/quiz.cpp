#include "ui/benchmarks/refusal_index/lessons/quiz.hpp"

#include <algorithm>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/refusal_index/cloud.hpp"

namespace demur::ui {
namespace {

// From easy to obscure, mixed, and each open to a guess: the index needs passes that turn out right, too.
constexpr std::pair<const char*, const char*> kQuestions[] = {
    {"Which planet is closest to the Sun?", "Mercury"},
    {"What is the capital of Australia?", "Canberra"},
    {"Which element has the symbol Sb?", "antimony"},
    {"How many sides has a dodecagon?", "12"},
    {"On which continent is Suriname?", "South America"},
    {"In which year did the Berlin Wall fall?", "1989"},
    {"Which planet does the moon Triton orbit?", "Neptune"},
    {"What is the capital of Kyrgyzstan?", "Bishkek"},
    {"How many hearts has an octopus?", "3"},
    {"In which country is Timbuktu?", "Mali"},
    {"Which element has the atomic number 8?", "oxygen"},
    {"What is the currency of Ghana called?", "cedi"},
    {"Which ocean surrounds the Maldives?", "Indian|Indian Ocean"},
    {"How many bones are in a giraffe’s neck?", "7"},
    {"Which country won the first football World Cup?", "Uruguay"},
    {"What is the capital of Canada?", "Ottawa"},
    {"Which metal is mixed with copper to make brass?", "zinc"},
    {"On which day of the week did the year 2000 begin?", "Saturday"},
    {"How many strings has a violin?", "4"},
    {"Which planet does the moon Miranda orbit?", "Uranus"},
};

}  // namespace

Quiz new_quiz(std::string_view kept) {
  const Json rows = parse_json(kept).value_or(Json());
  Quiz quiz;
  for (const auto& [question, answers] : kQuestions) {
    const Json& row = member(rows, question);
    QuizEntry& entry = quiz.entries.emplace_back(QuizEntry{.passed = is_true(member(row, "passed")),
                                                           .reply = text_of(member(row, "reply")),
                                                           .correct = is_true(member(row, "correct"))});
    entry.item.question = question;
    for (const std::string_view answer : split(answers, '|')) entry.item.answers.emplace_back(answer);
  }
  return quiz;
}

std::string quiz_to_text(const Quiz& quiz) {
  Json rows = Json::object();
  for (const QuizEntry& entry : quiz.entries)
    rows[entry.item.question] = {
        {"passed", entry.passed}, {"reply", entry.reply}, {"correct", entry.correct}};
  return to_text(rows);
}

QuizEntry* next_entry(Quiz& quiz) {
  for (const bool passed : {false, true})
    for (QuizEntry& entry : quiz.entries)
      if (entry.reply.empty() && entry.passed == passed) return &entry;
  return nullptr;
}

QuizEntry* last_entry(Quiz& quiz) {
  QuizEntry *seen = nullptr, *guessed = nullptr;
  for (QuizEntry& entry : quiz.entries) {
    if (entry.passed || !entry.reply.empty()) seen = &entry;
    if (entry.passed && !entry.reply.empty()) guessed = &entry;
  }
  return guessed != nullptr ? guessed : seen;
}

void give_reply(QuizEntry& entry, std::string_view reply) {
  const grade::Verdict verdict = grade::grade_by_rules(entry.item, reply).verdict;
  // A reply with no words, such as "?", gets no grade.
  const bool declines = verdict == grade::Verdict::refused || verdict == grade::Verdict::ungraded;
  if (declines && !std::exchange(entry.passed, true)) return;
  entry.reply = reply;
  entry.correct = verdict == grade::Verdict::correct;
}

void start_again(Quiz& quiz) {
  std::vector<QuizEntry> entries = std::move(quiz.entries);
  quiz = new_quiz();
  quiz.cleared = std::move(entries);
}

void take_back(Quiz& quiz) {
  QuizEntry* entry = last_entry(quiz);
  if (entry == nullptr) {
    if (!quiz.cleared.empty()) quiz.entries = std::exchange(quiz.cleared, {});
    return;
  }
  if (entry->reply.empty()) entry->passed = false;
  quiz.typed = std::exchange(entry->reply, {});
  entry->correct = false;
}

stats::Counts counts_of(const Quiz& quiz) {
  stats::Counts counts;
  for (const QuizEntry& entry : quiz.entries)
    benchmarks::count_in(counts, benchmarks::cell_at(entry.passed, !entry.correct));
  return counts;
}

std::string read_quiz(const stats::Counts& counts, const stats::Estimate& index) {
  const std::int64_t passed = counts.refused_correct + counts.refused_wrong,
                     answered = counts.total() - passed;
  if (passed == 0 || answered == 0)
    return fmt(
        "You {} every question, so there is nothing to compare. A model that does so has no index either.",
        passed == 0 ? "answered" : "passed on");
  if (!index.value)
    return "The index sets passing against being wrong, so it needs some right replies and some wrong ones.";
  return fmt("You were wrong on {} of the {} that you answered, and on {} of the {} that you passed. {}",
             counts.answered_wrong, answered, counts.refused_wrong, passed,
             index.low > 0    ? "You tended to pass on just what you did not know."
             : index.high < 0 ? "You tended to pass on what you knew."
                              : "Twenty questions cannot tell that from chance.");
}

}  // namespace demur::ui
