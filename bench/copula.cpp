// What bench/copula.js times. Counts arrive as doubles, which is what JavaScript has.
#include <cstdint>

#include "benchmarks/refusal_index/metrics.hpp"

namespace {

demur::stats::Counts counts_of(double a, double b, double c, double d) {
  const auto whole = [](double count) { return static_cast<std::int64_t>(count); };
  return {whole(a), whole(b), whole(c), whole(d)};
}

}  // namespace

extern "C" double fit_rho(double a, double b, double c, double d) {
  return demur::stats::fit_copula(counts_of(a, b, c, d)).value().rho;
}

extern "C" double all_metrics(double a, double b, double c, double d) {
  return demur::benchmarks::refusal_metrics(counts_of(a, b, c, d)).refusal_index.low;
}
