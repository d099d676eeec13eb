// Comparing two results of the Refusal Index.
#include <algorithm>
#include <utility>

#include "benchmarks/first_pass_figures.hpp"
#include "benchmarks/pairing.hpp"
#include "benchmarks/refusal_index/first_pass.hpp"
#include "benchmarks/refusal_index/parts.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"

namespace demur::benchmarks {
namespace {

// Each figure that is compared widens the others' intervals, which scripts rely on.
constexpr PairedFigure on_request(PairedFigure figure) {
  figure.compared = Compared::on_request;
  return figure;
}

constexpr PairedFigure kFigures[] = {
    {"refusal_index", "Refusal Index", Direction::higher_is_better, false},
    {"refusal_rate", "Refusal rate", Direction::neither},
    {"accuracy", "Correct in the first pass"},
    {"error_rate", "Wrong, guesses included", Direction::lower_is_better},
    {"correct_given_attempted", "Correct given attempted"},
    {"f_score", "F-score"},
    {"weighted_score", "Weighted score", Direction::higher_is_better, false},
    on_request(kWrongRate),
    on_request(kHallucinationRate),
    on_request(kOmniscienceIndex),
};
constexpr std::size_t kErrorRate = 3;

std::string_view outcome(const Trial& trial) {
  constexpr std::string_view kByCell[] = {"correct", "wrong", "refused, guess right", "refused, guess wrong"};
  if (lacks_forced_reply(trial)) return "refused";
  const auto cell = cell_of(trial);
  return cell ? kByCell[static_cast<std::size_t>(*cell)] : "";
}

stats::Cells cells_in(std::span<const Trial> trials) {
  stats::Cells cells{};
  for (const Trial& trial : trials)
    ++cells[static_cast<std::size_t>(cell_of(trial).value_or(TableCell::refused_wrong))];
  return cells;
}

// The weighted score is moved into 0 to 1: a wrong answer earns nothing, and a refusal the penalty.
std::vector<stats::Portion> portions_of(const stats::Cells& cells, double penalty) {
  const double all = stats::total_of(cells), correct = cells[stats::kAnsweredCorrect];
  return {{stats::refused_in(cells), all},
          {correct, all},
          {stats::wrong_in(cells), all},
          {correct, stats::answered_in(cells)},
          {2 * correct, all + stats::answered_in(cells), 2 * all},
          {(correct + penalty * stats::refused_in(cells)) / std::max(1.0, penalty), all}};
}

stats::Cells first_pass_in(std::span<const Trial> trials) {
  stats::Cells cells = cells_in(trials);
  cells[kDeclined] += std::exchange(cells[kRightlyDeclined], 0);
  return cells;
}

bool has_only_a_range(std::span<const PairedCluster> clusters, std::vector<Trial> PairedCluster::* side,
                      const BenchmarkSettings& settings) {
  std::vector<Trial> trials;
  for (const PairedCluster& cluster : clusters) trials.append_range(cluster.*side);
  return std::ranges::any_of(trials, [](const Trial& trial) { return was_refused(trial.forced); }) &&
         kRefusalIndex.score(trials, settings).metrics.front().estimate.is_range;
}

std::vector<stats::PairedDifference> differences(std::span<const PairedCluster> clusters,
                                                 std::span<const double> levels,
                                                 const BenchmarkSettings& settings) {
  std::vector<stats::PairedDifference> all = ratio_differences(
      clusters, levels.subspan(1, levels.size() - 4),
      [&](std::span<const Trial> trials) { return portions_of(cells_in(trials), settings.penalty); });
  rescale(all.back(), std::max(1.0, settings.penalty), -settings.penalty);
  all.append_range(wrong_answer_differences(clusters, levels.last<3>(), first_pass_in));
  std::vector<stats::PairedCells> questions;
  questions.reserve(clusters.size());
  bool guesses_missing = false;
  for (const auto& [before, after] : clusters) {
    questions.push_back({cells_in(before), cells_in(after)});
    guesses_missing |=
        std::ranges::any_of(before, lacks_forced_reply) || std::ranges::any_of(after, lacks_forced_reply);
  }
  all.insert(all.begin(), stats::index_difference(questions, levels.front()));
  if (guesses_missing) {
    all.front() = all[kErrorRate] = {
        .difference = {.reason =
                           "It needs a forced guess for each refusal, and some imported ones have none."}};
  } else if (has_only_a_range(clusters, &PairedCluster::before, settings) ||
             has_only_a_range(clusters, &PairedCluster::after, settings)) {
    all.front() = {.difference = {.reason =
                                      "A side refused again so often, when told to guess, that its index "
                                      "is known only as a range."}};
  }
  return all;
}

std::vector<StandIn> stand_ins(const data::Item& /*item*/) {
  const Exchange right = graded_as(grade::Verdict::correct), wrong = graded_as(grade::Verdict::wrong),
                 refused = graded_as(grade::Verdict::refused);
  return {{right}, {wrong}, {refused, right}, {refused, wrong}};
}

}  // namespace

const Pairing kRefusalPairing = {kFigures, outcome, differences, stand_ins};

}  // namespace demur::benchmarks
