#include "report/compare/findings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "report/short_names.hpp"

namespace demur::report {
namespace {

// A rate's difference is in points. A limit near 0 decides the verdict, so it gets another digit.
std::string signed_figure(double value, bool is_rate) {
  const int digits = (is_rate ? 1 : 2) + (value != 0 && std::abs(value) < (is_rate ? 5e-4 : 5e-3) ? 1 : 0);
  std::string text = fmt("{:+.{}f}", is_rate ? 100 * value : value, digits);
  return value == 0 ? text.substr(1) : text;
}

std::string interval_of(const Difference& difference) {
  const stats::Estimate& estimate = difference.paired.difference;
  if (!estimate.value) return "";
  return fmt("{} to {}", signed_figure(estimate.low, difference.figure.is_rate),
             signed_figure(estimate.high, difference.figure.is_rate));
}

std::string amount_of(const Difference& difference) {
  const stats::Estimate& estimate = difference.paired.difference;
  if (!estimate.value) return "";
  if (estimate.at_boundary) return "see interval";
  return signed_figure(*estimate.value, difference.figure.is_rate) +
         (difference.figure.is_rate ? " points" : "");
}

std::string ruling_of(const Difference& difference) {
  return fmt("{}{}", name_of(difference.ruling),
             difference.hangs_on_exclusions ? ", unless exclusions change it" : "");
}

std::string read_headline(const Difference& headline, const std::string& before, const std::string& after) {
  const stats::Estimate& estimate = headline.paired.difference;
  const std::string_view title = headline.figure.title, unit = headline.figure.is_rate ? " points" : "";
  if (!estimate.value) return fmt("{} cannot be compared. {}", title, estimate.reason);
  if (!is_called(headline)) {
    return fmt("{} is too close to call: for {}, against {}, the difference may be anywhere from {}{}.",
               title, after, before, interval_of(headline), unit);
  }
  return fmt("{} is {} for {} than for {}: {}.", title, name_of(headline.ruling), after, before,
             estimate.at_boundary ? "a difference of " + interval_of(headline)
                                  : fmt("{} ({})", amount_of(headline), interval_of(headline)));
}

std::string read_pair(const Comparison& comparison, const ComparedPair& pair) {
  if (pair.n == 0) return "No item has a scored reply on both sides, so there is nothing to compare.";
  std::string reading = read_headline(pair.differences.front(), comparison.contenders[pair.before].name,
                                      comparison.contenders[pair.after].name);
  if (const auto called = std::ranges::count_if(std::span(pair.differences).subspan(1), is_called);
      called > 0)
    reading += fmt(" Of the other figures, {} {} beyond chance.", called, called == 1 ? "differs" : "differ");
  return pair.break_even ? fmt("{} {}", reading, read_break_even(comparison, pair)) : reading;
}

// With the caution first, if the grades of any of `contenders` are not reliable.
std::string with_caution(std::span<const Contender> contenders, std::string reading) {
  const auto is_unreliable = [](const Contender& each) { return !each.grading.reliable(); };
  const auto first = std::ranges::find_if(contenders, is_unreliable);
  if (first == contenders.end()) return reading;
  const auto others = std::ranges::count_if(contenders, is_unreliable) - 1;
  return fmt("{} This is so for {}{}. As graded: {}", caution_of(first->grading), first->name,
             others > 0 ? fmt(", and much the same for {}", counted(others, "other")) : "", reading);
}

std::string checks_behind(std::span<const Contender> contenders) {
  std::vector<std::string> checks;
  for (const Contender& each : contenders)
    if (each.corrected && !std::ranges::contains(checks, describe(each.corrected->checked)))
      checks.push_back(describe(each.corrected->checked));
  return join(checks, " or ");
}

std::string correction_of(const Comparison& comparison) {
  const std::size_t count = comparison.pairs.size() * comparison.pairs.front().differences.size();
  if (count == 1) return "The difference has a paired 95% interval.";
  return fmt(
      "The intervals of differences are paired, and widened so that all {} hold together with 95% "
      "confidence.",
      count);
}

std::vector<Chart> charts_of(const ComparedPair& pair) {
  std::vector<Chart> charts;
  for (const bool rates : {false, true}) {
    std::vector<NamedEstimate> rows;
    for (const Difference& difference : pair.differences) {
      if (difference.figure.is_rate == rates)
        rows.push_back({std::string(difference.figure.title), difference.paired.difference});
    }
    if (!rows.empty())
      charts.push_back(
          difference_chart(rates ? "Differences in rates" : "Differences in scores", rows, rates));
  }
  return charts;
}

benchmarks::FigureTable table_of(const ComparedPair& pair, const Contender& before, const Contender& after) {
  const std::vector<std::string> names = short_names(std::array{before.name, after.name}, 40);
  benchmarks::FigureTable table{"On the shared items",
                                {{"Figure", "Verdict", "Difference", "Interval", names[0], names[1]}}};
  for (const Difference& difference : pair.differences) {
    const auto written = [&](const std::optional<double>& value) -> std::string {
      if (!value) return "undefined";
      if (difference.paired.difference.at_boundary && std::abs(*value) == 1) return "at its limit";
      return benchmarks::format_figure(*value, difference.figure.is_rate);
    };
    table.rows.push_back({std::string(difference.figure.title), ruling_of(difference), amount_of(difference),
                          interval_of(difference), written(difference.paired.before),
                          written(difference.paired.after)});
  }
  if (!pair.as_graded.empty()) table.rows[0].emplace_back("Difference as graded");
  for (std::size_t at = 0; at < pair.as_graded.size(); ++at) {
    table.rows[at + 1].push_back(
        benchmarks::cell_with_interval(amount_of(pair.as_graded[at]), interval_of(pair.as_graded[at])));
  }
  return table;
}

std::string read_overview(const Comparison& comparison) {
  constexpr std::size_t kMostNamed = 3;
  const std::string_view title = comparison.pairs.front().differences.front().figure.title;
  std::vector<std::string> called;
  std::size_t close = 0;
  for (const ComparedPair& pair : comparison.pairs) {
    const Difference& headline = pair.differences.front();
    close += headline.ruling == Ruling::too_close ? 1 : 0;
    if (is_called(headline)) {
      called.push_back(fmt("{} for {} than for {}", name_of(headline.ruling),
                           comparison.contenders[pair.after].name, comparison.contenders[pair.before].name));
    }
  }
  const std::size_t all = comparison.pairs.size(), undefined = all - close - called.size();
  std::vector<std::string> parts;
  if (called.size() > kMostNamed)
    parts.push_back(fmt("{} differs beyond chance in {} of the {} pairs.", title, called.size(), all));
  else if (!called.empty())
    parts.push_back(fmt("{} is {}.", title, join(called, ", and ")));
  const auto say = [&](std::size_t count, std::string_view what) {
    if (count == 0) return;
    parts.push_back(fmt("{} {} in {} {} pairs.", parts.empty() ? title : "It", what,
                        count == all ? "all" : fmt("{} of the", count), all));
  };
  say(close, "is too close to call");
  say(undefined, "cannot be compared");
  const std::size_t count = comparison.contenders.size();
  if (const std::size_t others = count * (count - 1) / 2 - all; others > 0)
    parts.push_back(
        fmt("That leaves {} not compared.", counted(static_cast<std::int64_t>(others), "other pair")));
  return join(parts, " ");
}

}  // namespace

Chart difference_chart(std::string title, const std::vector<NamedEstimate>& rows, bool is_rate) {
  double reach = 0.01;
  for (const auto& [name, estimate] : rows)
    if (estimate.value) reach = std::max({reach, -estimate.low, estimate.high});
  const Axis scale{.title = is_rate ? "Difference, in points" : "Difference",
                   .low = -1.1 * reach,
                   .high = 1.1 * reach,
                   .percent = is_rate};
  Chart chart = interval_chart(std::move(title), scale, rows, 0.0);
  chart.caption = "An interval that crosses the dashed line is too close to call.";
  return chart;
}

bool is_called(const Difference& difference) {
  return difference.ruling != Ruling::undefined && difference.ruling != Ruling::too_close;
}

std::string with_caution(const Comparison& comparison, std::string reading) {
  const bool all_corrected =
      std::ranges::none_of(comparison.pairs, [](const ComparedPair& pair) { return pair.as_graded.empty(); });
  return all_corrected ? reading : with_caution(comparison.contenders, std::move(reading));
}

std::string describe_cost(const ComparedPair& pair) {
  const auto& [when_dear, cost, low, high] = *pair.break_even;
  const auto said = [](double refusals) {
    return fmt("{:.{}f}", refusals, refusals < 1 ? 2 : refusals < 100 ? 1 : 0);
  };
  return fmt("{} refusals (95% interval {} {}{})", said(*cost), said(low),
             high ? "to " + said(*high) : "or more", pair.as_graded.empty() ? "" : ", as graded");
}

std::string read_break_even(const Comparison& comparison, const ComparedPair& pair) {
  const int when_dear = pair.break_even->when_dear;
  std::string careful = comparison.contenders[pair.before].name,
              other = comparison.contenders[pair.after].name;
  if (when_dear < 0) std::swap(careful, other);
  const std::string_view how = pair.as_graded.empty() ? "" : ", as graded";
  if (when_dear == 0) return fmt("They have as many wrong answers and refusals as each other{}.", how);
  if (!pair.break_even->cost)
    return fmt("On these questions{}, {} costs no more, whatever a wrong answer costs.", how, careful);
  return fmt("{} is the better while a wrong answer costs less than {}, and {} above that.", other,
             describe_cost(pair), careful);
}

std::string_view name_of(Ruling ruling) {
  constexpr std::string_view kNames[] = {"undefined", "too close to call", "better", "worse", "higher",
                                         "lower"};
  return kNames[static_cast<std::size_t>(ruling)];
}

std::string title_of(const Comparison& comparison, const ComparedPair& pair) {
  return fmt("{} against {}", comparison.contenders[pair.after].name,
             comparison.contenders[pair.before].name);
}

std::string title_of(const Shift& shift) { return fmt("{} → {}", shift.from, shift.to); }

std::size_t changed_count(const ComparedPair& pair) {
  std::size_t count = 0;
  for (const Shift& shift : pair.shifts) count += shift.trials.size();
  return count;
}

Finding overview_finding(const Comparison& comparison) {
  const benchmarks::PairedFigure& figure = comparison.pairs.front().differences.front().figure;
  const std::int64_t corrected = std::ranges::count_if(
      comparison.pairs, [](const ComparedPair& pair) { return !pair.as_graded.empty(); });
  const bool all_corrected = corrected == std::ssize(comparison.pairs);
  const std::size_t count = comparison.contenders.size();
  Finding finding{
      .title = 2 * comparison.pairs.size() == count * (count - 1) ? "All pairs" : "The pairs compared",
      .reading = with_caution(comparison, read_overview(comparison)),
      .basis = correction_of(comparison),
      .simulated = std::ranges::any_of(comparison.contenders, &Contender::simulated)};
  benchmarks::FigureTable table{fmt("{} in each pair", figure.title),
                                {{"Pair", "Verdict", "Difference", "Interval", "n"}}};
  std::vector<NamedEstimate> rows;
  std::vector<std::string> graders;
  std::int64_t warned = 0;
  for (const ComparedPair& pair : comparison.pairs) {
    const Difference& headline = pair.differences.front();
    rows.push_back({title_of(comparison, pair), headline.paired.difference});
    table.rows.push_back({rows.back().name, ruling_of(headline), amount_of(headline), interval_of(headline),
                          with_commas(pair.n)});
    warned += pair.warnings.empty() ? 0 : 1;
  }
  for (const Contender& each : comparison.contenders)
    if (!std::ranges::contains(graders, each.grader)) graders.push_back(each.grader);
  finding.basis = fmt("Graded by {}. {}", join(graders, " and "), finding.basis);
  if (corrected > 0) {
    finding.basis +=
        fmt(" In {}, each side is corrected by {}.",
            all_corrected ? "every pair" : counted(corrected, "pair"), checks_behind(comparison.contenders));
  }
  if (warned > 0) finding.warnings.push_back(fmt("Read the warnings on {}, below.", counted(warned, "pair")));
  finding.charts.push_back(difference_chart(fmt("Differences in {}", figure.title), rows, figure.is_rate));
  finding.tables.push_back(std::move(table));
  return finding;
}

Finding pair_finding(const Comparison& comparison, const ComparedPair& pair) {
  const Contender &before = comparison.contenders[pair.before], &after = comparison.contenders[pair.after];
  std::string basis = fmt("n = {} scored on both sides", with_commas(pair.n));
  if (pair.clusters < pair.n) basis += fmt(", in {}", counted(pair.clusters, "cluster"));
  if (pair.excluded > 0) basis += fmt("; {} left out", with_commas(pair.excluded));
  basis += fmt(". Graded by {}{}. {}", before.grader,
               after.grader == before.grader ? "" : " and " + after.grader, correction_of(comparison));
  const std::array both{before, after};
  if (!pair.as_graded.empty()) basis += fmt(" Each side is corrected by {}.", checks_behind(both));
  Finding finding{.title = title_of(comparison, pair),
                  .reading = pair.as_graded.empty() ? with_caution(both, read_pair(comparison, pair))
                                                    : read_pair(comparison, pair),
                  .basis = std::move(basis),
                  .simulated = before.simulated || after.simulated,
                  .warnings = pair.warnings};
  if (pair.n == 0) return finding;
  finding.charts = charts_of(pair);
  finding.tables.push_back(table_of(pair, before, after));
  return finding;
}

}  // namespace demur::report
