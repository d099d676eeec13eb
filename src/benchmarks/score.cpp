#include "benchmarks/score.hpp"

#include <algorithm>

namespace demur::benchmarks {

const Metric* find_metric(const Score& score, std::string_view name) {
  const auto found = std::ranges::find(score.metrics, name, &Metric::name);
  return found == score.metrics.end() ? nullptr : &*found;
}

}  // namespace demur::benchmarks
