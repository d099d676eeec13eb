#include "report/margins.hpp"

#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "run/schedule/interim_analysis.hpp"
#include "run/schedule/stopping.hpp"

namespace demur::report {
namespace {

// The results of a run, as an interim analysis sees them.
struct Standings {
  std::optional<double> widest;  // of those that have a figure
  std::size_t undefined = 0;
  bool too_wide = false;
  bool at_edge = false;
  bool unsettled = false;
};

Standings standings_of(const run::Run& run, const Report& report) {
  Standings standings;
  for (const ModelResult& result : report.results) {
    const stats::Estimate& headline = result.score.metrics.front().estimate;
    standings.unsettled |= result.score.pending > 0 || result.score.excluded.failed > 0;
    if (!headline.value) {
      ++standings.undefined;
      continue;
    }
    standings.widest = std::max(standings.widest.value_or(0), run::margin_of(headline));
    const run::Precision precision = run::precision_of(run, result.score);
    standings.too_wide |= precision == run::Precision::too_wide;
    standings.at_edge |= precision == run::Precision::at_edge;
  }
  return standings;
}

// A margin falls as the square root of the questions.
std::string more_needed(const run::Run& run, double margin) {
  const double ratio = margin / *run.experiment.until;
  const double questions = static_cast<double>(run.items.size()) * ratio * ratio;
  return fmt(" That would take about {} in all.", with_commas(std::llround(std::ceil(questions / 50) * 50)));
}

}  // namespace

std::string format_amount(double amount, bool is_rate) {
  const auto thousandths = std::llround(std::ceil(amount * 1000 - 1e-6));
  const auto rounded = static_cast<double>(thousandths);
  if (is_rate) return fmt("{:g} point{}", rounded / 10, thousandths == 10 ? "" : "s");
  return thousandths % 10 == 0 ? fmt("{:.2f}", rounded / 1000) : fmt("{:.3f}", rounded / 1000);
}

std::optional<Stopping> stopping_of(const run::Run& run, const Report& report) {
  if (!run.experiment.until) return std::nullopt;
  const Standings standings = standings_of(run, report);
  Stopping stopping{.target = *run.experiment.until};
  if (standings.undefined == 0) stopping.margin = standings.widest;

  const benchmarks::Metric& headline = report.results.front().score.metrics.front();
  const std::string target = "±" + format_amount(stopping.target, headline.is_rate);
  const std::string asked = counted(std::ssize(run.items), "question");
  const bool several = report.results.size() > 1;
  std::string now;
  if (standings.widest) {
    now = fmt(" The {}margin is ±{}.", several ? "widest " : "",
              format_amount(*standings.widest, headline.is_rate));
  }
  if (standings.at_edge && !standings.too_wide && !run.reached_margin)
    now += " It is not to be trusted: a figure is too near the edge of its range.";

  if (!run.reached_margin && (standings.unsettled || run.items.size() < run::most_items(run))) {
    const std::string thin = standings.too_wide ? "" : run::thin_subset(run);
    stopping.state = "running";
    stopping.reading = fmt("Runs until {}, and looks next at {}.{}{}", target, asked, now,
                           thin.empty() ? "" : fmt(" It needs more from the subset {}.", thin));
  } else if (standings.undefined > 0) {
    stopping.state = "undefined";
    stopping.reading = fmt(
        "Stopped at {}: {} no figure, so {} is out of reach.{}", asked,
        several ? fmt("{} of the {} results had", standings.undefined, report.results.size()) : "there is",
        target, now);
  } else if (run.reached_margin || (!standings.too_wide && !standings.at_edge)) {
    stopping.state = "reached";
    stopping.reading = fmt("Stopped at {}, on reaching {}.{}{}", asked, target,
                           standings.too_wide ? " Grades have changed since." : "", now);
  } else {
    const bool ran_out = run.items.size() >= run.dataset.size;
    stopping.state = ran_out ? "data_ran_out" : "limit";
    stopping.reading =
        fmt("{} {}, before reaching {}.{}{}", ran_out ? "The dataset ran out at" : "Stopped at the limit of",
            asked, target, now, standings.too_wide ? more_needed(run, *standings.widest) : "");
  }
  return stopping;
}

Json stopping_to_json(const Stopping& stopping) {
  return {{"target", stopping.target},
          {"margin", stopping.margin ? Json(*stopping.margin) : Json()},
          {"state", stopping.state},
          {"reading", stopping.reading}};
}

}  // namespace demur::report
