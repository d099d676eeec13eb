#include "run/schedule/budget.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "run/schedule/cost.hpp"

namespace demur::run {

bool budget_has_room(const Run& run, std::size_t in_flight) {
  const Budget& budget = run.experiment.budget;
  if (budget == Budget{}) return true;
  if (in_flight == 0) return !spent_budget(run);
  const Usage used = usage_of(run);
  const auto wanted = static_cast<double>(in_flight + 1);
  if (budget.requests && used.attempts() + static_cast<std::int64_t>(in_flight) >= *budget.requests)
    return false;
  if (!budget.tokens && !budget.usd) return true;
  // Until one reply has come, there is no telling what a request costs.
  if (used.requests == 0) return false;
  double tokens_each = 0;
  double usd_each = 0;
  for (const auto& [tally, price] : spendings_of(run)) {
    const auto requests = static_cast<double>(std::max<std::int64_t>(1, tally.requests));
    tokens_each =
        std::max(tokens_each, static_cast<double>(tally.input_tokens + tally.output_tokens) / requests);
    usd_each = std::max(usd_each, cost_of(tally, price.value_or(models::Price{})) / requests);
  }
  if (budget.tokens && static_cast<double>(used.tokens() - *budget.tokens) + wanted * tokens_each > 0)
    return false;
  return !budget.usd || used.priced_usd + wanted * usd_each <= *budget.usd;
}

std::optional<Error> spent_budget(const Run& run) {
  const Budget& budget = run.experiment.budget;
  const Usage used = usage_of(run);
  std::string limit;
  if (budget.requests && used.attempts() >= *budget.requests) limit = counted(*budget.requests, "request");
  if (budget.tokens && used.tokens() >= *budget.tokens) limit = counted(*budget.tokens, "token");
  if (budget.usd && used.priced_usd >= *budget.usd) limit = fmt("${}", *budget.usd);
  if (limit.empty()) return std::nullopt;
  return Error{"", fmt("The budget of {} is spent ({})", limit, describe(used)),
               "Raise or remove it, then resume."};
}

}  // namespace demur::run
