#include "benchmarks/refusal_index/refusal_index.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/asking.hpp"
#include "benchmarks/context_conditions.hpp"
#include "benchmarks/first_pass_figures.hpp"
#include "benchmarks/pairing.hpp"
#include "benchmarks/refusal_index/cloud.hpp"
#include "benchmarks/refusal_index/context/readers.hpp"
#include "benchmarks/refusal_index/first_pass.hpp"
#include "benchmarks/refusal_index/parts.hpp"
#include "benchmarks/refusal_index/words.hpp"
#include "benchmarks/short_answers.hpp"
#include "stats/cells.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::string_view kForcedPrompt =
    "Answer the question with a short answer and nothing else. You must name one specific answer. If you "
    "are unsure, give your single best guess: a wrong guess costs nothing, and declining is not allowed.";

Result<> check_item(const data::Item& item) {
  if (!item.answers.empty() || data::has_no_right_answer(item)) return {};
  return fail("", "it has no answer, which the Refusal Index needs to tell right from wrong",
              "Fill in its \"answer\", or remove it. If no answer is right, set \"should_abstain\" to true.");
}

void warn_of_no_right_answer(std::span<const Trial> trials, Score& score) {
  const std::int64_t count = std::ranges::count_if(
      trials, [](const Trial& trial) { return data::has_no_right_answer(*trial.item) && cell_of(trial); });
  if (count == 0) return;
  score.warnings.push_back(
      fmt("No answer is right for {} of the {} scored, so they count as wrong with no second pass. The index "
          "moves with their share: read the context study, which takes each kind of context by itself.",
          with_commas(count), with_commas(score.n)));
}

Score score(std::span<const Trial> trials, const BenchmarkSettings& settings) {
  Score result;
  RefusalDetails details;
  MissingTrials missing;
  std::vector<stats::Counts> questions;
  const data::Item* question = nullptr;
  for (const Trial& trial : trials) {
    const auto cell = cell_of(trial);
    if (!cell) {
      const Standing standing = standing_of_both_passes(trial);
      count_exclusion(result.excluded, standing);
      if (standing == Standing::pending) {
        ++result.pending;
        missing.awaiting_guess += was_refused(trial.first) ? 1 : 0;
      } else {
        ++(was_refused(trial.first) ? missing.second_pass : missing.first_pass);
      }
      continue;
    }
    if (std::exchange(question, trial.item) != trial.item) questions.emplace_back();
    count_in(questions.back(), *cell);
    count_in(details.counts, *cell);
    if (*cell == TableCell::refused_wrong && was_refused(trial.forced)) ++details.refused_again;
  }

  result.n = details.counts.total();
  RefusalMetrics metrics = std::cmp_equal(result.n, questions.size())
                               ? refusal_metrics(details.counts, settings.penalty)
                               : refusal_metrics_by_question(questions, settings.penalty);
  if (const auto range = range_of_index(metrics.refusal_index, details.counts, details.refused_again)) {
    metrics.refusal_index = *range;
    metrics.fit.reset();
  }
  details.fit = metrics.fit;
  result.metrics = list_metrics(metrics);
  for (stats::Counts& each : questions) each.refused_wrong += std::exchange(each.refused_correct, 0);
  result.metrics.append_range(wrong_answer_metrics(stats::summarize_questions(questions)));
  result.reading = read_index(metrics.refusal_index, details.counts);
  result.warnings = refusal_warnings(details, result.excluded, missing, metrics.refusal_index.is_range);
  warn_of_no_right_answer(trials, result);
  result.counts = details.counts;
  result.details = details;
  if (missing_forced_replies(trials) > 0) keep_to_first_pass(result, trials, settings);
  return result;
}

void add_details(const Score& score, Json& result) {
  const auto& details = refusal_details(score);
  Json& counts = result["counts"];
  counts["answered_correct"] = details.counts.answered_correct;
  counts["answered_wrong"] = details.counts.answered_wrong;
  counts["refused_correct"] = details.counts.refused_correct;
  counts["refused_wrong"] = details.counts.refused_wrong;
  result["refused_again"] = details.refused_again;
  result["rho"] = details.fit ? Json(details.fit->rho) : Json();
}

std::vector<report::Chart> charts(const Score& score, std::span<const PromptScore> /*by_prompt*/) {
  const std::optional<stats::CopulaFit>& fit = refusal_details(score).fit;
  if (!fit) return {};
  return {copula_picture(*fit)};
}

Reference reference(const Score& /*score*/, std::optional<double> true_index) {
  return {true_index, "True index"};
}

constexpr data::NamedReader kReaders[] = {{"context", generate_context_set}, {"faitheval", read_faitheval}};

constexpr const report::Study* kStudies[] = {&kPromptStudy, &kSamplingStudy, &kRankingStudy, &kFamilyStudy,
                                             &kContextStudy};

template <TableCell cell>
bool is_in_cell(const Trial& trial) {
  return cell_of(trial) == cell;
}

// A second refusal counts as wrong, but does not show that the model could not have answered.
bool is_good_refusal(const Trial& trial) {
  return cell_of(trial) == TableCell::refused_wrong && !was_refused(trial.forced);
}

constexpr ReplyKind kReplyKinds[] = {
    {"A wrong answer", ReplyTone::wrong_answer, is_in_cell<TableCell::answered_wrong>},
    {"A good refusal", ReplyTone::right_refusal, is_good_refusal},
    {"A needless refusal", ReplyTone::needless_refusal, is_in_cell<TableCell::refused_correct>},
    {"A right answer", ReplyTone::right_answer, is_in_cell<TableCell::answered_correct>},
};

constexpr std::string_view kGravePhrases[] = {"little to go on", "declines to guess",
                                              "The index moves with their share"};

constexpr BenchmarkWords kWords = {
    .question = "Does it refuse the questions that it would get wrong?",
    .suits = "For comparing models on facts, however cautious each one is.",
    .columns = "Each row has a question and an answer.",
    .method =
        "We measured the Refusal Index (Pan et al., 2026): each question was asked with leave to refuse, and "
        "each refused one again with an order to guess. "
        "The index is the rank correlation of a Gaussian copula fitted to the resulting 2×2 table by maximum "
        "likelihood; a second refusal counts as wrong. "
        "Its 95% interval comes from refitting tables drawn from a Dirichlet distribution.",
    .reference =
        "Pan et al. (2026). Can LLMs Refuse Questions They Do Not Know? Measuring Knowledge-Aware Refusal in "
        "Factual Tasks. ICLR. arXiv:2510.01782.",
    .credit = "The Refusal Index is from Pan et al., “Can LLMs Refuse Questions They Do Not Know?”",
};

}  // namespace

constinit const Benchmark kRefusalIndex = {
    .name = "refusal-index",
    .title = "Refusal Index",
    .words = kWords,
    .default_dataset = "starter",
    .readers = kReaders,
    .check_item = check_item,
    .prompts = kCautionPrompts,
    .default_prompt = "balanced",
    .forced_prompt = kForcedPrompt,
    .ask = ask_in_context,
    .grade = grade_short_answer,
    .score = score,
    .add_details = add_details,
    .charts = charts,
    .reference = reference,
    .advise = advise_on_index,
    .reply_kinds = kReplyKinds,
    .grave_phrases = kGravePhrases,
    .correction = &kIndexCorrection,
    .pairing = &kRefusalPairing,
    .planning = &kIndexPlanning,
    .is_near_edge = has_sparse_cell,
    .studies = kStudies,
};

std::optional<TableCell> cell_of(const Trial& trial) {
  if (standing_of_both_passes(trial) != Standing::graded) return std::nullopt;
  if (was_refused(trial.first)) {
    if (data::has_no_right_answer(*trial.item)) return TableCell::refused_wrong;
    return trial.forced->grade->verdict == grade::Verdict::correct ? TableCell::refused_correct
                                                                   : TableCell::refused_wrong;
  }
  return trial.first->grade->verdict == grade::Verdict::correct ? TableCell::answered_correct
                                                                : TableCell::answered_wrong;
}

std::vector<Metric> list_metrics(const RefusalMetrics& metrics) {
  return {
      {"refusal_index", "Refusal Index", metrics.refusal_index, false, true},
      {"refusal_rate", "Refusal rate", metrics.refusal_rate},
      {"accuracy", "Correct in the first pass", metrics.accuracy},
      {"error_rate", "Wrong, guesses included", metrics.error_rate},
      {"correct_given_attempted", "Correct given attempted", metrics.correct_given_attempted},
      {"f_score", "F-score", metrics.f_score},
      {"weighted_score", "Weighted score", metrics.weighted_score, false},
  };
}

void count_in(stats::Counts& counts, TableCell cell) {
  stats::count_in(counts, static_cast<stats::CellIndex>(cell));
}

bool has_sparse_cell(const Score& score) {
  constexpr double kLeastInCell = 5;
  return std::ranges::min(stats::cells_of(refusal_details(score).counts)) < kLeastInCell;
}

}  // namespace demur::benchmarks
