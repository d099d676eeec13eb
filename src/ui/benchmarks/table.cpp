// The table of the evaluations' views. The only other place that lists them is benchmarks/table.cpp.

#include "ui/benchmarks/abstention/view.hpp"
#include "ui/benchmarks/evidence_flip/view.hpp"
#include "ui/benchmarks/factuality/view.hpp"
#include "ui/benchmarks/refusal_index/view.hpp"

namespace demur::ui {

std::vector<BenchmarkView> make_benchmark_views() {
  return {
      refusal_index_view(),
      evidence_flip_view(),
      abstention_view(),
      factuality_view(),
  };
}

}  // namespace demur::ui
