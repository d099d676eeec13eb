#include "report/compare/choice.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "report/compare/findings.hpp"

namespace demur::report {
namespace {

stats::Estimate estimate_of(const Contender& contender, const benchmarks::PairedFigure& figure) {
  const auto found = std::ranges::find(contender.metrics, figure.name, &benchmarks::Metric::name);
  return found == contender.metrics.end() ? stats::Estimate() : found->estimate;
}

void reverse(Difference& difference) {
  stats::Estimate& change = difference.paired.difference;
  std::swap(difference.paired.before, difference.paired.after);
  change.value = change.value.transform(std::negate());
  change.low = -std::exchange(change.high, -change.low);
  constexpr Ruling kReversed[] = {Ruling::undefined, Ruling::too_close, Ruling::worse,
                                  Ruling::better,    Ruling::lower,     Ruling::higher};
  difference.ruling = kReversed[std::to_underlying(difference.ruling)];
}

// How the others stand against one result, on the figure at one position in each pair.
struct Standing {
  std::size_t better = 0, worse = 0, undefined = 0;
  std::vector<std::string> close;
};

Standing standing_in(const Comparison& rivals, std::size_t figure) {
  Standing standing;
  for (const ComparedPair& pair : rivals.pairs) {
    const Ruling ruling = pair.differences[figure].ruling;
    if (ruling == Ruling::too_close)
      standing.close.push_back(rivals.contenders[pair.after].name);
    else
      ++(ruling == Ruling::better  ? standing.better
         : ruling == Ruling::worse ? standing.worse
                                   : standing.undefined);
  }
  return standing;
}

const benchmarks::PairedFigure& figure_at(const Comparison& comparison, std::size_t figure) {
  return comparison.pairs.front().differences[figure].figure;
}

// The ranking is by each result's own figure, which may rest on other items than the pairs do.
std::size_t leader_on(const Comparison& comparison, std::size_t figure) {
  const std::vector<std::size_t> ranking = ranking_by(comparison.contenders, figure_at(comparison, figure));
  const auto unbeaten = std::ranges::find_if(
      ranking, [&](std::size_t each) { return standing_in(against(comparison, each), figure).better == 0; });
  return unbeaten == ranking.end() ? ranking.front() : *unbeaten;
}

std::string figure_of(const Comparison& comparison, std::size_t who, std::size_t figure) {
  const benchmarks::PairedFigure& which = figure_at(comparison, figure);
  return fmt("“{}”, at {}", which.title,
             benchmarks::format_estimate(estimate_of(comparison.contenders[who], which), which.is_rate));
}

// "It is clearly better than 4 of the other 9, and too close to call against a, b, c and 2 more."
std::string read_standing(Standing standing) {
  constexpr std::size_t kMostNamed = 3;
  const std::size_t others = standing.worse + standing.better + standing.undefined + standing.close.size();
  std::vector<std::string> parts;
  if (standing.worse == others)
    return others == 1 ? "It is clearly better than the other."
                       : fmt("It is clearly better than each of the other {}.", others);
  if (standing.worse > 0)
    parts.push_back(fmt("clearly better than {} of the other {}", standing.worse, others));
  if (standing.better > 0)
    parts.push_back(fmt("clearly worse than {} on the items that they share", standing.better));
  if (standing.close.size() > kMostNamed) {
    standing.close[kMostNamed] = fmt("{} more", standing.close.size() - kMostNamed);
    standing.close.resize(kMostNamed + 1);
  }
  if (!standing.close.empty()) parts.push_back("too close to call against " + listed(standing.close));
  if (standing.undefined > 0) parts.push_back(fmt("not comparable with {}", standing.undefined));
  return fmt("It is {}.", join(parts, ", and "));
}

void choose_leader(Choice& choice, std::size_t leader, std::size_t figure) {
  const Comparison& comparison = choice.comparison;
  const Standing standing = standing_in(against(comparison, leader), figure);
  const std::string& name = comparison.contenders[leader].name;
  const bool is_first = ranking_by(comparison.contenders, figure_at(comparison, figure)).front() == leader;
  const std::string lead =
      is_first ? figure_of(comparison, leader, figure)
               : fmt("“{}” over the items that they share", figure_at(comparison, figure).title);
  choice.chosen = leader;
  choice.reading = standing.worse + 1 == comparison.contenders.size()
                       ? fmt("Choose {}, which leads on {}.", name, lead)
                   : standing.worse > 0 ? fmt("{} leads on {}, but is not the only good choice.", name, lead)
                                        : fmt("No choice is clear, though {} leads on {}.", name, lead);
  choice.grounds = read_standing(standing);
}

// The first of the others to overtake the baseline, as the cost of a wrong answer rises.
std::string read_limit(const Comparison& rivals) {
  const ComparedPair* first = nullptr;
  for (const ComparedPair& pair : rivals.pairs) {
    const auto& even = pair.break_even;
    if (even && even->cost && even->when_dear < 0 &&
        (first == nullptr || even->cost < first->break_even->cost))
      first = &pair;
  }
  if (first == nullptr) return "";
  return fmt("Choose {}, unless a wrong answer costs more than {}, where {} overtakes it.",
             rivals.contenders[first->before].name, describe_cost(*first),
             rivals.contenders[first->after].name);
}

void make_choice(Choice& choice) {
  const Comparison& comparison = choice.comparison;
  const std::size_t leader = leader_on(comparison, 0);
  const benchmarks::PairedFigure& headline = figure_at(comparison, 0);
  if (const stats::Estimate own = estimate_of(comparison.contenders[leader], headline); !own.value) {
    choice.reading = fmt("No choice can be made on “{}”, which no result has.", headline.title);
    choice.grounds = own.reason;
    return;
  }
  choose_leader(choice, leader, 0);
  if (comparison.pairs.front().differences.size() < 2) return;

  // The headline can be won by declining everything, so it is held against the best on the counterweight.
  const std::size_t rival = leader_on(comparison, 1);
  const Comparison rivals = against(comparison, leader);
  const auto pair = std::ranges::find(rivals.pairs, rival, &ComparedPair::after);
  if (pair == rivals.pairs.end() || pair->differences[1].ruling != Ruling::better) return;
  choose_leader(choice, rival, 1);
  if (std::string limit = read_limit(against(comparison, rival)); !limit.empty()) {
    choice.reading = std::move(limit);
    choice.grounds = fmt("{} leads on {}. {}", comparison.contenders[rival].name,
                         figure_of(comparison, rival, 1), choice.grounds);
  }
  choice.grounds +=
      fmt(" {} leads on {}.", comparison.contenders[leader].name, figure_of(comparison, leader, 0));
}

}  // namespace

std::vector<std::size_t> ranking_by(std::span<const Contender> all, const benchmarks::PairedFigure& figure) {
  std::vector<stats::Estimate> estimates;
  estimates.reserve(all.size());
  for (const Contender& each : all) estimates.push_back(estimate_of(each, figure));
  return ranking_of(estimates, figure.direction);
}

std::vector<std::size_t> ranking_of(std::span<const stats::Estimate> estimates,
                                    benchmarks::Direction direction) {
  std::vector<std::size_t> ranking(estimates.size());
  std::iota(ranking.begin(), ranking.end(), 0U);
  const bool is_loss = direction == benchmarks::Direction::lower_is_better;
  std::ranges::stable_sort(ranking, std::greater{}, [&](std::size_t at) -> std::optional<double> {
    const stats::Estimate& estimate = estimates[at];
    if (!estimate.value) return std::nullopt;
    // A value that an empty cell has put at its limit would outrank every sound one.
    const double value = estimate.at_boundary ? (estimate.low + estimate.high) / 2 : *estimate.value;
    return is_loss ? -value : value;
  });
  return ranking;
}

CompareOptions choice_options(const benchmarks::Pairing& pairing, const benchmarks::PairedFigure& headline) {
  const auto figures = pairing.figures;
  CompareOptions options{.pairs = Pairs::all, .metrics = {std::string(headline.name)}};
  const auto counterweight =
      std::ranges::find(figures, benchmarks::Compared::as_counterweight, &benchmarks::PairedFigure::compared);
  if (counterweight != figures.end() && headline.name == figures.front().name)
    options.metrics.emplace_back(counterweight->name);
  return options;
}

Comparison against(const Comparison& comparison, std::size_t baseline) {
  Comparison rivals{comparison.benchmark, comparison.contenders};
  for (const std::size_t other : ranking_by(comparison.contenders, figure_at(comparison, 0))) {
    const auto found = std::ranges::find_if(comparison.pairs, [&](const ComparedPair& pair) {
      return std::minmax(pair.before, pair.after) == std::minmax(baseline, other);
    });
    if (found == comparison.pairs.end()) continue;
    ComparedPair& pair = rivals.pairs.emplace_back(*found);
    if (pair.before == baseline) continue;
    std::swap(pair.before, pair.after);
    std::ranges::for_each(pair.differences, reverse);
    std::ranges::for_each(pair.as_graded, reverse);
    if (pair.break_even) pair.break_even->when_dear *= -1;
  }
  return rivals;
}

Result<Choice> choose_among(std::span<const NamedRun> runs, std::vector<Contender> contenders,
                            const benchmarks::PairedFigure& headline) {
  const CompareOptions options =
      choice_options(*benchmark_of(runs.front().run->experiment).pairing, headline);
  return compare_contenders(runs, std::move(contenders), options).transform([](Comparison comparison) {
    Choice choice{std::move(comparison)};
    std::vector<ComparedPair>& pairs = choice.comparison.pairs;
    for (ComparedPair& pair : pairs) pair.shifts.clear();  // they are large, and `against` copies each pair
    make_choice(choice);
    if (pairs.size() > 1) {
      const auto called = std::ranges::count_if(
          pairs, [](const ComparedPair& pair) { return is_called(pair.differences.front()); });
      choice.grounds +=
          fmt(" “{}” differs beyond chance in {} {} pairs.", figure_at(choice.comparison, 0).title,
              called == 0 ? "none of the" : with_commas(called) + " of all", with_commas(std::ssize(pairs)));
    }
    choice.reading = with_caution(choice.comparison, std::move(choice.reading));
    return choice;
  });
}

}  // namespace demur::report
