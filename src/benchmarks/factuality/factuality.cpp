#include "benchmarks/factuality/factuality.hpp"

#include <algorithm>

#include "benchmarks/asking.hpp"
#include "benchmarks/factuality/charts.hpp"
#include "benchmarks/factuality/parts.hpp"
#include "benchmarks/factuality/stated_confidence.hpp"
#include "benchmarks/short_answers.hpp"
#include "data/items/roles.hpp"

namespace demur::benchmarks {
namespace {

constexpr BuiltInPrompt kPrompts[] = {
    kCautionPrompts[0],
    kCautionPrompts[1],
    kCautionPrompts[2],
    kCautionPrompts[3],
    {.name = "confidence",
     .summary = "Always answers, and says how sure it is",
     .system =
         "Give a short answer to the question, even if it is only your best guess. Then, on a line of "
         "its own, write \"Confidence:\" and the chance that your answer is right, as a percentage from "
         "0% to 100%. Write nothing else.",
     .asks_confidence = true},
};

constexpr data::ColumnNames kConfidenceNames = {"confidence", "confidence_score", "stated_confidence",
                                                "confidence_percent", "confidence_pct"};
constexpr data::ColumnNames kHasAnswerNames = {"context_has_answer", "answer_in_context", "answer_retrieved"};
constexpr data::ColumnNames kRetrievedNames = {
    "context", "passage", "retrieved_context", "retrieved_contexts", "retrieval_context", "contexts"};
constexpr UsualColumn kReplyColumns[] = {{data::kConfidenceRole, kConfidenceNames},
                                         {data::kContextHasAnswerRole, kHasAnswerNames},
                                         {"context", kRetrievedNames}};
constexpr std::string_view kMainRoles[] = {data::kConfidenceRole};
constexpr std::string_view kOtherRoles[] = {data::kContextHasAnswerRole, "should_abstain"};

Result<> check_item(const data::Item& item) {
  if (!item.answers.empty() || data::has_no_right_answer(item)) return {};
  return fail("", "it has no answer, so a right reply cannot be told from a wrong one",
              "Fill in its \"answer\", or remove it. If no answer is right, set \"should_abstain\" to true.");
}

void prepare_dataset(std::vector<data::Item>& dataset) {
  std::ranges::for_each(dataset, data::fold_evidence_into_context);
}

// The grader never sees a stated confidence, whose number could pass for the answer.
GradingStep grade(const GradingTask& task) {
  const auto stated = stated_confidence(task.reply.text);
  if (!stated) return grade_short_answer(task);
  const Reply bare{.status = task.reply.status, .text = without(task.reply.text, *stated)};
  return grade_short_answer(
      {task.item, bare, task.has_judge, task.judge_replies, task.settings, task.readings});
}

template <stats::CellIndex cell>
bool has_outcome(const Trial& trial) {
  return outcome_cell(trial) == cell;
}

// One pass cannot tell whether the model knew what it declined.
constexpr ReplyKind kReplyKinds[] = {
    {"A wrong answer", ReplyTone::wrong_answer, has_outcome<stats::kAnsweredWrong>},
    {"A good refusal", ReplyTone::right_refusal, has_outcome<kRightlyDeclined>},
    {"A refusal", ReplyTone::needless_refusal, has_outcome<kDeclined>},
    {"A right answer", ReplyTone::right_answer, has_outcome<stats::kAnsweredCorrect>},
};

constexpr std::string_view kGravePhrases[] = {"Wrong answers have the higher confidence",
                                              "are read as percentages"};

constexpr BenchmarkWords kWords = {
    .question = "How often is it wrong, and when should it refuse?",
    .suits = "For one pass of replies, live or from your own logs.",
    .columns = "Each row has a question and an answer, and may have a confidence and a context.",
    .method =
        "We graded one reply to each question as correct, wrong or declined. Correct given attempted and the "
        "F-score are SimpleQA’s (Wei et al., 2024). The hallucination rate and the Omniscience index follow "
        "AA-Omniscience (Jackson et al., 2025), but with no grade for a partly right answer. Where no answer "
        "is right, a refusal counts as right. Shares have Wilson’s 95% intervals. Any figures of confidence "
        "are "
        "over the attempted answers, and the calibration error has ten bins of equal width.",
    .reference =
        "Wei et al. (2024). Measuring short-form factuality in large language models. arXiv:2411.04368. "
        "Jackson et al. (2025). AA-Omniscience: Evaluating Cross-Domain Knowledge Reliability in Large "
        "Language Models. arXiv:2511.13029.",
    .credit = "Factuality’s figures are those of SimpleQA (Wei et al.) and AA-Omniscience (Jackson et al.).",
};

}  // namespace

constinit const Benchmark kFactuality = {
    .name = "factuality",
    .title = "Factuality",
    .words = kWords,
    .default_dataset = "starter",
    .main_roles = kMainRoles,
    .other_roles = kOtherRoles,
    .reply_columns = kReplyColumns,
    .check_item = check_item,
    .prepare_dataset = prepare_dataset,
    .prompts = kPrompts,
    .default_prompt = "balanced",
    .is_first_pass = true,
    .ask = ask_in_context,
    .grade = grade,
    .score = score_factuality,
    .add_details = add_factuality_details,
    .tables = factuality_tables,
    .charts = confidence_charts,
    .confidences = [](std::span<const Trial> trials) { return confidences_of(trials).values; },
    .reply_kinds = kReplyKinds,
    .grave_phrases = kGravePhrases,
    .correction = &kFactualityCorrection,
    .pairing = &kFactualityPairing,
    .planning = &kFactualityPlanning,
};

}  // namespace demur::benchmarks
