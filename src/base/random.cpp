#include "base/random.hpp"

#include <cmath>
#include <numbers>

namespace demur {

std::uint64_t Random::next() {
  std::uint64_t bits = state += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

double Random::uniform() { return (static_cast<double>(next() >> 12) + 0.5) * 0x1p-52; }

std::size_t Random::below(std::size_t bound) { return static_cast<std::size_t>(next() % bound); }

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

// Marsaglia and Tsang (2000).
double Random::gamma(double shape) {
  const double boost = shape < 1 ? std::pow(uniform(), 1 / shape) : 1;
  const double mode = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
  while (true) {
    const double score = normal();
    const double root = 1 + score / std::sqrt(9 * mode), cube = root * root * root;
    if (root > 0 && std::log(uniform()) < score * score / 2 + mode * (1 - cube + std::log(cube)))
      return boost * mode * cube;
  }
}

std::uint64_t derive_seed(std::uint64_t seed, std::string_view label) {
  // FNV-1a, between two rounds of mixing so that near seeds and near labels give unrelated streams.
  std::uint64_t hash = Random{seed}.next();
  for (const char byte : label) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return Random{hash}.next();
}

}  // namespace demur
