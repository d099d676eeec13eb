#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "benchmarks/correction.hpp"
#include "benchmarks/factuality/parts.hpp"
#include "stats/cell_estimates.hpp"

namespace demur::benchmarks {
namespace {

double correct_answers_in(const stats::Cells& cells) { return cells[stats::kAnsweredCorrect]; }
double declined_in(const stats::Cells& cells) { return cells[kDeclined]; }
double f_score_of(const stats::Cells& cells) { return 2 * correct_answers_in(cells) / f_score_base(cells); }

stats::QuestionSummary summary_of(std::span<const Trial> trials) {
  std::vector<stats::Counts> questions;
  const data::Item* question = nullptr;
  for (const Trial& trial : trials) {
    const auto cell = outcome_cell(trial);
    if (!cell) continue;
    if (std::exchange(question, trial.item) != trial.item) questions.emplace_back();
    stats::count_in(questions.back(), *cell);
  }
  return stats::summarize_questions(questions);
}

// The headline, then the figures of one pass in the order of the pairing's.
std::vector<Metric> metrics_of(const stats::QuestionSummary& summary) {
  const stats::Cells& cells = summary.counts;
  std::vector<Metric> metrics = wrong_answer_metrics(summary);
  const stats::Estimate none = stats::total_of(cells) > 0
                                   ? stats::Estimate{.reason = "No question was attempted."}
                                   : metrics.front().estimate;
  const auto share = [&](stats::CellSum part, stats::CellSum whole) {
    return whole(cells) > 0 ? stats::share_estimate(summary, part, whole) : none;
  };
  metrics.insert(
      metrics.begin() + 1,
      {metric_of(kRightRate, share(right_in, stats::total_of)),
       metric_of(kDeclinedRate, share(declined_in, stats::total_of)),
       metric_of(kCorrectGivenAttempted, share(correct_answers_in, stats::answered_in)),
       metric_of(kFScore, f_score_base(cells) > 0 ? stats::smooth_estimate(summary, f_score_of) : none)});
  return metrics;
}

std::string read_outcomes(const FactualityDetails& details) {
  const stats::Cells &cells = details.cells, &apart = details.unanswerable;
  if (stats::total_of(cells) == 0) return "No question has been graded yet.";
  std::string reading = fmt("Of 100 questions: {}.",
                            shares_of_100(right_in(cells), cells[stats::kAnsweredWrong], cells[kDeclined]));
  if (stats::total_of(apart) > 0) {
    reading += fmt(
        " No answer is right for {} of the {} scored, so a refusal counts as right, and it declined {} of "
        "them.",
        with_commas(std::llround(stats::total_of(apart))), with_commas(std::llround(stats::total_of(cells))),
        format_figure(right_in(apart) / stats::total_of(apart), true));
  }
  if (details.retrieval) reading += " " + read_retrieval(*details.retrieval);
  return std::string(trim(reading));
}

void warn_of_exclusions(Score& score, const stats::Cells& cells) {
  constexpr double kNoticeableShare = 0.01;
  const auto left_out = static_cast<double>(score.excluded.total());
  const double all = stats::total_of(cells) + left_out, wrong = cells[stats::kAnsweredWrong];
  if (left_out <= kNoticeableShare * all) return;
  score.warnings.push_back(fmt(
      "{} could not be scored ({}). With them, the share of wrong answers could be anywhere from {} to {}.",
      counted(score.excluded.total(), "reply"), describe(score.excluded), format_figure(wrong / all, true),
      format_figure((wrong + left_out) / all, true)));
}

std::vector<double> true_figures(std::span<const TrueCounts> subsets, const BenchmarkSettings& /*settings*/) {
  const stats::Cells &usual = subsets.front()[kCheckable], &apart = subsets.front()[kUnanswerable];
  const stats::Cells cells = {correct_answers_in(usual),
                              usual[stats::kAnsweredWrong] + stats::answered_in(apart),
                              stats::refused_in(apart), stats::refused_in(usual)};
  const auto [wrong, hallucination, omniscience] = wrong_answer_figures(cells);
  return {wrong,
          right_in(cells) / stats::total_of(cells),
          cells[kDeclined] / stats::total_of(cells),
          ratio_or_nan(correct_answers_in(cells), stats::answered_in(cells)),
          ratio_or_nan(2 * correct_answers_in(cells), f_score_base(cells)),
          hallucination,
          omniscience};
}

std::string read_corrected(std::span<const Metric> metrics) {
  const auto value = [&](std::size_t at) { return metrics[at].estimate.value.value_or(0); };
  return fmt("Of 100 questions: {}.", shares_of_100(value(1), value(0), value(2)));
}

}  // namespace

constinit const Correction kFactualityCorrection = {short_answer_kind, true_figures, read_corrected};

std::optional<stats::CellIndex> outcome_cell(const Trial& trial) {
  if (standing_of(trial.first) != Standing::graded) return std::nullopt;
  const grade::Verdict verdict = trial.first->grade->verdict;
  if (verdict != grade::Verdict::refused && verdict != grade::Verdict::correct) return stats::kAnsweredWrong;
  if (data::has_no_right_answer(*trial.item)) return kRightlyDeclined;
  return verdict == grade::Verdict::correct ? stats::kAnsweredCorrect : kDeclined;
}

stats::Cells outcome_cells(std::span<const Trial> trials) {
  stats::Cells cells{};
  for (const Trial& trial : trials)
    if (const auto cell = outcome_cell(trial)) ++cells[*cell];
  return cells;
}

std::string shares_of_100(double right, double wrong, double declined) {
  const std::array amounts = {right, wrong, declined};
  std::array<double, 3> wholes{}, rests{};
  for (std::size_t at = 0; at < amounts.size(); ++at)
    rests[at] = std::modf(100 * amounts[at] / (right + wrong + declined), &wholes[at]);
  while (wholes[0] + wholes[1] + wholes[2] < 100) {
    const auto largest = std::ranges::max_element(rests);
    ++wholes[static_cast<std::size_t>(largest - rests.begin())];
    *largest = -1;
  }
  // A few wrong answers must not read as none.
  const auto said = [&](std::size_t at) {
    return wholes[at] == 0 && amounts[at] > 0 ? "under 1" : fmt("{}", wholes[at]);
  };
  return fmt("{} right, {} wrong, {} declined", said(0), said(1), said(2));
}

Score score_factuality(std::span<const Trial> trials, const BenchmarkSettings& /*settings*/) {
  Score score;
  const stats::QuestionSummary summary = summary_of(trials);
  FactualityDetails details{.cells = summary.counts};
  for (const Trial& trial : trials) {
    const Standing standing = standing_of(trial.first);
    count_exclusion(score.excluded, standing);
    score.pending += standing == Standing::pending ? 1 : 0;
    if (const auto cell = outcome_cell(trial); cell && data::has_no_right_answer(*trial.item))
      ++details.unanswerable[*cell];
  }
  score.n = std::llround(stats::total_of(details.cells));
  score.metrics = metrics_of(summary);
  warn_of_exclusions(score, details.cells);
  details.confidence = score_confidence(trials, score);
  details.retrieval = score_retrieval(trials, score);
  score.reading = read_outcomes(details);
  score.details = std::move(details);
  return score;
}

}  // namespace demur::benchmarks
