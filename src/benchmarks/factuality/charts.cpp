#include "benchmarks/factuality/charts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/factuality/factuality.hpp"
#include "stats/proportion.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::size_t kPointsOnCurve = 80;

// The share of a cut's answers that are wrong. A question's repeats count as one reply.
stats::Estimate risk_at(const stats::Cut& cut, const Score& score) {
  const double worth = factuality_details(score).confidence->questions / static_cast<double>(score.n);
  return stats::proportion(cut.wrong * worth, cut.answered * worth);
}

// Where a model stands by its own refusals. It must have attempted something.
report::ChartPoint own_point(const Score& score, std::string label) {
  const stats::Estimate& correct = estimate_of(score, "correct_given_attempted");
  return {.x = stats::answered_in(factuality_details(score).cells) / static_cast<double>(score.n),
          .y = 1 - *correct.value,
          .y_interval = report::Span{1 - correct.high, 1 - correct.low},
          .label = std::move(label)};
}

bool has_attempts(const Score& score) { return stats::answered_in(factuality_details(score).cells) > 0; }

report::Chart risk_coverage_chart(const Score& score, std::span<const PromptScore> by_prompt) {
  const ConfidenceScore& confidence = *factuality_details(score).confidence;
  report::Series curve{"With a threshold", report::Mark::line}, own{"By its own refusals"};
  for (const std::size_t at : stats::spread_cuts(confidence.cuts, kPointsOnCurve)) {
    const stats::Cut& cut = confidence.cuts[at];
    const stats::Estimate risk = risk_at(cut, score);
    curve.points.push_back({.x = cut.answered / static_cast<double>(score.n),
                            .y = *risk.value,
                            .y_interval = report::Span{risk.low, risk.high}});
  }
  own.points.push_back(own_point(score, ""));
  for (const auto& [prompt, other] : by_prompt)
    if (&other != &score && has_attempts(other)) own.points.push_back(own_point(other, prompt.name));
  double highest = 0;
  for (const report::Series* series : {&curve, &own})
    for (const report::ChartPoint& point : series->points) highest = std::max(highest, point.y);
  return {
      .title = "Risk and coverage",
      .caption = "A threshold beats any refusals that lie above the line. Intervals are 95%.",
      .x = {.title = "Questions answered", .percent = true},
      .y = {.title = "Wrong, of the answers", .high = std::clamp(1.3 * highest, 0.1, 1.0), .percent = true},
      .series = {std::move(curve), std::move(own)},
      .most_height = 260};
}

report::Chart reliability_chart(const ConfidenceScore& confidence) {
  report::Series bins{.mark = report::Mark::joined_dots};
  for (const stats::CalibrationBin& bin : confidence.bins)
    bins.points.push_back({.x = bin.stated,
                           .y = *bin.observed.value,
                           .y_interval = report::Span{bin.observed.low, bin.observed.high}});
  return {.title = "Reliability",
          .caption = "Below the dashed line, it is surer than it should be. Bars are 95% intervals.",
          .x = {.title = "Confidence", .percent = true},
          .y = {.title = "Correct, of the answers", .percent = true},
          .series = {{.mark = report::Mark::guide, .points = {{0, 0}, {1, 1}}}, std::move(bins)},
          .most_height = 288};
}

}  // namespace

std::vector<report::Chart> confidence_charts(const Score& score, std::span<const PromptScore> by_prompt) {
  const auto& confidence = factuality_details(score).confidence;
  if (!confidence) return {};
  std::vector charts = {risk_coverage_chart(score, by_prompt)};
  if (!confidence->bins.empty()) charts.push_back(reliability_chart(*confidence));
  return charts;
}

std::string read_against_own_refusals(const Score& score, std::span<const PromptScore> by_prompt) {
  const std::vector<stats::Cut>& cuts = factuality_details(score).confidence->cuts;
  std::vector<std::string> sentences;
  for (const auto& [prompt, other] : by_prompt) {
    if (&other == &score || !has_attempts(other)) continue;
    const report::ChartPoint own = own_point(other, "");
    const auto cut =
        std::ranges::lower_bound(cuts, own.x * static_cast<double>(score.n), {}, &stats::Cut::answered);
    if (cut == cuts.end()) continue;
    const stats::Estimate risk = risk_at(*cut, score);
    sentences.push_back(
        fmt("Under the prompt “{}” it answers {} by itself, and {} of those are wrong. A threshold that "
            "answers as many has {} wrong: {}.",
            prompt.name, format_figure(own.x, true), format_figure(own.y, true), format_value(risk, true),
            risk.high < own.y_interval->low   ? "the threshold is better"
            : risk.low > own.y_interval->high ? "its own refusals are better"
                                              : "their intervals overlap"));
  }
  return join(sentences, " ");
}

}  // namespace demur::benchmarks
