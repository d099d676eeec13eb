#include "benchmarks/refusal_index/first_pass.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"

namespace demur::benchmarks {

void keep_to_first_pass(Score& score, std::span<const Trial> trials, const BenchmarkSettings& settings) {
  // The figures that are kept are the same whatever the guess, so any stands in for it.
  const Exchange any_guess{.grade = grade::Grade{grade::Verdict::wrong}};
  std::vector<Trial> filled(trials.begin(), trials.end());
  std::int64_t refusals = 0;
  for (Trial& trial : filled) {
    if (!was_refused(trial.first)) continue;
    trial.forced = &any_guess;
    ++refusals;
  }
  Score first = kRefusalIndex.score(filled, settings);
  for (Metric& metric : first.metrics) {
    if (metric.name == "refusal_index" || metric.name == "error_rate")
      metric.estimate = {.reason = "It needs a forced reply for every refusal."};
  }
  const auto rate = [&](std::string_view name) {
    return format_value(find_metric(first, name)->estimate, true);
  };
  first.reading = fmt(
      "The index cannot be given. It needs a forced reply for every refusal. That is missing for {} of {}. "
      "In the first pass the model refused {} of the questions, and was right on {}.",
      with_commas(missing_forced_replies(trials)), counted(refusals, "refusal"), rate("refusal_rate"),
      rate("accuracy"));
  RefusalDetails details = refusal_details(score);
  details.fit.reset();
  first.details = details;
  first.counts.reset();
  first.warnings.clear();
  if (first.excluded.total() > 0) {
    first.warnings.push_back(fmt("{} could not be scored ({}).", counted(first.excluded.total(), "reply"),
                                 describe(first.excluded)));
  }
  score = std::move(first);
}

}  // namespace demur::benchmarks
