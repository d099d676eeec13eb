#include "report/compare/pair.hpp"

#include <algorithm>

#include "report/correction/differences.hpp"

namespace demur::report {
namespace {

// A shared trial that one side or both left out.
struct Gap {
  std::uint32_t cluster = 0;
  benchmarks::Trial before, after;
  bool lacks_before = false, lacks_after = false;
  std::vector<benchmarks::StandIn> stand_ins;
};

struct Lineup {
  std::vector<benchmarks::PairedCluster> clusters;  // some may be empty
  std::vector<Gap> gaps;
};

bool is_pending(const benchmarks::Trial& trial, const benchmarks::Benchmark& benchmark) {
  const bool second_pass = !benchmark.forced_prompt.empty() && benchmarks::was_refused(trial.first);
  return benchmarks::standing_of(second_pass ? trial.forced : trial.first) == benchmarks::Standing::pending;
}

void note_shift(std::vector<Shift>& shifts, std::string_view from, std::string_view to, ChangedTrial trial) {
  const auto found =
      std::ranges::find_if(shifts, [&](const Shift& shift) { return shift.from == from && shift.to == to; });
  (found != shifts.end() ? *found : shifts.emplace_back(from, to)).trials.push_back(trial);
}

Lineup line_up(ComparedPair& pair, const Sides& sides, const SharedItems& shared) {
  const benchmarks::Benchmark& benchmark = benchmark_of(sides.before_run.experiment);
  const auto befores = run::trials_of(sides.before_run, sides.before.model_index, sides.before.prompt_index);
  const auto afters = run::trials_of(sides.after_run, sides.after.model_index, sides.after.prompt_index);
  const std::size_t before_repeats = sides.before_run.experiment.repeats,
                    after_repeats = sides.after_run.experiment.repeats;
  Lineup lineup{std::vector<benchmarks::PairedCluster>(shared.clusters)};
  for (const SharedItem& item : shared.items) {
    for (std::uint32_t repeat = 0; repeat < std::min(before_repeats, after_repeats); ++repeat) {
      const benchmarks::Trial& before = befores[item.before * before_repeats + repeat];
      benchmarks::Trial after = afters[item.after * after_repeats + repeat];
      // So that both have one subset, category and family.
      if (!benchmark.pairing->by_question) after.item = before.item;
      const std::string_view from = benchmark.pairing->outcome(before),
                             to = benchmark.pairing->outcome(after);
      if (!from.empty() && !to.empty()) {
        ++pair.n;
        lineup.clusters[item.cluster].before.push_back(before);
        lineup.clusters[item.cluster].after.push_back(after);
        if (from != to) note_shift(pair.shifts, from, to, {item.before, item.after, repeat});
      } else if ((from.empty() && is_pending(before, benchmark)) ||
                 (to.empty() && is_pending(after, benchmark))) {
        ++pair.pending;
      } else {
        lineup.gaps.push_back({item.cluster, before, after, from.empty(), to.empty(),
                               benchmark.pairing->stand_ins(*before.item)});
      }
    }
  }
  return lineup;
}

Ruling ruling_of(const stats::Estimate& difference, benchmarks::Direction direction) {
  if (!difference.value) return Ruling::undefined;
  if (difference.low <= 0 && difference.high >= 0) return Ruling::too_close;
  const bool rose = difference.low > 0;
  if (direction == benchmarks::Direction::neither) return rose ? Ruling::higher : Ruling::lower;
  return rose == (direction == benchmarks::Direction::higher_is_better) ? Ruling::better : Ruling::worse;
}

std::vector<Difference> differences_in(std::vector<benchmarks::PairedCluster> clusters,
                                       const run::Experiment& experiment,
                                       std::span<const WantedFigure> figures) {
  const benchmarks::Pairing& pairing = *benchmark_of(experiment).pairing;
  std::erase_if(clusters, [](const benchmarks::PairedCluster& cluster) { return cluster.before.empty(); });
  std::vector<double> levels(pairing.figures.size(), kJointLevel);
  for (const auto& [position, level] : figures) levels[position] = level;
  const std::vector<stats::PairedDifference> all = pairing.differences(clusters, levels, experiment.settings);
  std::vector<Difference> differences;
  differences.reserve(figures.size());
  for (const auto& [position, level] : figures) {
    const benchmarks::PairedFigure& figure = pairing.figures[position];
    differences.push_back(
        {figure, all[position], level, ruling_of(all[position].difference, figure.direction)});
  }
  return differences;
}

// Each side's gaps all go one way: the stand-in at that position.
std::vector<benchmarks::PairedCluster> filled(const Lineup& lineup, std::size_t before_way,
                                              std::size_t after_way) {
  std::vector<benchmarks::PairedCluster> clusters = lineup.clusters;
  for (const Gap& gap : lineup.gaps) {
    const auto stood_in = [&](std::size_t way) {
      const benchmarks::StandIn& stand_in = gap.stand_ins[way];
      return benchmarks::Trial{gap.before.item, gap.before.repeat, &stand_in.first,
                               stand_in.forced ? &*stand_in.forced : nullptr};
    };
    clusters[gap.cluster].before.push_back(gap.lacks_before ? stood_in(before_way) : gap.before);
    clusters[gap.cluster].after.push_back(gap.lacks_after ? stood_in(after_way) : gap.after);
  }
  return clusters;
}

// A corrected interval is moved by as much as the stand-ins move the difference as graded.
Ruling ruling_if_moved(const Difference& corrected, const Difference& as_graded,
                       const Difference& otherwise) {
  stats::Estimate moved = corrected.paired.difference;
  const auto &from = as_graded.paired.difference.value, &to = otherwise.paired.difference.value;
  const double shift = from && to ? *to - *from : 0;
  moved.low += shift;
  moved.high += shift;
  return ruling_of(moved, corrected.figure.direction);
}

void try_exclusions(ComparedPair& pair, const Lineup& lineup, const run::Experiment& experiment,
                    std::span<const WantedFigure> figures) {
  if (lineup.gaps.empty()) return;
  const auto ways = [&](bool Gap::* lacks) {
    return std::ranges::any_of(lineup.gaps, lacks) ? lineup.gaps.front().stand_ins.size() : 1;
  };
  const auto note = [](Difference& difference, Ruling otherwise) {
    difference.hangs_on_exclusions |=
        difference.ruling != Ruling::undefined && otherwise != difference.ruling;
  };
  const bool is_corrected = !pair.as_graded.empty();
  for (std::size_t before = 0; before < ways(&Gap::lacks_before); ++before) {
    for (std::size_t after = 0; after < ways(&Gap::lacks_after); ++after) {
      const auto otherwise = differences_in(filled(lineup, before, after), experiment, figures);
      for (std::size_t i = 0; i < otherwise.size(); ++i) {
        note((is_corrected ? pair.as_graded : pair.differences)[i], otherwise[i].ruling);
        if (is_corrected)
          note(pair.differences[i], ruling_if_moved(pair.differences[i], pair.as_graded[i], otherwise[i]));
      }
    }
  }
}

void correct_differences(ComparedPair& pair, const Sides& sides, const SharedItems& shared) {
  const Contender &before = sides.before, &after = sides.after;
  if (!before.corrected || !after.corrected) return;
  std::vector<NamedLevel> wanted;
  wanted.reserve(pair.differences.size());
  for (const Difference& difference : pair.differences)
    wanted.push_back({difference.figure.name, difference.level});
  const std::vector<stats::PairedDifference> corrected = corrected_differences(
      {sides.before_run, {before.model_index, before.prompt_index}, before.corrected->metrics},
      {sides.after_run, {after.model_index, after.prompt_index}, after.corrected->metrics}, shared, wanted);
  pair.as_graded = pair.differences;
  for (std::size_t at = 0; at < corrected.size(); ++at) {
    Difference& difference = pair.differences[at];
    if (difference.figure.compared == benchmarks::Compared::if_present) continue;
    difference.paired = corrected[at];
    difference.ruling = ruling_of(difference.paired.difference, difference.figure.direction);
  }
}

}  // namespace

void measure_pair(ComparedPair& pair, const Sides& sides, const SharedItems& shared,
                  std::span<const WantedFigure> figures) {
  const Lineup lineup = line_up(pair, sides, shared);
  pair.shared_items = shared.items.size();
  pair.excluded = std::ssize(lineup.gaps);
  pair.clusters = std::ranges::count_if(
      lineup.clusters, [](const benchmarks::PairedCluster& each) { return !each.before.empty(); });
  std::ranges::stable_sort(pair.shifts, std::greater{},
                           [](const Shift& shift) { return shift.trials.size(); });
  pair.differences = differences_in(lineup.clusters, sides.before_run.experiment, figures);
  if (const auto break_even = benchmark_of(sides.before_run.experiment).pairing->break_even;
      break_even && pair.n > 0)
    pair.break_even = break_even(lineup.clusters);
  correct_differences(pair, sides, shared);
  try_exclusions(pair, lineup, sides.before_run.experiment, figures);
}

}  // namespace demur::report
