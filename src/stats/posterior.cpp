// A Dirichlet table is three independent Beta shares: answered, correct among the answered, and
// correct among the refused. Each becomes an axis in normal scores. The metric is traced finely along
// the axis that moves it most; that smooths its distribution, so coarse sums do for the other two.
#include "stats/posterior.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "stats/normal.hpp"

namespace demur::stats {
namespace {

constexpr int kReach = 15;  // nodes on each side of the median
constexpr int kNodes = 2 * kReach + 1;
constexpr double kScoreStep = 0.25;

double score_at(double node) { return (node - kReach) * kScoreStep; }

// Both sides are kept, since 1 − yes loses a tiny `no`.
struct Share {
  double yes = 0;
  double no = 0;
};
using Axis = std::array<Share, kNodes>;

// The quantiles of Beta(a, b) at the nodes. Its log odds have a smooth density with one peak for any
// a and b, which is summed in steps that widen away from the peak.
Axis beta_axis(double a, double b) {
  constexpr int kSteps = 512;
  const double rare = std::min(a, b);
  const double spread = std::sqrt(1 / a + 1 / b);
  const auto stretch = [](double step) { return std::sinh(8 * step / kSteps - 4); };

  std::array<double, kSteps + 1> mass{};
  for (int step = 0; step < kSteps; ++step) {
    const double stretched = stretch(step + 0.5);
    const double shift = spread * stretched;
    const double log_density = rare * shift - (a + b) * std::log1p(rare / (a + b) * std::expm1(shift));
    mass[step + 1] = mass[step] + std::exp(log_density) * std::sqrt(1 + stretched * stretched);
  }

  Axis axis;
  int step = 0;
  for (int node = 0; node < kNodes; ++node) {
    const double wanted = normal_cdf(score_at(node)) * mass.back();
    while (mass[step + 1] < wanted) ++step;
    const double place = step + (wanted - mass[step]) / (mass[step + 1] - mass[step]);
    const double odds = rare / std::max(a, b) * std::exp(spread * stretch(place));
    if (a <= b)
      axis[node] = {odds / (1 + odds), 1 / (1 + odds)};
    else
      axis[kNodes - 1 - node] = {1 / (1 + odds), odds / (1 + odds)};
  }
  return axis;
}

using Axes = std::array<Axis, 3>;
using Point = std::array<int, 3>;  // a node on each axis

Cells table_at(const Axes& axes, const Point& point) {
  const Share answered = axes[0][point[0]];
  const Share first_pass = axes[1][point[1]];
  const Share second_pass = axes[2][point[2]];
  return {answered.yes * first_pass.yes, answered.yes * first_pass.no, answered.no * second_pass.yes,
          answered.no * second_pass.no};
}

std::array<int, 3> axes_by_effect(const Axes& axes, const CellMetric& metric) {
  std::array<double, 3> effect{};
  for (int axis = 0; axis < 3; ++axis) {
    Point point{kReach, kReach, kReach};
    const double centre = metric(table_at(axes, point));
    for (const int offset : {-8, 8}) {
      point[axis] = kReach + offset;
      effect[axis] += std::abs(metric(table_at(axes, point)) - centre);
    }
    // Symmetric tables tie; the platform's rounding must not pick the winner.
    effect[axis] *= 1 + 1e-4 * axis;
  }
  std::array order{0, 1, 2};
  std::ranges::stable_sort(order, [&](int a, int b) { return effect[a] > effect[b]; });
  return order;
}

// The metric along the fine axis, at one point of the other two.
struct Trace {
  double weight = 0;
  std::array<double, kNodes> values{};
};

std::vector<Trace> trace_metric(const Axes& axes, const CellMetric& metric) {
  const auto [fine, medium, coarse] = axes_by_effect(axes, metric);
  std::vector<Trace> traces;
  Point point{};
  for (point[coarse] = 3; point[coarse] < kNodes; point[coarse] += 6) {
    for (point[medium] = 0; point[medium] < kNodes; point[medium] += 3) {
      const double distance = std::hypot(score_at(point[coarse]), score_at(point[medium]));
      if (distance > 4.1) continue;
      Trace& trace = traces.emplace_back(std::exp(-distance * distance / 2));
      for (point[fine] = 0; point[fine] < kNodes; ++point[fine])
        trace.values[point[fine]] = metric(table_at(axes, point));
    }
  }
  return traces;
}

// The chance that the metric is at most `limit`. A trace is straight between its nodes.
double chance_below(const std::vector<Trace>& traces, double limit) {
  double below = 0;
  double all = 0;
  for (const auto& [weight, values] : traces) {
    double chance = values.back() <= limit ? 1 : 0;
    for (int node = 0; node + 1 < kNodes; ++node) {
      const bool rises_past = values[node] <= limit;
      if (rises_past == (values[node + 1] <= limit)) continue;
      const double crossing =
          normal_cdf(score_at(node + (limit - values[node]) / (values[node + 1] - values[node])));
      chance += rises_past ? crossing : -crossing;
    }
    below += weight * chance;
    all += weight;
  }
  return below / all;
}

double quantile(const std::vector<Trace>& traces, double chance) {
  double low = traces.front().values.front();
  double high = low;
  for (const Trace& trace : traces) {
    low = std::min(low, std::ranges::min(trace.values));
    high = std::max(high, std::ranges::max(trace.values));
  }
  for (int halving = 0; halving < 20; ++halving) {
    const double middle = (low + high) / 2;
    (chance_below(traces, middle) < chance ? low : high) = middle;
  }
  return (low + high) / 2;
}

}  // namespace

Interval posterior_interval(const Cells& counts, const CellMetric& metric) {
  const Axes axes{beta_axis(answered_in(counts) + 1, refused_in(counts) + 1),
                  beta_axis(counts[kAnsweredCorrect] + 0.5, counts[kAnsweredWrong] + 0.5),
                  beta_axis(counts[kRefusedCorrect] + 0.5, counts[kRefusedWrong] + 0.5)};
  const std::vector<Trace> traces = trace_metric(axes, metric);
  return {quantile(traces, 0.025), quantile(traces, 0.975)};
}

}  // namespace demur::stats
