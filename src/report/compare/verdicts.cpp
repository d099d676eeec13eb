#include "report/compare/verdicts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/compare/choice.hpp"
#include "report/compare/findings.hpp"

namespace demur::report {
namespace {

// How the others stand against the first, on one figure.
struct Rivals {
  std::int64_t behind = 0;
  std::int64_t behind_as_scored = 0;  // the replies that were left out could change that
  std::int64_t ahead = 0;
  std::int64_t close = 0;
  std::int64_t undefined = 0;
};

Rivals rivals_on(const Comparison& comparison, std::size_t figure) {
  Rivals rivals;
  for (const ComparedPair& pair : comparison.pairs) {
    const Difference& difference = pair.differences[figure];
    std::int64_t& behind = difference.hangs_on_exclusions ? rivals.behind_as_scored : rivals.behind;
    ++(difference.ruling == Ruling::worse       ? behind
       : difference.ruling == Ruling::better    ? rivals.ahead
       : difference.ruling == Ruling::too_close ? rivals.close
                                                : rivals.undefined);
  }
  return rivals;
}

std::string so_many_are(std::int64_t count) { return fmt("{} {}", count, count == 1 ? "is" : "are"); }

// One sentence on the first result, and then one on those that it is not clearly ahead of.
std::string read_first(const Comparison& comparison) {
  const ComparedPair& any = comparison.pairs.front();
  const Contender& first = comparison.contenders[any.before];
  const benchmarks::Metric& headline = first.metrics.front();
  if (!headline.estimate.value)
    return fmt("{} is undefined for every result, so none is ranked.", headline.title);
  const Rivals rivals = rivals_on(comparison, 0);
  const std::int64_t others = std::ssize(comparison.pairs);
  std::string reading = read_rank(first.name, headline) + ", ";
  reading += rivals.behind == 0 ? fmt("but is not clearly ahead of any of the other {}", others)
                                : fmt("and is clearly ahead of {} of the other {}",
                                      rivals.behind == others ? "each" : with_commas(rivals.behind), others);
  // The headline can be won by declining everything.
  if (const std::int64_t ahead = any.differences.size() > 1 ? rivals_on(comparison, 1).ahead : 0; ahead > 0)
    reading += fmt(", though {} better on “{}”", so_many_are(ahead), any.differences[1].figure.title);

  std::vector<std::string> rest;
  const auto say = [&](std::int64_t count, std::string_view what) {
    if (count > 0) rest.push_back(fmt("{} {}", so_many_are(count), what));
  };
  say(rivals.ahead, "ahead of it on the items that they share");
  say(rivals.behind_as_scored, "behind it unless the unscored replies change that");
  say(rivals.close, "too close to call");
  say(rivals.undefined, "not comparable");
  return rest.empty() ? reading + "." : fmt("{}. Of the others, {}.", reading, listed(rest));
}

std::string basis_of_rivals(const Comparison& comparison) {
  const auto [least, most] = std::ranges::minmax_element(comparison.pairs, {}, &ComparedPair::n);
  const std::size_t count = comparison.contenders.size();
  const bool is_corrected =
      std::ranges::any_of(comparison.pairs, [](const ComparedPair& pair) { return !pair.as_graded.empty(); });
  return fmt(
      "n = {}{} scored on both sides. Graded by {}{}. The intervals are paired, and widened so that those of "
      "all {} pairs hold together with 95% confidence.",
      with_commas(least->n), least->n < most->n ? " to " + with_commas(most->n) : "",
      comparison.contenders.front().grader,
      is_corrected ? ", and corrected where both sides are checked" : "", count * (count - 1) / 2);
}

Verdicts with_pairs(Verdicts verdicts, const Comparison& comparison) {
  for (const ComparedPair& pair : comparison.pairs) {
    verdicts.differences.push_back({title_of(comparison, pair), pair.differences.front().paired.difference});
    for (const std::string& warning : pair.warnings)
      if (!std::ranges::contains(verdicts.warnings, warning)) verdicts.warnings.push_back(warning);
  }
  return verdicts;
}

}  // namespace

std::string read_rank(std::string_view name, const benchmarks::Metric& headline) {
  return fmt("{}{}{}, at {}", name, kRanksFirst, headline.title,
             benchmarks::format_estimate(headline.estimate, headline.is_rate));
}

std::optional<Verdicts> verdicts_on(const run::Run& run, const Report& report) {
  if (report.results.size() < 2) return std::nullopt;
  const NamedRun runs[] = {{"", &run}};
  const std::vector<Contender> all = contenders_in(runs, {&report, 1});
  if (all.size() == 2) {
    const Result<Comparison> both = compare_contenders(runs, all, {});
    if (!both) return std::nullopt;
    const Finding finding = pair_finding(*both, both->pairs.front());
    return with_pairs({finding.reading, finding.basis}, *both);
  }
  const benchmarks::Pairing& pairing = *benchmark_of(run.experiment).pairing;
  // The data chose the first, so the intervals must allow for every pair, though only its own are read.
  const std::size_t first = ranking_by(all, pairing.figures.front()).front();
  CompareOptions options = choice_options(pairing, pairing.figures.front());
  options.only_with = first;
  const Result<Comparison> measured = compare_contenders(runs, all, options);
  if (!measured) return std::nullopt;
  const Comparison rivals = against(*measured, first);
  return with_pairs({with_caution(rivals, read_first(rivals)), basis_of_rivals(rivals)}, rivals);
}

}  // namespace demur::report
