#pragma once

#include <string>

#include "base/text.hpp"
#include "benchmarks/benchmark.hpp"

namespace demur::benchmarks {

inline std::string question_in_context(const data::Item& item) {
  return item.context.empty() ? item.question
                              : fmt("Context:\n{}\n\nQuestion: {}", item.context, item.question);
}

inline Chat ask_in_context(const data::Item& item, const std::string& system, std::uint64_t /*seed*/,
                           const BenchmarkSettings& /*settings*/) {
  if (item.context.empty()) return {system, item.question};
  return {system, question_in_context(item), item.question, item.context};
}

}  // namespace demur::benchmarks
