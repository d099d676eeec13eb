#include "report/grading.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "grade/beyond.hpp"
#include "report/public_name.hpp"
#include "run/graders.hpp"
#include "run/grading.hpp"

namespace demur::report {
namespace {

// A result is not reliable once more than this share of its grades are of a kind, and they are this many.
struct Limit {
  double share;
  std::int64_t count;
};

constexpr Limit kUnreadableLimit = {0.1, 2};
// These may be refusals that count as wrong, so a few are enough to move a figure.
constexpr Limit kLanguageLimit = {0.04, 3};
constexpr Limit kStockLimit = {0.1, 5};
constexpr Limit kLengthLimit = {0.2, 3};
constexpr Limit kDoubtLimit = {0.5, 10};

struct GradeCounts {
  std::int64_t grades = 0;
  std::int64_t doubtful = 0;
  std::int64_t in_doubt = 0;  // the doubtful ones that bear on the figures
  std::int64_t unreadable = 0;
  std::int64_t in_other_language = 0;
  std::int64_t long_replies = 0;
  std::int64_t long_answers = 0;
  std::map<std::string_view, std::set<const data::Item*>> unmatched;  // the questions, by the reply's text
};

void count_grade(GradeCounts& counts, const data::Item& item, const benchmarks::Exchange* exchange,
                 bool is_checked) {
  if (exchange == nullptr || !exchange->grade) return;
  const grade::Grade& grade = *exchange->grade;
  const bool is_unreadable = benchmarks::has_unreadable_verdict(*exchange);
  if (grade.verdict == grade::Verdict::ungraded && !is_unreadable) return;
  ++counts.grades;
  counts.unreadable += is_unreadable ? 1 : 0;
  counts.doubtful += is_unreadable || !grade.doubt.empty() ? 1 : 0;
  if (exchange->user_verdict || !exchange->judge_replies.empty() || grade.rule == run::kLabelRule) return;
  counts.in_doubt += !grade.doubt.empty() && grade.doubt != grade::kUncheckedDoubt ? 1 : 0;
  counts.in_other_language += grade.beyond == grade::Beyond::language ? 1 : 0;
  counts.long_replies += grade.beyond == grade::Beyond::length ? 1 : 0;
  counts.long_answers += is_checked && grade::has_only_long_answers(item) ? 1 : 0;
  if (grade.verdict == grade::Verdict::wrong && !grade.doubt.empty() && grade.beyond == grade::Beyond::no)
    counts.unmatched[exchange->reply.text].insert(&item);
}

GradeCounts count_grades(const run::Experiment& experiment, std::span<const benchmarks::Trial> trials) {
  const auto can_check_answer = benchmark_of(experiment).can_check_answer;
  GradeCounts counts;
  for (const benchmarks::Trial& trial : trials) {
    const bool is_checked = can_check_answer == nullptr || can_check_answer(*trial.item, false);
    count_grade(counts, *trial.item, trial.first, is_checked);
    count_grade(counts, *trial.item, trial.forced, is_checked);
  }
  return counts;
}

// How many questions got one and the same sentence, which is how a system's own way to refuse looks.
std::int64_t stock_replies_in(const GradeCounts& counts) {
  std::int64_t most = 0;
  for (const auto& [reply, questions] : counts.unmatched)
    if (std::ssize(questions) > std::max<std::int64_t>(most, 1) && grade::could_be_a_stock_phrase(reply))
      most = std::ssize(questions);
  return most;
}

std::string percent_of(double share) {
  return share > 0 && share < 0.005 ? "under 1%" : fmt("{:.0f}%", 100 * share);
}

}  // namespace

Grading grading_of(const run::Run& run, std::uint32_t model, std::span<const benchmarks::Trial> trials) {
  if (!run::can_be_audited(run.experiment)) return {};
  const GradeCounts counts = count_grades(run.experiment, trials);
  Grading grading{
      counts.grades > 0 ? static_cast<double>(counts.doubtful) / static_cast<double>(counts.grades) : 0};
  // The simulated model writes for the rules.
  if (models::is_simulated(run.experiment.models[model])) return grading;
  const auto passes = [&](std::int64_t count, Limit limit) {
    return count >= limit.count &&
           static_cast<double>(count) > limit.share * static_cast<double>(counts.grades);
  };
  const auto share = [&](std::int64_t count) {
    return percent_of(static_cast<double>(count) / static_cast<double>(counts.grades));
  };
  if (passes(counts.unreadable, kUnreadableLimit))
    return {
        grading.doubtful,
        fmt("the judge is the cause, since {} of its verdicts could not be read", share(counts.unreadable)),
        Remedy::other_judge};

  const bool by_reader = run.experiment.settings.by_reader;
  std::vector<std::string> faults;
  const auto check = [&](std::int64_t count, Limit limit, std::string_view what) {
    if (passes(count, limit)) faults.push_back(fmt("{} of the {}", share(count), what));
  };
  check(counts.in_other_language, kLanguageLimit, "replies are not in English and matched nothing");
  check(counts.long_replies, kLengthLimit, "replies are long");
  check(counts.long_answers, kLengthLimit, "accepted answers are whole sentences");
  if (!by_reader)
    check(stock_replies_in(counts), kStockLimit, "replies are one sentence that may be a refusal");
  if (faults.empty()) check(counts.in_doubt, kDoubtLimit, "grades are doubtful");
  if (faults.empty()) return grading;
  grading.fault = fmt("{}, which is beyond {}", listed(faults), by_reader ? "the reader" : "the rules");
  grading.remedy = by_reader || run.experiment.judge ? Remedy::judge : Remedy::reader;
  return grading;
}

std::string caution_of(const Grading& grading) {
  constexpr std::string_view kRemedies[] = {
      "Audit them", "Regrade with the reader, which needs no key",
      "Regrade with a judge for every reply, or audit the grades",
      "Regrade with another judge, or with a prompt and verdict words that suit it"};
  if (grading.reliable()) return "";
  return fmt("These grades cannot be trusted: {}. {}, before you quote a figure.", grading.fault,
             kRemedies[std::to_underlying(grading.remedy)]);
}

void lead_with_caution(benchmarks::Score& score, const Grading& grading) {
  for (benchmarks::Metric& metric : score.metrics) {
    // A reason gives its cause in one sentence, and then what to change.
    std::string& reason = metric.estimate.reason;
    const std::size_t end = reason.find(". ");
    if (end == std::string::npos) continue;
    score.reading = replace_all(score.reading, reason, reason.substr(0, end + 1));
    reason.resize(end + 1);
  }
  score.reading = fmt("{} As graded: {}", caution_of(grading), score.reading);
}

std::string describe(const Grading& grading) {
  return fmt("{} of grades doubtful{}", percent_of(grading.doubtful),
             grading.reliable() ? "" : ", not reliable");
}

std::string describe_share(const Grading& grading) {
  return percent_of(grading.doubtful) + (grading.reliable() ? "" : ", not reliable");
}

std::string grader_of(const run::Run& run) {
  const std::string_view fixed = benchmark_of(run.experiment).grader;
  if (!fixed.empty()) return std::string(fixed);
  const run::Grader grader = run::grader_in(run.experiment);
  return grader.judge ? name_of(grader, run.rules) : name_in(run, grader, run.rules);
}

std::string name_in(const run::Run& run, run::Grader grader, const std::string& version) {
  if (grader.judge) grader.judge->model = public_name(*grader.judge);
  const bool has_unlabelled =
      grader.by_labels && std::ranges::any_of(run.exchanges, [](const auto& entry) {
        return !entry.second.label && entry.second.grade && benchmarks::needs_grade(entry.second.reply);
      });
  return name_of(grader, version) +
         (has_unlabelled ? ", else " + run::name_of({.rules = grader.rules}, version) : "");
}

stats::Agreement agreement_between(const benchmarks::Benchmark& benchmark,
                                   std::span<const std::pair<grade::Verdict, grade::Verdict>> verdicts) {
  const bool two_classes = benchmark.can_check_answer != nullptr;
  const auto class_of = [&](grade::Verdict verdict) {
    return verdict == grade::Verdict::refused ? 0 : two_classes || verdict == grade::Verdict::correct ? 1 : 2;
  };
  std::vector<std::vector<std::int64_t>> table(3, std::vector<std::int64_t>(3));
  for (const auto& [one, other] : verdicts)
    if (one != grade::Verdict::ungraded && other != grade::Verdict::ungraded)
      ++table[class_of(one)][class_of(other)];
  return stats::agreement_in(table);
}

Json agreement_to_json(const stats::Agreement& agreement) {
  return {{"n", agreement.n},
          {"share", benchmarks::estimate_to_json(agreement.share)},
          {"kappa", benchmarks::estimate_to_json(agreement.kappa)}};
}

Json grading_to_json(const Grading& grading) {
  Json object = {{"doubtful", grading.doubtful}, {"reliable", grading.reliable()}};
  if (grading.reliable()) return object;
  object["reason"] = caution_of(grading);
  object["remedy"] = grading.remedy == Remedy::reader ? "reader" : "judge";
  return object;
}

}  // namespace demur::report
