#include "benchmarks/factuality/confidence.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "benchmarks/factuality/facts.hpp"
#include "benchmarks/factuality/factuality.hpp"
#include "data/items/confidence.hpp"
#include "data/items/roles.hpp"

namespace demur::benchmarks {
namespace {

using Values = std::vector<std::optional<double>>;

bool is_attempted(const Trial& trial) {
  const auto cell = outcome_cell(trial);
  return cell && is_attempt(*cell);
}

Values for_attempts(std::span<const Trial> trials, std::optional<double> (*value_of)(const Trial&)) {
  Values values(trials.size());
  for (std::size_t at = 0; at < trials.size(); ++at)
    if (is_attempted(trials[at])) values[at] = value_of(trials[at]);
  return values;
}

std::int64_t count_of(const Values& values) {
  return std::ranges::count_if(values, [](const auto& value) { return value.has_value(); });
}

// The share of a question's other replies that give the same answer, or more or less of it. It looks at no
// answer key, so a system could work it out as it answers.
Values agreement_of(std::span<const Trial> trials) {
  Values values(trials.size());
  for (std::size_t first = 0, end = 0; first < trials.size(); first = end) {
    double scored = 0;
    for (; end < trials.size() && trials[end].item == trials[first].item; ++end)
      scored += outcome_cell(trials[end]) ? 1 : 0;
    if (scored < 2) continue;
    std::map<std::vector<std::string>, std::vector<std::size_t>> by_answer;
    for (std::size_t at = first; at < end; ++at)
      if (is_attempted(trials[at])) by_answer[answer_words(trials[at])].push_back(at);
    for (const auto& [words, own] : by_answer) {
      std::size_t alike = 0;
      for (const auto& [other, theirs] : by_answer)
        alike +=
            std::ranges::includes(words, other) || std::ranges::includes(other, words) ? theirs.size() : 0;
      for (const std::size_t at : own) values[at] = static_cast<double>(alike - 1) / (scored - 1);
    }
  }
  return values;
}

// A rating from 1 to 10 and a retriever's score also lie from 0 to 100, so percentages must reach high in it.
ConfidenceScale scale_of(const Values& values) {
  double low = 0, high = 0;
  bool are_whole = true;
  for (const std::optional<double>& value : values) {
    if (!value) continue;
    low = std::min(low, *value);
    high = std::max(high, *value);
    are_whole &= std::abs(*value - std::round(*value)) < 1e-6;
  }
  if (low < 0 || high > 100) return ConfidenceScale::score;
  if (high <= 1) return ConfidenceScale::probability;
  return high >= (are_whole ? 50 : 90) ? ConfidenceScale::percent : ConfidenceScale::score;
}

std::vector<std::uint32_t> question_numbers(std::span<const Trial> trials) {
  std::vector<std::uint32_t> numbers(trials.size());
  for (std::size_t at = 1; at < trials.size(); ++at)
    numbers[at] = numbers[at - 1] + (trials[at].item != trials[at - 1].item ? 1 : 0);
  return numbers;
}

// The shortest number of four digits or more that lets the same answers through, for a person to copy.
double shortened(double threshold, double next_lower) {
  constexpr double kMostExactPower = 22;
  if (threshold == 0) return 0;
  for (int places = std::max(0, 3 - static_cast<int>(std::floor(std::log10(std::abs(threshold)))));
       places <= kMostExactPower; ++places) {
    const double scale = std::pow(10, places), nearest = std::round(threshold * scale);
    const double number = (nearest / scale > threshold ? nearest - 1 : nearest) / scale;
    if (next_lower < number && number <= threshold) return number;
  }
  return threshold;
}

void shorten_thresholds(ConfidenceScore& confidence) {
  std::vector<stats::Cut>& cuts = confidence.cuts;
  auto namesake = confidence.independent_cuts.begin();
  for (std::size_t at = 0; at < cuts.size(); ++at) {
    const double number =
        shortened(cuts[at].threshold, at + 1 < cuts.size() ? cuts[at + 1].threshold : -HUGE_VAL);
    if (namesake != confidence.independent_cuts.end() && namesake->threshold == cuts[at].threshold)
      namesake++->threshold = number;
    cuts[at].threshold = number;
  }
}

void add_cuts(std::span<const Trial> trials, const Values& values, ConfidenceScore& confidence) {
  std::vector<stats::RankedAnswer> all, independent;
  double answerable = 0, answerable_questions = 0;
  const data::Item* question = nullptr;
  for (std::size_t at = 0; at < trials.size(); ++at) {
    const auto cell = outcome_cell(trials[at]);
    if (!cell) continue;
    const bool has_answer = !data::has_no_right_answer(*trials[at].item);
    const bool is_first = std::exchange(question, trials[at].item) != trials[at].item;
    answerable += has_answer ? 1 : 0;
    answerable_questions += has_answer && is_first ? 1 : 0;
    confidence.questions += is_first ? 1 : 0;
    confidence.missing += is_attempt(*cell) && !values[at] ? 1 : 0;
    if (!values[at]) continue;
    all.push_back({*values[at], cell == stats::kAnsweredWrong, has_answer});
    if (is_first) independent.push_back(all.back());
  }
  confidence.cuts = stats::cuts_of(std::move(all), answerable);
  confidence.independent_cuts = stats::cuts_of(std::move(independent), answerable_questions);
  shorten_thresholds(confidence);
}

void warn_of_confidence(const ConfidenceScore& confidence, const stats::Estimate& auroc, Score& score) {
  if (confidence.missing > 0) {
    score.warnings.push_back(
        fmt("There is no confidence for {}. Its figures leave them out, and any threshold withholds them.",
            counted(confidence.missing, "answer")));
  }
  if (auroc.value && auroc.high < 0.5) {
    score.warnings.emplace_back(
        "Wrong answers have the higher confidence. If it is a distance, where lower is better, negate it.");
  }
  const auto is_fraction = [](const stats::Cut& cut) { return cut.threshold > 0 && cut.threshold < 1; };
  if (confidence.scale == ConfidenceScale::percent && std::ranges::any_of(confidence.cuts, is_fraction)) {
    score.warnings.emplace_back(
        "The confidences are read as percentages, but some lie between 0 and 1. If those are shares, as 0.9 "
        "for 90%, put the column on one scale.");
  }
}

}  // namespace

Confidences confidences_of(std::span<const Trial> trials) {
  const std::int64_t attempts = std::ranges::count_if(trials, is_attempted);
  const bool imported = std::ranges::any_of(trials, &Trial::imported);
  Values values = for_attempts(trials, [](const Trial& trial) { return trial.first->reply.confidence; });
  if (count_of(values) > 0) {
    if (imported) return {ConfidenceSource::column, scale_of(values), std::move(values)};
    if (trials.front().from_endpoint)
      return {ConfidenceSource::endpoint, scale_of(values), std::move(values)};
    return {ConfidenceSource::logprobs, {}, std::move(values)};
  }
  values = for_attempts(trials, confidence_stated_in);
  if (2 * count_of(values) > attempts) return {ConfidenceSource::stated, {}, std::move(values)};
  values = for_attempts(trials, [](const Trial& trial) {
    return data::parse_confidence(cell_for(*trial.item, data::kConfidenceRole));
  });
  // An import leaves a column with the item only where it was told that it holds no confidence.
  if (count_of(values) > 0 && !imported)
    return {ConfidenceSource::column, scale_of(values), std::move(values)};
  values = agreement_of(trials);
  return count_of(values) > 0 ? Confidences{ConfidenceSource::agreement, {}, std::move(values)}
                              : Confidences();
}

std::vector<stats::ScoredCase> scored_cases(std::span<const Trial> trials, const Confidences& confidences,
                                            std::span<const std::uint32_t> clusters) {
  const double unit = confidences.scale == ConfidenceScale::percent ? 100 : 1;
  std::vector<stats::ScoredCase> cases;
  for (std::size_t at = 0; at < confidences.values.size(); ++at) {
    if (const std::optional<double>& value = confidences.values[at])
      cases.push_back({*value / unit, outcome_cell(trials[at]) == stats::kAnsweredCorrect, clusters[at]});
  }
  return cases;
}

std::optional<ConfidenceScore> score_confidence(std::span<const Trial> trials, Score& score) {
  const Confidences confidences = confidences_of(trials);
  if (confidences.values.empty()) return std::nullopt;
  ConfidenceScore confidence{confidences.source, confidences.scale};
  std::vector<stats::ScoredCase> cases = scored_cases(trials, confidences, question_numbers(trials));
  // Questions with no such answer are no part of the sample.
  std::uint32_t last = cases.front().cluster, number = 0;
  for (stats::ScoredCase& each : cases) {
    number += std::exchange(last, each.cluster) != each.cluster ? 1 : 0;
    each.cluster = number;
  }
  const bool is_score = confidences.scale == ConfidenceScale::score;
  const stats::Estimate auroc = stats::clustered_auroc(cases),
                        unscaled{.reason = "It needs a probability, and these confidences are a score."};
  score.metrics.insert(
      score.metrics.end(),
      {metric_of(kAuroc, auroc), metric_of(kBrier, is_score ? unscaled : stats::brier_score(cases)),
       metric_of(kCalibrationError, is_score ? unscaled : stats::calibration_error(cases))});
  if (!is_score) confidence.bins = stats::calibration_bins(cases);
  add_cuts(trials, confidences.values, confidence);
  warn_of_confidence(confidence, auroc, score);
  return confidence;
}

std::string describe(const ConfidenceScore& confidence) {
  constexpr std::string_view kSources[] = {"a column", "the probability of each reply’s least likely token",
                                           "what each reply states", "agreement among a question’s repeats",
                                           "a field of the endpoint’s response"};
  constexpr std::string_view kScales[] = {"a probability", "a percentage",
                                          "a score that only ranks the answers"};
  return fmt("Confidence comes from {}, read as {}.", kSources[std::to_underlying(confidence.source)],
             kScales[std::to_underlying(confidence.scale)]);
}

}  // namespace demur::benchmarks
