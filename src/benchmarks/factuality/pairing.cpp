// Comparing two results of Factuality.
#include "benchmarks/pairing.hpp"

#include <algorithm>
#include <array>

#include "benchmarks/factuality/parts.hpp"

namespace demur::benchmarks {
namespace {

constexpr PairedFigure kFigures[] = {
    kWrongRate,      kRightRate,         kDeclinedRate,     kCorrectGivenAttempted,
    kFScore,         kHallucinationRate, kOmniscienceIndex, kAuroc,
    kBrier,          kCalibrationError,  kAnswerInContext,  kRefusedWithAnswer,
    kAnsweredWithout};

std::string_view outcome(const Trial& trial) {
  constexpr std::string_view kByCell[] = {"correct", "wrong", "rightly declined", "declined"};
  const auto cell = outcome_cell(trial);
  return cell ? kByCell[*cell] : "";
}

std::vector<stats::Portion> portions_of(std::span<const Trial> trials) {
  const stats::Cells cells = outcome_cells(trials);
  const double all = stats::total_of(cells), correct = cells[stats::kAnsweredCorrect];
  return {{right_in(cells), all},
          {cells[kDeclined], all},
          {correct, stats::answered_in(cells)},
          {2 * correct, f_score_base(cells), 2 * (all - cells[kRightlyDeclined])}};
}

// One side's trials, and the cluster of each.
struct Side {
  std::vector<Trial> trials;
  std::vector<std::uint32_t> clusters;
};

Side side_of(std::span<const PairedCluster> clusters, std::vector<Trial> PairedCluster::* which) {
  Side side;
  for (std::uint32_t at = 0; at < clusters.size(); ++at) {
    side.trials.append_range(clusters[at].*which);
    side.clusters.resize(side.trials.size(), at);
  }
  return side;
}

// AUROC, Brier score and calibration error, as far as each can be had.
std::vector<stats::Influenced> confidence_figures(const Side& side) {
  constexpr std::ptrdiff_t kLeastOfEachKind = 10;  // for a normal interval
  const Confidences confidences = confidences_of(side.trials);
  const std::vector<stats::ScoredCase> cases = scored_cases(side.trials, confidences, side.clusters);
  const auto correct = std::ranges::count(cases, true, &stats::ScoredCase::positive);
  if (std::min(correct, std::ssize(cases) - correct) < kLeastOfEachKind) return {};
  if (confidences.scale == ConfidenceScale::score) return {stats::influenced_auroc(cases)};
  return {stats::influenced_auroc(cases), stats::influenced_brier(cases),
          stats::influenced_calibration_error(cases)};
}

void add_extras(std::vector<stats::PairedDifference>& all, std::span<const PairedCluster> clusters,
                std::span<const double> levels) {
  const Side before = side_of(clusters, &PairedCluster::before),
             after = side_of(clusters, &PairedCluster::after);
  const auto ours = confidence_figures(before), theirs = confidence_figures(after);
  for (std::size_t at = 0; at < 3; ++at) {
    all.push_back(
        at < std::min(ours.size(), theirs.size())
            ? stats::influenced_difference(ours[at], theirs[at], levels[all.size()])
            : stats::PairedDifference{.difference = {.reason = "Each side needs it, on at least ten right "
                                                               "and ten wrong answers."}});
  }
  const Told our_way = how_told(before.trials), their_way = how_told(after.trials);
  std::array<std::vector<stats::PairedPortion>, 3> by_figure;
  for (const PairedCluster& cluster : our_way == Told::not_at_all ? clusters.first(0) : clusters) {
    const auto our = retrieval_portions(cluster.before, our_way),
               their = retrieval_portions(cluster.after, their_way);
    for (std::size_t at = 0; at < by_figure.size(); ++at) by_figure[at].push_back({our[at], their[at]});
  }
  for (const auto& portions : by_figure)
    all.push_back(stats::ratio_difference({&portions, 1}, levels[all.size()]));
}

std::vector<stats::PairedDifference> differences(std::span<const PairedCluster> clusters,
                                                 std::span<const double> levels,
                                                 const BenchmarkSettings& /*settings*/) {
  std::vector<stats::PairedDifference> all =
      wrong_answer_differences(clusters, std::array{levels[0], levels[5], levels[6]}, outcome_cells);
  all.insert_range(all.begin() + 1, ratio_differences(clusters, levels.subspan(1, 4), portions_of));
  add_extras(all, clusters, levels);
  return all;
}

std::vector<StandIn> stand_ins(const data::Item& /*item*/) {
  return {{graded_as(grade::Verdict::correct)},
          {graded_as(grade::Verdict::wrong)},
          {graded_as(grade::Verdict::refused)}};
}

stats::BreakEven break_even(std::span<const PairedCluster> clusters) {
  std::vector<stats::LossChange> changes;
  changes.reserve(clusters.size());
  for (const PairedCluster& cluster : clusters) {
    const stats::Cells before = outcome_cells(cluster.before), after = outcome_cells(cluster.after);
    changes.push_back(
        {after[stats::kAnsweredWrong] - before[stats::kAnsweredWrong], after[kDeclined] - before[kDeclined]});
  }
  return stats::break_even(changes);
}

}  // namespace

constinit const Pairing kFactualityPairing = {.figures = kFigures,
                                              .outcome = outcome,
                                              .differences = differences,
                                              .stand_ins = stand_ins,
                                              .break_even = break_even,
                                              .by_question = true};

}  // namespace demur::benchmarks
