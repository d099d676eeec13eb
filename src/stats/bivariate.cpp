// The tail's derivative in ρ is the bivariate density at (h, k) (Plackett's identity). With
// z = atanh ρ, and h + k ≥ 0 so that the tail vanishes at ρ = −1,
//
//   tail = ∫ from −∞ to z of exp(−(h² + k²)/4 − (h + k)²/8 · e^−2z − (h − k)²/8 · e^2z) / (2π cosh z)
//
// The integrand is positive, so nothing cancels however small the tail. It is also log-concave,
// which bounds the part left out and makes Newton's method on log(tail) converge from any start.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "stats/normal.hpp"

namespace demur::stats {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Half of the ten-point Gauss–Legendre rule.
constexpr std::array kQuadratureNodes{0.1488743389816312, 0.4333953941292472, 0.6794095682990244,
                                      0.8650633666889845, 0.9739065285171717};
constexpr std::array kWeights{0.2955242247147529, 0.2692667193099963, 0.2190863625159820, 0.1494513491505806,
                              0.0666713443086881};

// Its functions take t = e^z.
struct Integrand {
  double base, left, right;

  Integrand(double h, double k)
      : base((h * h + k * k) / 4), left((h + k) * (h + k) / 8), right((h - k) * (h - k) / 8) {}

  double at(double t) const {
    const double square = t * t;
    return std::exp(-base - left / square - right * square) * t / (std::numbers::pi * (1 + square));
  }
  double log_slope(double t) const {
    const double square = t * t;
    return 2 * (left / square - right * square) + (1 - square) / (1 + square);
  }
  // The widest step in z that one panel integrates to about ten digits.
  double panel_width(double t) const {
    const double square = t * t;
    return std::min(1.0, 8 / (std::abs(log_slope(t)) + 4 * std::sqrt(left / square + right * square)));
  }
};

double integrate_panel(const Integrand& integrand, double from, double to) {
  const double half = (to - from) / 2;
  const double middle = std::exp(from + half);
  double sum = 0;
  for (std::size_t i = 0; i < kQuadratureNodes.size(); ++i) {
    const double offset = std::exp(half * kQuadratureNodes[i]);
    sum += kWeights[i] * (integrand.at(middle * offset) + integrand.at(middle / offset));
  }
  return sum * half;
}

// Works down from `to`, until it reaches `from` or what is left cannot matter.
double integrate(const Integrand& integrand, double from, double to) {
  // Above this the integrand has fallen by more than e^40 from its peak.
  if (integrand.right > 0)
    to = std::min(to, std::log((2 * std::sqrt(integrand.left * integrand.right) + 45) / integrand.right) / 2);
  double sum = 0;
  while (to > from) {
    const double t = std::exp(to);
    const double slope = integrand.log_slope(t);
    if (slope > 0 && integrand.at(t) <= 1e-13 * slope * sum) break;
    const double next = std::max(from, to - integrand.panel_width(t));
    sum += integrate_panel(integrand, next, to);
    to = next;
  }
  return sum;
}

}  // namespace

double bivariate_upper_tail(double h, double k, double rho) {
  if (std::isnan(h) || std::isnan(k) || std::isnan(rho)) return std::numeric_limits<double>::quiet_NaN();
  const double low = std::min(h, k);
  const double high = std::max(h, k);
  const double most = normal_cdf(-high);
  if (rho >= 1 || most == 0 || normal_cdf(low) == 0) return most;
  const double least = h + k < 0 ? most - normal_cdf(low) : 0;
  if (rho <= -1) return least;
  return std::min(most, least + integrate(Integrand(h, k), -kInfinity, std::atanh(rho)));
}

double correlation_of_tail(double h, double k, double tail, double guess) {
  const Integrand integrand(h, k);
  // The tail is less than exp(−left · e^−2z), so the root lies above this, where nothing underflows.
  const double lowest = std::log(integrand.left / -std::log(tail)) / 2;
  double z = std::max(lowest, std::clamp(std::atanh(guess), -20.0, 20.0));
  double reached = integrate(integrand, -kInfinity, z);
  for (int round = 0; round < 100; ++round) {
    const double t = std::exp(z);
    const double slope = integrand.at(t) / reached;
    const double newton = std::log(tail / reached) / slope;
    // Near the root, Halley's correction triples the correct digits with each step.
    const double bend = newton * (integrand.log_slope(t) - slope) / 2;
    const double step = std::abs(bend) < 0.5 ? newton / (1 + bend) : newton;
    if (std::abs(step) < 1e-4) return std::tanh(z + step);

    const double next = std::max(lowest, z + std::max(step, -2.0));
    const double moved =
        next > z ? reached + integrate(integrand, z, next) : reached - integrate(integrand, next, z);
    // Taking away most of the sum would cost digits: start afresh then.
    reached = moved > reached / 4 ? moved : integrate(integrand, -kInfinity, next);
    z = next;
  }
  return std::tanh(z);
}

}  // namespace demur::stats
