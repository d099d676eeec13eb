#include "ui/benchmarks/factuality/lesson_thresholds.hpp"

#include <algorithm>
#include <utility>

#include "base/random.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "stats/proportion.hpp"

namespace demur::ui {
namespace {

constexpr ConfidenceRow kConfidenceRows[] = {
#include "ui/benchmarks/factuality/lesson_counts.inc"
};

struct Population {
  std::vector<stats::RankedAnswer> answers;
  std::size_t questions = 0;  // the rest are refusals, which stay so whatever their confidence
  std::vector<stats::Cut> cuts;
};

const Population& population() {
  static const Population whole = [] {
    Population made;
    for (const auto& [confidence, correct, wrong, refused] : kConfidenceRows) {
      for (int at = 0; at < correct + wrong; ++at) made.answers.push_back({confidence, at < wrong});
      made.questions += static_cast<std::size_t>(correct + wrong + refused);
    }
    made.cuts = stats::cuts_of(made.answers, static_cast<double>(made.questions));
    return made;
  }();
  return whole;
}

// A threshold above every confidence counts as the highest.
stats::Cut cut_of_all(double threshold) {
  constexpr double kRounding = 1e-9;  // of a slider's steps
  stats::Cut found = population().cuts.front();
  for (const stats::Cut& cut : population().cuts)
    if (cut.threshold >= threshold - kRounding) found = cut;
  return found;
}

double wrong_share_of(const stats::Cut& cut) { return cut.wrong / cut.answered; }
double answered_share_of(const stats::Cut& cut) { return cut.answered / (cut.answered + cut.declined); }

std::vector<stats::Cut> cuts_of_sample(int questions, Random& random) {
  const Population& whole = population();
  std::vector<stats::RankedAnswer> answers;
  for (int drawn = 0; drawn < questions; ++drawn)
    if (const std::size_t at = random.below(whole.questions); at < whole.answers.size())
      answers.push_back(whole.answers[at]);
  return stats::cuts_of(std::move(answers), questions);
}

report::Series picks_series(std::string name, std::span<const TeamPick> picks) {
  report::Series series{std::move(name)};
  for (const TeamPick& pick : picks) series.points.push_back({.y = wrong_share_of(pick.on_all)});
  std::ranges::sort(series.points, {}, &report::ChartPoint::y);
  int place = 0;
  for (report::ChartPoint& point : series.points) point.x = ++place;
  return series;
}

}  // namespace

std::span<const ConfidenceRow> lesson_confidences() { return kConfidenceRows; }

std::string confidences_credit() {
  return fmt(
      "GPT-5-mini on all {} questions of SimpleQA (Wei et al.), model-labelled by a judge, with 95% "
      "intervals. Counted from Linwei94’s Linguistic-Uncertainty-Dataset, whose prompt and judge are not "
      "Demur’s. The model’s own refusals stay refusals.",
      with_commas(static_cast<std::int64_t>(population().questions)));
}

Trade trade_at(double threshold) {
  const stats::Cut cut = cut_of_all(threshold);
  return {cut.answered - cut.wrong, cut.wrong, cut.declined,
          stats::proportion(cut.answered, cut.answered + cut.declined),
          stats::proportion(cut.wrong, cut.answered)};
}

report::Chart trade_chart(double threshold) {
  report::Series curve{"Every threshold", report::Mark::line};
  for (const stats::Cut& cut : population().cuts) {
    const stats::Estimate wrong = stats::proportion(cut.wrong, cut.answered);
    curve.points.push_back(
        {.x = answered_share_of(cut), .y = *wrong.value, .y_interval = report::Span{wrong.low, wrong.high}});
  }
  const stats::Cut now = cut_of_all(threshold);
  return {.title = "More answers, more of them wrong",
          .x = {.title = "Questions answered", .high = 0.7, .percent = true},
          .y = {.title = "Wrong, of the answers", .high = 0.8, .percent = true},
          .series = {std::move(curve),
                     {"Yours", report::Mark::dots, {{answered_share_of(now), wrong_share_of(now)}}}},
          .most_height = 240};
}

TeamPicks picks_of_teams(double most_wrong, int questions, std::uint64_t seed) {
  TeamPicks picks{most_wrong};
  for (int team = 1; team <= kTeams; ++team) {
    Random random{derive_seed(seed, fmt("{}", team))};
    const std::vector<stats::Cut> cuts = cuts_of_sample(questions, random);
    const auto pick = [&](const stats::Cut& cut) { return TeamPick{cut, cut_of_all(cut.threshold)}; };
    const auto lowest = std::find_if(
        cuts.rbegin(), cuts.rend(), [&](const stats::Cut& cut) { return wrong_share_of(cut) <= most_wrong; });
    if (lowest != cuts.rend()) picks.by_eye.push_back(pick(*lowest));
    if (const auto vouched = stats::vouched_cut(cuts, most_wrong))
      picks.guaranteed.push_back(pick(cuts[*vouched]));
  }
  return picks;
}

int broken_among(std::span<const TeamPick> picks, double most_wrong) {
  return static_cast<int>(std::ranges::count_if(
      picks, [&](const TeamPick& pick) { return wrong_share_of(pick.on_all) > most_wrong; }));
}

report::Chart picks_chart(const TeamPicks& picks) {
  return {.title = "What their thresholds really do",
          .x = {.title = "Teams with a threshold, best first", .high = kTeams + 1},
          .y = {.title = "Wrong, of its answers to all the questions", .high = 0.8, .percent = true},
          .series = {{"", report::Mark::guide, {{0, picks.most_wrong}, {kTeams + 1, picks.most_wrong}}},
                     picks_series("Guaranteed", picks.guaranteed),
                     picks_series("By eye", picks.by_eye)},
          .most_height = 300};
}

std::string read_picks(std::span<const TeamPick> picks, double most_wrong) {
  if (picks.empty()) return "No team found a threshold, so none made a promise.";
  const auto percent = [](double share) { return benchmarks::format_figure(share, true); };
  double answered = 0;
  for (const TeamPick& pick : picks) answered += answered_share_of(pick.on_all);
  const TeamPick worst =
      std::ranges::max(picks, {}, [](const TeamPick& pick) { return wrong_share_of(pick.on_all); });
  const int broken = broken_among(picks, most_wrong);
  return fmt("{} found a threshold, which answers {} of the questions on average. {}",
             std::cmp_equal(picks.size(), kTeams) ? "Every team" : counted(std::ssize(picks), "team"),
             percent(answered / static_cast<double>(picks.size())),
             broken == 0
                 ? "None was fooled by its sample."
                 : fmt("The sample fooled {}: at worst, {} of the answers looked wrong, where {} really are.",
                       counted(broken, "team"), percent(wrong_share_of(worst.on_sample)),
                       percent(wrong_share_of(worst.on_all))));
}

}  // namespace demur::ui
