#include "benchmarks/factuality/operating_point.hpp"

#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/factuality/factuality.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::string_view kAsItIs =
    "These replies have no confidence, so there is no threshold to set. To get one, add a confidence column, "
    "use "
    "the prompt “confidence”, ask for log-probabilities, or use repeats.";

// The cuts to choose among, of one reply to each question. Without confidences there is one, which answers
// all.
struct Choices {
  std::vector<stats::Cut> cuts;
  double questions = 0;
};

Choices choices_of(const run::Run& run, const report::ModelResult& result) {
  if (const auto& confidence = factuality_details(result.score).confidence)
    return {confidence->independent_cuts, confidence->questions};
  std::vector<Trial> trials = run::trials_of(run, result.model_index, result.prompt_index);
  std::erase_if(trials, [](const Trial& trial) { return trial.repeat > 0; });
  const stats::Cells cells = outcome_cells(trials);
  if (stats::answered_in(cells) == 0) return {};
  return {{{0, stats::answered_in(cells), cells[stats::kAnsweredWrong], cells[kDeclined]}},
          stats::total_of(cells)};
}

std::string as_asked(double share) { return fmt("{:.4g}%", 100 * share); }

std::string read_cut(const stats::Cut& cut, const Score& score) {
  return fmt(
      "Answer where the confidence is at least {}. Here that answers {} of the questions, and {} of those "
      "answers are wrong.",
      cut.threshold, format_figure(cut.answered / static_cast<double>(score.n), true),
      format_figure(cut.wrong / cut.answered, true));
}

stats::Cut among_all_replies(const stats::Cut& cut, const ConfidenceScore& confidence) {
  return *std::ranges::find(confidence.cuts, cut.threshold, &stats::Cut::threshold);
}

// What would be enough, or what can be had instead.
std::string way_out(const Choices& choices, double most_wrong, OperatingPoint& point) {
  std::string words =
      "No part of these answers is wrong that seldom, so more questions are unlikely to help.";
  if (const auto growth = stats::growth_needed(choices.cuts, most_wrong)) {
    const double needed = choices.questions * *growth,
                 step = std::pow(10, std::floor(std::log10(needed)) - 1);
    point.questions_needed = std::llround(std::ceil(needed / step) * step);
    words = fmt("If more questions went as these did, about {} would be enough, where there are {}.",
                with_commas(*point.questions_needed), with_commas(std::llround(choices.questions)));
  }
  for (int percent = static_cast<int>(100 * most_wrong) + 1; percent < 100; ++percent)
    if (stats::vouched_cut(choices.cuts, percent / 100.0))
      return fmt("{} An aim of {}% could be met.", words, percent);
  return words;
}

OperatingPoint for_most_wrong(const Choices& choices, const Score& score, double most_wrong) {
  const auto& confidence = factuality_details(score).confidence;
  const std::string promise =
      fmt("With 95% confidence, at most {} of its answers to new questions of this kind are wrong.",
          as_asked(most_wrong));
  OperatingPoint point;
  const auto vouched = stats::vouched_cut(choices.cuts, most_wrong);
  if (!vouched) {
    point.reading = fmt("The data cannot vouch for at most {} wrong{}. {}", as_asked(most_wrong),
                        confidence ? " at any threshold" : "", way_out(choices, most_wrong, point));
  } else if (confidence) {
    point.cut = among_all_replies(choices.cuts[*vouched], *confidence);
    point.reading = fmt("{} {}", read_cut(*point.cut, score), promise);
  } else {
    point.holds_as_it_is = true;
    point.reading = "It meets the aim as it is. " + promise;
  }
  return point;
}

OperatingPoint for_cost(const Choices& choices, const Score& score, double wrong_cost) {
  const FactualityDetails& details = factuality_details(score);
  const auto n = static_cast<double>(score.n);
  const auto of_100 = [&](double wrong, double declined) {
    return 100 * (wrong_cost * wrong + declined) / n;
  };
  const double as_it_is = of_100(details.cells[stats::kAnsweredWrong], details.cells[kDeclined]),
               silent = of_100(0, n - stats::total_of(details.unanswerable));
  const auto [position, cost_at_most] = stats::cheapest_cut(choices.cuts, choices.questions, wrong_cost);
  const std::string promise =
      fmt("With 95% confidence, 100 new questions of this kind cost at most {:.0f} on average.",
          std::ceil(100 * cost_at_most));
  if (!details.confidence)
    return {.reading = fmt("As it is, 100 questions cost as much as {:.0f} refusals. {}", as_it_is, promise),
            .cost_at_most = cost_at_most};
  const stats::Cut cut = among_all_replies(choices.cuts[position], *details.confidence);
  const double cost = of_100(cut.wrong, cut.declined);
  if (cost >= silent)
    return {.reading = fmt("Where a wrong answer costs {:g} refusals, no threshold costs less than declining "
                           "every question.",
                           wrong_cost)};
  return {
      .cut = cut,
      .reading = fmt("{} Then 100 questions cost as much as {:.0f} refusals, against {:.0f} with no "
                     "threshold and {:.0f} for "
                     "declining them all. {}{}",
                     read_cut(cut, score), cost, as_it_is, silent, promise,
                     100 * cost_at_most < std::min(as_it_is, silent) ? "" : " So the gain is not assured."),
      .cost_at_most = cost_at_most};
}

}  // namespace

OperatingPoint operating_point(const run::Run& run, const report::Report& report,
                               const report::ModelResult& result, const Aim& aim) {
  const Choices choices = choices_of(run, result);
  if (choices.cuts.empty())
    return {.reading = "No question was attempted, so there is no answer to vouch for."};
  OperatingPoint point = aim.most_wrong ? for_most_wrong(choices, result.score, *aim.most_wrong)
                                        : for_cost(choices, result.score, *aim.wrong_cost);
  if (!factuality_details(result.score).confidence) point.reading += fmt(" {}", kAsItIs);
  if (!result.grading.reliable())
    point.reading = fmt("{} As graded: {}", caution_of(result.grading), point.reading);
  if (result.corrected)
    point.warnings.push_back(report::uncorrected_warning("The threshold takes the replies"));
  if (!report.complete) point.warnings.emplace_back(report::kIncompleteWarning);
  if (result.score.excluded.total() > 0)
    point.warnings.push_back(
        fmt("This leaves out the replies that were not scored: {}.", describe(result.score.excluded)));
  return point;
}

report::Finding operating_finding(const report::Report& report, const report::ModelResult& result,
                                  const OperatingPoint& point) {
  const auto& confidence = factuality_details(result.score).confidence;
  report::Finding finding{.title = "When to refuse",
                          .reading = point.reading,
                          .basis = fmt("n = {}, graded by {}. The guarantee takes the grades as right{}.",
                                       with_commas(result.score.n), report.grader,
                                       report.repeats > 1 ? ", and rests on one reply to each question" : ""),
                          .simulated = result.simulated,
                          .warnings = point.warnings,
                          .of_result = &result};
  if (confidence) finding.basis += " " + describe(*confidence);
  return finding;
}

Json operating_point_to_json(const report::ModelResult& result, const OperatingPoint& point, const Aim& aim) {
  const auto n = static_cast<double>(result.score.n);
  Json object = {{"model", result.model},          {"prompt", result.prompt},
                 {"simulated", result.simulated},  {"n", result.score.n},
                 {"threshold", nullptr},           {"answered", nullptr},
                 {"wrong_given_answered", nullptr}};
  const stats::Cells& cells = factuality_details(result.score).cells;
  if (point.cut || point.holds_as_it_is) {
    const stats::Cut cut =
        point.cut.value_or(stats::Cut{0, stats::answered_in(cells), cells[stats::kAnsweredWrong]});
    object["answered"] = cut.answered / n;
    object["wrong_given_answered"] = cut.wrong / cut.answered;
    if (aim.most_wrong) object["wrong_at_most"] = *aim.most_wrong;
  }
  if (point.cut) object["threshold"] = point.cut->threshold;
  if (point.cost_at_most) object["cost_at_most"] = *point.cost_at_most;
  if (point.questions_needed) object["questions_needed"] = *point.questions_needed;
  if (!point.cut) object["reason"] = point.reading;
  object["reading"] = point.reading;
  object["grading"] = report::grading_to_json(result.grading);
  object["warnings"] = point.warnings;
  return object;
}

}  // namespace demur::benchmarks
