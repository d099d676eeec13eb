#include "benchmarks/advice.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "stats/proportion.hpp"

namespace demur::benchmarks {

bool is_rare(const stats::Estimate& share) {
  return share.value && *share.value <= 0.05 && share.high <= 0.15;
}

bool is_usual(const stats::Estimate& share) {
  return share.value && *share.value >= 0.95 && share.low >= 0.85;
}

stats::Estimate share_of(std::int64_t part, std::int64_t whole) {
  return stats::proportion(static_cast<double>(part), static_cast<double>(whole));
}

std::string percent(const stats::Estimate& share) { return format_value(share, true); }

const stats::Estimate& estimate_of(const Score& score, std::string_view name) {
  return find_metric(score, name)->estimate;
}

std::string try_prompt(const AdviceContext& context, std::string_view name, std::string_view otherwise) {
  const std::string_view system = find_prompt(context.benchmark, name)->system;
  const bool tried = std::ranges::any_of(
      context.by_prompt, [&](const PromptScore& each) { return each.prompt.system == system; });
  return tried ? std::string(otherwise) : fmt("Try the \"{}\" prompt.", name);
}

}  // namespace demur::benchmarks
