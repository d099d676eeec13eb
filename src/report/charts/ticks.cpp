#include "report/charts/ticks.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace demur::report {
namespace {

constexpr double kSlack = 1e-9;

Tick tick_at(const Axis& axis, double value) {
  const double shown = std::fabs(axis.percent ? 100 * value : value);
  const std::string digits = shown >= 1000 ? with_commas(std::llround(shown)) : fmt("{:.6g}", shown);
  return {value, fmt("{}{}{}", value < 0 ? "−" : "", digits, axis.percent ? "%" : "")};
}

std::vector<Tick> logarithmic_ticks(const Axis& axis, int most) {
  std::vector<Tick> ticks;
  const auto first = static_cast<int>(std::floor(std::log10(axis.low)));
  const auto last = static_cast<int>(std::ceil(std::log10(axis.high)));
  for (const std::vector<double>& multiples : {std::vector<double>{1, 2, 5}, {1, 3}, {1}}) {
    ticks.clear();
    for (int power = first; power <= last; ++power) {
      for (const double multiple : multiples) {
        const double value = multiple * std::pow(10, power);
        if (value >= axis.low * (1 - kSlack) && value <= axis.high * (1 + kSlack))
          ticks.push_back(tick_at(axis, value));
      }
    }
    if (std::ssize(ticks) <= most) break;
  }
  return ticks;
}

std::vector<Tick> linear_ticks(const Axis& axis, int most) {
  const double least_step = (axis.high - axis.low) / std::max(1, most - 1);
  const double power = std::pow(10, std::floor(std::log10(least_step)));
  double step = 10 * power;
  for (const double multiple : {5.0, 2.5, 2.0, 1.0})
    if (multiple * power >= least_step * (1 - kSlack)) step = multiple * power;
  std::vector<Tick> ticks;
  const auto last = static_cast<std::int64_t>(std::floor(axis.high / step + kSlack));
  for (auto i = static_cast<std::int64_t>(std::ceil(axis.low / step - kSlack)); i <= last; ++i)
    ticks.push_back(tick_at(axis, static_cast<double>(i) * step));
  return ticks;
}

bool has_extent(const Axis& axis) {
  return axis.high > axis.low && std::isfinite(axis.high - axis.low) && (!axis.logarithmic || axis.low > 0);
}

}  // namespace

std::vector<Tick> ticks_of(const Axis& axis, int most) {
  if (axis.names.empty() && has_extent(axis))
    return axis.logarithmic ? logarithmic_ticks(axis, most) : linear_ticks(axis, most);
  std::vector<Tick> ticks;
  ticks.reserve(axis.names.size());
  for (const std::string& name : axis.names) ticks.push_back({static_cast<double>(ticks.size()), name});
  return ticks;
}

double share_along(const Axis& axis, double value) {
  if (!axis.names.empty())
    return std::clamp((value + 0.5) / static_cast<double>(axis.names.size()), 0.0, 1.0);
  if (!has_extent(axis) || std::isnan(value)) return 0.5;
  value = std::clamp(value, axis.low, axis.high);
  if (axis.logarithmic) return std::log(value / axis.low) / std::log(axis.high / axis.low);
  return (value - axis.low) / (axis.high - axis.low);
}

}  // namespace demur::report
