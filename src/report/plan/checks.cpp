#include "report/plan/checks.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/margins.hpp"

namespace demur::report {

std::optional<std::size_t> checks_needed(double replies, double unexplained, double room) {
  constexpr double kStep = 10;
  if (room < 1) return std::nullopt;
  const double checks = unexplained > 0 ? unexplained * replies / (room * room - 1 + unexplained) : 0;
  return static_cast<std::size_t>(
      std::min(replies, std::max<double>(kLeastChecks, std::ceil(checks / kStep) * kStep)));
}

CheckPlan plan_checks(const Corrected& corrected, std::optional<double> margin) {
  const benchmarks::Metric& lead = corrected.metrics[leading_figure(corrected.metrics)];
  if (!lead.estimate.value) return {};
  const double goal = margin.value_or(usual_margin(lead));
  const auto amount = [&](double value) { return "±" + format_amount(value, lead.is_rate); };
  const double now = (lead.estimate.high - lead.estimate.low) / 2;
  const std::string so_far = fmt("The margin on {} is now {}.", lead.title, amount(now));
  if (now <= goal) return {static_cast<std::size_t>(corrected.checked.count), so_far};
  if (corrected.checked.count >= corrected.n)
    return {std::nullopt,
            fmt("{} Every reply is checked, so {} takes more questions.", so_far, amount(goal))};
  const auto checks =
      checks_needed(static_cast<double>(corrected.n), corrected.unexplained, goal / corrected.least_margin);
  if (checks) {
    return {checks, fmt("{} For {}, check about {} in all.", so_far, amount(goal),
                        with_commas(static_cast<std::int64_t>(*checks)))};
  }
  return {checks, fmt("{} Checking every reply would give about {}, so {} takes more questions.", so_far,
                      amount(corrected.least_margin), amount(goal))};
}

}  // namespace demur::report
