// Who is compared with whom, on which figures and at what levels.
#include "report/compare/compare.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "report/compare/pair.hpp"
#include "report/report.hpp"
#include "run/trial_at.hpp"

namespace demur::report {
namespace {

// By only as much as tells them apart.
void name_contenders(std::vector<Contender>& all) {
  const auto varies = [&](std::string Contender::* part) {
    return std::ranges::any_of(all, [&](const Contender& each) { return each.*part != all.front().*part; });
  };
  const bool by_model = varies(&Contender::model), by_prompt = varies(&Contender::prompt);
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Contender& each : all) {
    names.push_back(by_model && by_prompt ? fmt("{} · {}", each.model, each.prompt)
                    : by_prompt           ? fmt("the prompt “{}”", each.prompt)
                                          : each.model);
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i].name =
        std::ranges::count(names, names[i]) > 1 ? fmt("{} ({})", names[i], all[i].run_name) : names[i];
  }
}

bool is_wanted(const std::vector<Contender>& all, std::size_t before, std::size_t after,
               const CompareOptions& options) {
  if (options.pairs == Pairs::with_baseline) return before == options.baseline && after != before;
  if (options.pairs == Pairs::all) return before < after;
  return all[before].run == 0 && all[after].run > 0 && all[before].model == all[after].model &&
         all[before].prompt == all[after].prompt;
}

std::vector<ComparedPair> choose_pairs(const std::vector<Contender>& all, const CompareOptions& options) {
  if (all.size() < 2) {
    throw Error{"", "there is only one result, so nothing to compare it with",
                "Add another run, or run several models or prompts."};
  }
  if (options.baseline >= all.size())
    throw Error{"The baseline", fmt("there are only {} results", all.size()), "Choose one of them."};
  std::vector<ComparedPair> pairs;
  for (std::size_t before = 0; before < all.size(); ++before)
    for (std::size_t after = 0; after < all.size(); ++after)
      if (is_wanted(all, before, after, options)) pairs.push_back({before, after});
  if (pairs.empty()) {
    throw Error{"", "no later run has a model and prompt named as in the first",
                "Compare with a baseline instead."};
  }
  return pairs;
}

// Weighted Bonferroni: the headline decides, so it gets half of the chance of a false alarm.
std::vector<WantedFigure> choose_figures(const benchmarks::Pairing& pairing, std::vector<std::string> metrics,
                                         const Comparison& comparison) {
  if (metrics.empty()) {
    for (const benchmarks::PairedFigure& figure : figures_among(pairing, comparison.contenders, 2))
      if (figure.compared != benchmarks::Compared::on_request) metrics.emplace_back(figure.name);
  }
  std::vector<std::string> names;
  names.reserve(pairing.figures.size());
  for (const benchmarks::PairedFigure& figure : pairing.figures) names.emplace_back(figure.name);
  std::vector<WantedFigure> wanted;
  for (const std::string& name : metrics) {
    const auto position = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (position == names.size())
      throw Error{"", fmt("there is no figure \"{}\" to compare", name), suggest_name(name, names)};
    if (!std::ranges::contains(wanted, position, &WantedFigure::position)) wanted.push_back({position});
  }
  const double risk = (1 - kJointLevel) / static_cast<double>(comparison.pairs.size());
  const auto others = static_cast<double>(wanted.size() - 1);
  for (std::size_t i = 0; i < wanted.size(); ++i)
    wanted[i].level = 1 - (others == 0 ? risk : i == 0 ? risk / 2 : risk / 2 / others);
  return wanted;
}

}  // namespace

Result<> check_benchmarks(std::span<const NamedRun> runs) {
  const benchmarks::Benchmark& first = benchmark_of(runs.front().run->experiment);
  for (const auto& [name, run] : runs) {
    if (&benchmark_of(run->experiment) == &first) continue;
    return fail(name,
                fmt("it measures {}, but {} measures {}", benchmark_of(run->experiment).title,
                    runs.front().name, first.title),
                "Compare runs of one evaluation.");
  }
  return {};
}

std::vector<benchmarks::PairedFigure> figures_among(const benchmarks::Pairing& pairing,
                                                    std::span<const Contender> all, std::ptrdiff_t least) {
  std::vector<benchmarks::PairedFigure> figures;
  for (const benchmarks::PairedFigure& figure : pairing.figures) {
    const auto has_it = [&](const Contender& each) {
      return std::ranges::contains(each.metrics, figure.name, &benchmarks::Metric::name);
    };
    if (figure.compared != benchmarks::Compared::if_present || std::ranges::count_if(all, has_it) >= least)
      figures.push_back(figure);
  }
  return figures;
}

std::vector<Report> reports_of(std::span<const NamedRun> runs) {
  std::vector<Report> reports;
  reports.reserve(runs.size());
  for (const NamedRun& each : runs) reports.push_back(make_report(*each.run));
  return reports;
}

std::vector<Contender> contenders_in(std::span<const NamedRun> runs) {
  return contenders_in(runs, reports_of(runs));
}

std::vector<Contender> contenders_in(std::span<const NamedRun> runs, std::span<const Report> reports) {
  std::vector<Contender> all;
  for (std::size_t at = 0; at < runs.size(); ++at) {
    const run::Run& run = *runs[at].run;
    const Report& report = reports[at];
    for (const ModelResult& result : report.results) {
      const bool complete = result.score.pending == 0 && result.score.excluded.failed == 0 &&
                            (report.complete || run.items.size() >= run::wanted_items(run));
      all.push_back({at, result.model_index, result.prompt_index, "", runs[at].name, result.model,
                     result.prompt, report.grader, result.simulated, complete, result.grading,
                     result.corrected, metrics_to_show(result)});
    }
  }
  name_contenders(all);
  return all;
}

Result<std::size_t> find_contender(std::span<const Contender> all, const std::string& wanted) {
  std::vector<std::size_t> found;
  std::vector<std::string> numbered;
  numbered.reserve(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Contender& each = all[i];
    if (wanted == fmt("{}", i + 1)) return i;
    if (wanted == each.name || wanted == each.model || wanted == each.prompt || wanted == each.run_name)
      found.push_back(i);
    numbered.push_back(fmt("{} for {}", i + 1, each.name));
  }
  if (found.size() == 1) return found.front();
  return fail("", fmt("\"{}\" names {} result", wanted, found.empty() ? "no" : "more than one"),
              fmt("Use {}.", join(numbered, ", ")));
}

Result<Comparison> compare_runs(std::span<const NamedRun> runs, const CompareOptions& options) {
  return compare_contenders(runs, contenders_in(runs), options);
}

Result<Comparison> compare_contenders(std::span<const NamedRun> runs, std::vector<Contender> contenders,
                                      const CompareOptions& options) {
  return caught([&] {
    Comparison comparison{.pairs = choose_pairs(contenders, options)};
    or_throw(check_benchmarks(runs));
    const run::Experiment& experiment = runs.front().run->experiment;
    comparison.benchmark = experiment.benchmark;
    comparison.contenders = std::move(contenders);
    const benchmarks::Pairing& pairing = *benchmark_of(experiment).pairing;
    const auto figures = choose_figures(pairing, options.metrics, comparison);
    if (const auto who = options.only_with)
      std::erase_if(comparison.pairs,
                    [&](const ComparedPair& pair) { return pair.before != who && pair.after != who; });

    std::map<std::pair<std::size_t, std::size_t>, SharedItems> by_runs;
    for (ComparedPair& pair : comparison.pairs) {
      const Contender &before = comparison.contenders[pair.before],
                      &after = comparison.contenders[pair.after];
      const Sides sides{before, after, *runs[before.run].run, *runs[after.run].run};
      const auto [shared, is_new] = by_runs.try_emplace({before.run, after.run});
      if (is_new)
        shared->second = shared_items(sides.before_run, sides.after_run, pairing.clusters_by_family);
      measure_pair(pair, sides, shared->second, figures);
      pair.warnings = pair_warnings(pair, sides, shared->second);
    }
    if (std::ranges::all_of(by_runs, [](const auto& entry) { return entry.second.items.empty(); })) {
      throw Error{"", "the runs share no item: none has the same question and expected answer in both",
                  "Run both on the same dataset, with the same seed."};
    }
    return comparison;
  });
}

std::pair<benchmarks::Trial, benchmarks::Trial> trials_behind(std::span<const NamedRun> runs,
                                                              const Comparison& comparison,
                                                              const ComparedPair& pair,
                                                              const ChangedTrial& changed) {
  const auto trial_of = [&](const Contender& who, std::uint32_t item) {
    const run::Run& run = *runs[who.run].run;
    return run::trial_at(run, who.model_index, who.prompt_index,
                         std::size_t{item} * run.experiment.repeats + changed.repeat);
  };
  return {trial_of(comparison.contenders[pair.before], changed.before_item),
          trial_of(comparison.contenders[pair.after], changed.after_item)};
}

}  // namespace demur::report
