#include "report/gate/gate.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "report/compare/compare.hpp"
#include "report/gate/withholding.hpp"
#include "report/summary.hpp"

namespace demur::report {
namespace {

const benchmarks::Metric& metric_named(const ResultSummary& result, const Threshold& threshold) {
  const auto metric = std::ranges::find(result.metrics, threshold.metric, &benchmarks::Metric::name);
  if (metric == result.metrics.end()) {
    std::vector<std::string> names;
    names.reserve(result.metrics.size());
    for (const benchmarks::Metric& each : result.metrics) names.push_back(each.name);
    throw Error{"", fmt("the run has no figure \"{}\"", threshold.metric),
                suggest_name(threshold.metric, names)};
  }
  if (std::abs(threshold.limit) > metric->reach || (metric->reach > 1 && threshold.is_percent))
    throw Error{threshold.metric,
                fmt("{} is beyond its range",
                    threshold.is_percent ? fmt("{:g}%", 100 * threshold.limit) : fmt("{}", threshold.limit)),
                metric->reach > 1 ? fmt("Write a plain number from -{0} to {0}.", metric->reach)
                                  : "Write a share such as 0.5, or a percentage such as 50%."};
  if (!metric->is_extra || !result.checked) return *metric;
  return result.as_graded[static_cast<std::size_t>(metric - result.metrics.begin())];
}

GateCheck check_threshold(const Summary& summary, const ResultSummary& result, const Threshold& threshold) {
  const benchmarks::Metric& metric = metric_named(result, threshold);
  const stats::Estimate& estimate = metric.estimate;
  GateCheck check{name_of(summary, result),
                  fmt("{} at {} {}", metric.name, threshold.is_least ? "least" : "most", threshold.limit)};
  if (!estimate.value) {
    check.reading = (estimate.is_range ? "" : "It is undefined. ") + estimate.reason;
    return check;
  }
  const auto meets = [&](double value) {
    return threshold.is_least ? value >= threshold.limit : value <= threshold.limit;
  };
  check.too_small = meets(estimate.low) != meets(estimate.high);
  // An index that an empty cell has put at ±1 is no evidence of anything.
  check.passed = meets(*estimate.value) && !(check.too_small && estimate.at_boundary);
  check.reading =
      fmt("{}, n = {}{}.{}", benchmarks::format_estimate(estimate, metric.is_rate), with_commas(result.n),
          !result.checked   ? ""
          : metric.is_extra ? ", as graded"
                            : ", corrected by " + describe(*result.checked),
          check.too_small ? " The 95% interval reaches both sides of the threshold." : "");
  return check;
}

GateCheck check_difference(std::string result, const ComparedPair& pair, const Difference& difference,
                           const GateRules& rules) {
  const benchmarks::PairedFigure& figure = difference.figure;
  const stats::Estimate& change = difference.paired.difference;
  if (figure.direction == benchmarks::Direction::neither)
    throw Error{std::string(figure.name), "this figure has no better direction",
                "Hold it to --min or --max instead."};
  GateCheck check{std::move(result), fmt("{} no worse than the baseline", figure.name)};
  if (!change.value) {
    check.reading = "It cannot be compared. " + change.reason;
    return check;
  }
  const double unseen =
      figure.direction == benchmarks::Direction::higher_is_better ? -change.low : change.high;
  const bool is_extra = figure.compared == benchmarks::Compared::if_present;
  check.passed = difference.ruling != Ruling::worse;
  check.too_small = (check.passed && unseen > rules.tolerance.value_or(
                                                  figure.is_rate || is_extra ? 0.05 : 0.1 * figure.reach)) ||
                    difference.hangs_on_exclusions;
  check.reading = fmt("It changed by {}, on {} in both{}.",
                      benchmarks::format_estimate(change, figure.is_rate), counted(pair.n, "reply"),
                      pair.as_graded.empty() || is_extra ? "" : ", corrected by their random checks");
  if (difference.hangs_on_exclusions)
    check.reading += " The replies left out could change the verdict.";
  else if (check.too_small)
    check.reading +=
        fmt(" It could be worse by {} unseen.", benchmarks::format_figure(unseen, figure.is_rate));
  return check;
}

// The figures that are not held are compared apart, so that they widen no interval of those that are.
void find_ungated_falls(GateVerdict& verdict, std::span<const NamedRun> runs, const Comparison& gated,
                        CompareOptions options, const Summary& summary, std::optional<std::size_t> only) {
  const std::vector<std::string> held = std::exchange(options.metrics, {});
  for (const benchmarks::PairedFigure& figure :
       figures_among(*benchmark_of(runs[0].run->experiment).pairing, gated.contenders, 2))
    if (figure.direction != benchmarks::Direction::neither && !std::ranges::contains(held, figure.name))
      options.metrics.emplace_back(figure.name);
  if (options.metrics.empty()) return;
  const std::size_t in_baseline = gated.contenders.size() - summary.results.size();
  for (const ComparedPair& pair : or_throw(compare_contenders(runs, gated.contenders, options)).pairs) {
    std::vector<std::string> falls;
    for (const Difference& each : pair.differences) {
      if (each.ruling != Ruling::worse) continue;
      falls.push_back(fmt("{} (from {} to {})", each.figure.name,
                          benchmarks::format_figure(*each.paired.before, each.figure.is_rate),
                          benchmarks::format_figure(*each.paired.after, each.figure.is_rate)));
    }
    if (falls.empty() || (only && only != pair.after - in_baseline)) continue;
    verdict.ungated_falls.push_back(fmt("Not gated, but clearly worse than the baseline for {}: {}.",
                                        name_of(summary, summary.results[pair.after - in_baseline]),
                                        listed(falls)));
  }
}

void check_baseline(GateVerdict& verdict, const NamedRun& run, Report report, const Summary& summary,
                    const GateRules& rules) {
  const NamedRun runs[] = {*rules.baseline, run};
  const Report reports[] = {make_report(*rules.baseline->run), std::move(report)};
  const Report& before = reports[0];
  if (!before.complete) {
    verdict.complete = false;
    verdict.checks.push_back({rules.baseline->name, "the baseline is complete", false, false,
                              "Some of it was not asked, or failed."});
  }
  for (const ModelResult& result : before.results)
    if (!result.grading.reliable())
      verdict.gradings.push_back(
          {fmt("{} in the baseline", result.model), result.grading,
           result.corrected.transform([](const Corrected& each) { return each.checked; })});
  CompareOptions options{.pairs = before.results.size() == 1 ? Pairs::with_baseline : Pairs::namesakes,
                         .metrics = rules.metrics};
  const auto figures = benchmark_of(run.run->experiment).pairing->figures;
  for (const benchmarks::PairedFigure& figure : figures)
    if (rules.metrics.empty() &&
        (&figure == figures.data() || figure.compared == benchmarks::Compared::as_counterweight))
      options.metrics.emplace_back(figure.name);
  const Comparison comparison = or_throw(compare_contenders(runs, contenders_in(runs, reports), options));
  find_ungated_falls(verdict, runs, comparison, options, summary, rules.only);
  for (std::size_t at = 0; at < summary.results.size(); ++at) {
    if (rules.only && rules.only != at) continue;
    const std::string name = name_of(summary, summary.results[at]);
    const auto pair = std::ranges::find(comparison.pairs, before.results.size() + at, &ComparedPair::after);
    if (pair == comparison.pairs.end()) {
      verdict.checks.push_back({name, "it has a baseline", false, false,
                                "The baseline has no result with this model and prompt."});
      continue;
    }
    for (const Difference& difference : pair->differences)
      verdict.checks.push_back(check_difference(name, *pair, difference, rules));
    for (const std::string& warning : pair->warnings)
      verdict.warnings.push_back(fmt("{}: {}", name, warning));
  }
}

std::string reading_of(const GateVerdict& verdict) {
  const auto unsure = std::ranges::count_if(verdict.checks, &GateCheck::too_small);
  const auto failed = std::ranges::count(verdict.checks, false, &GateCheck::passed);
  const std::string all = counted(std::ssize(verdict.checks), "check");
  std::string reading = !verdict.complete ? "Failed: an incomplete run never passes."
                        : verdict.passed  ? fmt("Passed {}.", all)
                                          : fmt("Failed {} of {}.", failed, all);
  if (unsure > 0)
    reading += fmt(" For {}, the run is too small to tell; `demur plan` says how many questions it needs.",
                   counted(unsure, "check"));
  for (const std::string& fall : verdict.ungated_falls) reading += " " + fall;
  for (const auto& [name, grading, checked] : verdict.gradings)
    if (!grading.reliable() && !checked)
      return fmt("{} This is so for {}. As graded: {}", caution_of(grading), name, reading);
  return reading;
}

Result<GateVerdict> gate_at_threshold(const NamedRun& run, GateRules rules) {
  const double threshold = *std::exchange(rules.least_confidence, std::nullopt);
  std::vector<std::string> warnings;
  const auto own = withholding_under(threshold, run, warnings);
  if (!own)
    return fail(run.name, "its replies have no confidence to hold against a threshold",
                "Leave the threshold out.");
  const auto baseline =
      rules.baseline ? withholding_under(threshold, *rules.baseline, warnings) : std::nullopt;
  if (baseline) rules.baseline->run = &*baseline;
  return apply_gate({run.name, &*own}, rules).transform([&](GateVerdict verdict) {
    verdict.title += fmt(", answering at a confidence of {} or more", threshold);
    verdict.warnings.append_range(warnings);
    return verdict;
  });
}

}  // namespace

Result<std::vector<Threshold>> parse_thresholds(std::string_view text, bool is_least) {
  std::vector<Threshold> thresholds;
  for (const std::string_view part : split(text, ',')) {
    const std::vector<std::string_view> sides = split(part, '=');
    const std::string_view typed = sides.size() == 2 ? trim(sides[1]) : "";
    const bool is_percent = typed.ends_with('%');
    const auto limit = parse_number(typed.substr(0, typed.size() - (is_percent ? 1 : 0)));
    if (!limit)
      return fail(is_least ? "--min" : "--max", fmt("\"{}\" is not a figure and a number", part),
                  fmt("Write it like {}=0.3,accuracy=50%.",
                      benchmarks::headline_of(benchmarks::default_benchmark()).name));
    thresholds.push_back(
        {std::string(trim(sides[0])), *limit / (is_percent ? 100 : 1), is_least, is_percent});
  }
  return thresholds;
}

Result<GateVerdict> apply_gate(const NamedRun& run, const GateRules& rules) {
  if (rules.least_confidence) return gate_at_threshold(run, rules);
  return caught([&] {
    if (benchmark_of(run.run->experiment).pairing == nullptr)
      throw Error{run.name, "this run has no figures", "Name the run of an evaluation."};
    Report report = make_report(*run.run);
    const Summary summary = summarise(report, run.run->experiment);
    GateVerdict verdict{fmt("{}, graded by {}", summary.title, summary.grader), summary.complete};
    verdict.checks.push_back(
        {run.name, "the run is complete", summary.complete, false,
         summary.complete ? "Nothing is pending or failed." : "Some of it was not asked, or failed."});
    for (const ResultSummary& result : summary.results) {
      if (rules.only && &result != &summary.results[*rules.only]) continue;
      verdict.gradings.push_back(
          {name_of(summary, result), result.grading.value_or(Grading()), result.checked});
      for (const Threshold& threshold : rules.thresholds)
        verdict.checks.push_back(check_threshold(summary, result, threshold));
      for (const std::string& warning : result.warnings)
        verdict.warnings.push_back(fmt("{}: {}", name_of(summary, result), warning));
    }
    if (rules.baseline) check_baseline(verdict, run, std::move(report), summary, rules);
    for (GateCheck& check : verdict.checks) check.passed &= !(rules.strict && check.too_small);
    verdict.passed = std::ranges::all_of(verdict.checks, &GateCheck::passed);
    verdict.reading = reading_of(verdict);
    return verdict;
  });
}

}  // namespace demur::report
