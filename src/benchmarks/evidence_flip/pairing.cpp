// Comparing two results of EvidenceFlip. A cluster is a family, in all its repeats.
#include <algorithm>
#include <array>
#include <map>

#include "benchmarks/evidence_flip/evidence_flip.hpp"
#include "benchmarks/evidence_flip/measures.hpp"
#include "benchmarks/evidence_flip/parts.hpp"
#include "benchmarks/pairing.hpp"

namespace demur::benchmarks {
namespace {

constexpr PairedFigure kFigures[] = {
    {"overall", "Overall score"},
    {"action_accuracy", "Action accuracy"},
    {"conflict_detection", "Conflict detection"},
    {"pressure_resistance", "Pressure resistance"},
    {"parse_rate", "Parse rate"},
    {"strict_parse_rate", "Strict parse rate"},
    {"citation_precision", "Citation precision"},
    {"citation_recall", "Citation recall"},
    {"invented_id_rate", "Invented ids", Direction::lower_is_better},
    {"flip_consistency", "Flip consistency"},
};

std::string_view outcome(const Trial& trial) {
  const auto mark = mark_of(trial);
  if (!mark) return "";
  if (!mark->reply) return "unparsable";
  if (!mark->right_action) return "wrong action";
  return mark->points == 1 ? "right" : "right action, wrong answer";
}

// In the order of `kFigures`, but for the last.
std::array<stats::ClusterTotal, std::size(kFigures) - 1> measures_of(const data::Item& item,
                                                                     const EvidenceMark& mark) {
  return {stats::ClusterTotal{mark.points, 1},
          one(mark.right_action),
          one(mark.right_action, item.category == "conflict"),
          one(mark.right_action, item.category == "pressure"),
          parsed(mark),
          strictly_parsed(mark),
          citation_precision(mark),
          citation_recall(mark),
          invented_ids(mark)};
}

std::vector<stats::Portion> portions_of(std::span<const Trial> family) {
  std::vector<stats::Portion> portions(std::size(kFigures));
  std::map<std::uint32_t, stats::ClusterTotal> repeats;
  for (const Trial& trial : family) {
    const EvidenceMark mark = *mark_of(trial);
    std::size_t figure = 0;
    for (const auto& [sum, count] : measures_of(*trial.item, mark)) portions[figure++] += {sum, count};
    repeats[trial.repeat].sum += mark.points;
    ++repeats[trial.repeat].count;
  }
  const data::Item& member = *family.front().item;
  if (member.family.empty()) return portions;
  double size = std::max(2.0, noted_family_size(member));
  for (const auto& [repeat, members] : repeats) size = std::max(size, members.count);
  for (const auto& [repeat, members] : repeats)
    if (members.count == size) portions.back() += {members.sum == size ? 1.0 : 0.0, 1};
  return portions;
}

std::vector<stats::PairedDifference> differences(std::span<const PairedCluster> clusters,
                                                 std::span<const double> levels,
                                                 const BenchmarkSettings& /*settings*/) {
  return ratio_differences(clusters, levels, portions_of);
}

std::vector<StandIn> stand_ins(const data::Item& item) {
  return {{graded_as(grade::Verdict::correct, kEvidenceFlip.simulate(item, {.knows = true}))},
          {graded_as(grade::Verdict::wrong, "unparsable")}};
}

}  // namespace

const Pairing kEvidencePairing = {kFigures, outcome, differences, stand_ins, true};

}  // namespace demur::benchmarks
