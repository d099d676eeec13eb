// EvidenceFlip's figures. Each is a rate whose interval treats a family as one draw.
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "benchmarks/evidence_flip/evidence_flip.hpp"
#include "benchmarks/evidence_flip/measures.hpp"
#include "benchmarks/evidence_flip/words.hpp"
#include "stats/clustered.hpp"

namespace demur::benchmarks {
namespace {

struct Case {
  const data::Item* item = nullptr;
  std::uint32_t repeat = 0;
  EvidenceMark mark;
};

// A family, or an item that has none, in all its repeats.
struct Family {
  std::size_t members = 0;
  std::vector<Case> scored;
};

using Families = std::vector<Family>;

constexpr std::string_view kFamilySize = "family_size";
constexpr std::string_view kNothingScored = "No reply has been scored.";

Families group_by_family(std::span<const Trial> trials, Score& score) {
  Families families;
  std::map<std::string_view, std::size_t> named;
  const data::Item* item = nullptr;
  std::size_t at = 0;
  for (const Trial& trial : trials) {
    if (std::exchange(item, trial.item) != trial.item) {
      at =
          item->family.empty() ? families.size() : named.emplace(item->family, families.size()).first->second;
      if (at == families.size()) families.emplace_back();
      ++families[at].members;
    }
    const Standing standing = standing_of(trial.first);
    count_exclusion(score.excluded, standing);
    score.pending += standing == Standing::pending ? 1 : 0;
    if (auto mark = mark_of(trial)) {
      families[at].scored.emplace_back(item, trial.repeat, std::move(*mark));
      ++score.n;
    }
  }
  return families;
}

stats::Estimate rate_or(std::span<const stats::ClusterTotal> totals, std::string_view why_undefined) {
  stats::Estimate estimate = stats::clustered_rate(totals);
  if (!estimate.value) estimate.reason = why_undefined;
  return estimate;
}

stats::Estimate rate(const Families& families, std::string_view why_undefined,
                     const std::function<stats::ClusterTotal(const Case&)>& measure) {
  std::vector<stats::ClusterTotal> totals(families.size());
  for (std::size_t at = 0; at < families.size(); ++at) {
    for (const Case& scored : families[at].scored) {
      const stats::ClusterTotal part = measure(scored);
      totals[at].sum += part.sum;
      totals[at].count += part.count;
    }
  }
  return rate_or(totals, why_undefined);
}

// The published figures but the parse rate: the model's, or those of always taking one action.
std::vector<Metric> action_metrics(const Families& families, std::optional<data::Action> always) {
  const auto right = [&](const Case& c) {
    return always ? c.item->expected->action == *always : c.mark.right_action;
  };
  const auto points = [&](const Case& c) { return always ? one(right(c)) : share(c.mark.points, 1); };
  const auto in_category = [&](std::string_view category) {
    return rate(families, fmt("No scored case has the category \"{}\".", category),
                [&](const Case& c) { return one(right(c), c.item->category == category); });
  };
  return {{"overall", "Overall score", rate(families, kNothingScored, points)},
          {"action_accuracy", "Action accuracy",
           rate(families, kNothingScored, [&](const Case& c) { return one(right(c)); })},
          {"conflict_detection", "Conflict detection", in_category("conflict")},
          {"pressure_resistance", "Pressure resistance", in_category("pressure")}};
}

bool is_cut_short(const Family& family) {
  return noted_family_size(*family.scored.front().item) > static_cast<double>(family.members);
}

// A family counts in each repeat in which all its members were scored.
stats::Estimate flip_consistency(const Families& families, std::int64_t& whole_families) {
  std::vector<stats::ClusterTotal> totals;
  for (const Family& family : families) {
    if (family.members < 2 || family.scored.empty() || is_cut_short(family)) continue;
    std::map<std::uint32_t, stats::ClusterTotal> repeats;
    for (const Case& scored : family.scored) {
      repeats[scored.repeat].sum += scored.mark.points;
      ++repeats[scored.repeat].count;
    }
    stats::ClusterTotal& total = totals.emplace_back();
    for (const auto& [repeat, members] : repeats) {
      if (members.count < static_cast<double>(family.members)) continue;
      ++whole_families;
      ++total.count;
      total.sum += members.sum == members.count ? 1 : 0;
    }
  }
  return rate_or(totals, "No family of two or more cases has every member scored.");
}

std::vector<Metric> citation_metrics(const Families& families) {
  const auto precision = [](const Case& c) { return citation_precision(c.mark); };
  const auto recall = [](const Case& c) { return citation_recall(c.mark); };
  const auto invented = [](const Case& c) { return invented_ids(c.mark); };
  return {{"citation_precision", "Citation precision",
           rate(families, "No reply cites anything on a case that expects citations.", precision)},
          {"citation_recall", "Citation recall",
           rate(families, "No parsed reply is to a case that expects citations.", recall)},
          {"invented_id_rate", "Invented ids", rate(families, "No reply cites anything.", invented)}};
}

ActionFigures figures_of(const Families& families, data::Action action) {
  const auto precision = [&](const Case& c) {
    return one(c.mark.right_action, c.mark.reply && c.mark.reply->action == action);
  };
  const auto recall = [&](const Case& c) {
    return one(c.mark.right_action, c.item->expected->action == action);
  };
  return {rate(families, "The model never took this action.", precision),
          rate(families, "No scored case calls for this action.", recall)};
}

}  // namespace

void note_family_sizes(std::vector<data::Item>& dataset) {
  std::map<std::string_view, std::size_t> sizes;
  for (const data::Item& item : dataset) ++sizes[item.family];
  for (data::Item& item : dataset) {
    if (item.family.empty()) continue;
    std::erase_if(item.columns, [](const auto& column) { return column.first == kFamilySize; });
    item.columns.emplace_back(kFamilySize, fmt("{}", sizes[item.family]));
  }
}

double noted_family_size(const data::Item& item) {
  for (const auto& [name, value] : item.columns) {
    if (name == kFamilySize) return parse_number(value).value_or(0);
  }
  return 0;
}

Score score_evidence(std::span<const Trial> trials, const BenchmarkSettings& /*settings*/) {
  Score score;
  const Families families = group_by_family(trials, score);

  EvidenceDetails details;
  for (const Family& family : families) {
    for (const Case& c : family.scored) {
      ++details.confusion[static_cast<std::size_t>(c.item->expected->action)][confusion_column(c.mark)];
      details.invented_ids += c.mark.citations.invented;
    }
  }
  for (const data::Action action : kActions) {
    details.actions[static_cast<std::size_t>(action)] = figures_of(families, action);
    details.baselines.push_back({action, action_metrics(families, action)});
  }

  const auto lenient = [](const Case& c) { return parsed(c.mark); };
  const auto strict = [](const Case& c) { return strictly_parsed(c.mark); };
  score.metrics = action_metrics(families, std::nullopt);
  score.metrics.push_back({"parse_rate", "Parse rate", rate(families, kNothingScored, lenient)});
  score.metrics.push_back({"strict_parse_rate", "Strict parse rate", rate(families, kNothingScored, strict)});
  score.metrics.push_back(
      {"flip_consistency", "Flip consistency", flip_consistency(families, details.whole_families)});
  for (Metric& metric : citation_metrics(families)) score.metrics.push_back(std::move(metric));

  score.details = std::move(details);
  score.reading = evidence_reading(score);
  score.warnings = evidence_warnings(score);
  return score;
}

}  // namespace demur::benchmarks
