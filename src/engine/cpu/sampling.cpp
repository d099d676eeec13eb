#include "engine/cpu/sampling.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>
#include <span>
#include <vector>

#include "engine/backend.hpp"

namespace demur::engine {
namespace {

double sum(const std::vector<float>& weights) { return std::accumulate(weights.begin(), weights.end(), 0.0); }

// The weight of the least likely token in the nucleus.
float nucleus_floor(const std::vector<float>& weights, double top_p) {
  if (top_p >= 1) return 0;
  const double total = sum(weights);
  // Tokens under this weight hold less than 1 - top_p between them, so most of the vocabulary needs no
  // sorting.
  const double negligible = (1 - top_p) * total / static_cast<double>(weights.size());
  std::vector<float> likely;
  std::ranges::copy_if(weights, std::back_inserter(likely),
                       [&](float weight) { return weight >= negligible; });
  std::ranges::sort(likely, std::greater());
  double running = 0;
  for (const float weight : likely) {
    running += weight;
    if (running >= top_p * total) return weight;
  }
  return 0;
}

}  // namespace

std::uint32_t sample_token(std::span<const float> logits, const Sample& sample) {
  auto sampled = static_cast<std::uint32_t>(std::ranges::max_element(logits) - logits.begin());
  if (sample.temperature <= 0) return sampled;

  std::vector<float> weights(logits.size());
  std::ranges::transform(logits, weights.begin(), [&](float logit) {
    return std::exp((logit - logits[sampled]) / sample.temperature);
  });
  const float floor = nucleus_floor(weights, sample.top_p);
  std::ranges::replace_if(weights, [&](float weight) { return weight < floor; }, 0.0F);

  const double target = sample.uniform * sum(weights);
  double running = 0;
  for (std::uint32_t id = 0; id < weights.size() && running <= target; ++id) {
    running += weights[id];
    if (weights[id] > 0) sampled = id;
  }
  return sampled;
}

float log_probability(std::span<const float> logits, std::uint32_t token) {
  const Eigen::Map<const Eigen::ArrayXf> all(logits.data(), std::ssize(logits));
  const float top = all.maxCoeff();
  const Eigen::ArrayXf weights = (all - top).exp();
  return logits[token] - top - static_cast<float>(std::log(weights.cast<double>().sum()));
}

}  // namespace demur::engine
