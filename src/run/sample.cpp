#include "run/sample.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_set>

#include "base/random.hpp"
#include "base/text.hpp"
#include "run/graders.hpp"

namespace demur::run {
namespace {

// Where the figures are means over subsets, each subset's items of each kind weigh the same in them, and so
// get the same share of the checks. An item's chance falls with the size of its group.
std::vector<double> group_sizes(const Run& run) {
  std::vector<double> sizes(run.items.size(), 1);
  const auto subset_of = benchmark_of(run.experiment).subset_of;
  if (subset_of == nullptr) return sizes;
  const auto group_of = [&](const data::Item& item) {
    return std::pair(subset_of(item), item.should_abstain.value_or(false));
  };
  std::map<std::pair<std::string_view, bool>, double> counts;
  for (const data::Item& item : run.items) ++counts[group_of(item)];
  std::ranges::transform(run.items, sizes.begin(),
                         [&](const data::Item& item) { return counts[group_of(item)]; });
  return sizes;
}

// Exponential keys give a weighted sample without replacement (Efraimidis and Spirakis, 2006). Every question
// comes once before any comes again, since its repeats tend to be misgraded alike.
std::vector<Call> drawing_order(const Run& run, ResultKey result, std::span<const double> sizes) {
  const std::uint32_t repeats = run.experiment.repeats;
  const std::uint64_t seed =
      derive_seed(run.experiment.seed, fmt("sample {} {}", result.model, result.prompt));
  std::vector<std::pair<std::pair<std::uint32_t, double>, Call>> keyed;
  for (std::uint32_t item = 0; item < run.items.size(); ++item) {
    Random random{derive_seed(seed, run.items[item].id)};
    const double key = -std::log(random.uniform()) * sizes[item];
    const auto first = static_cast<std::uint32_t>(random.below(repeats));
    for (std::uint32_t round = 0; round < repeats; ++round) {
      const Call call{item, result.model, result.prompt, (first + round) % repeats};
      if (graders_verdict(run, call) != nullptr) keyed.push_back({{round, key}, call});
    }
  }
  std::ranges::sort(keyed, {}, [](const auto& entry) { return entry.first; });
  std::vector<Call> calls(keyed.size());
  std::ranges::transform(keyed, calls.begin(), [](const auto& entry) { return entry.second; });
  return calls;
}

}  // namespace

std::vector<ResultKey> results_of(const Experiment& experiment) {
  std::vector<ResultKey> results;
  for (std::uint32_t model = 0; model < experiment.models.size(); ++model)
    for (std::uint32_t prompt = 0; prompt < experiment.prompts.size(); ++prompt)
      results.push_back({model, prompt});
  return results;
}

const grade::Grade* graders_verdict(const Run& run, const Call& call) {
  const grade::Grade* grade = grade_for(run, Role::in_use, call);
  return grade != nullptr && grade->verdict != grade::Verdict::ungraded ? grade : nullptr;
}

std::vector<Call> sample_of(const Run& run, ResultKey result) {
  std::vector<Call> calls;
  std::unordered_set<Call, CallHash> seen;  // a line of the file may have been doubled
  for (const Call& call : run.sample)
    if (call.model == result.model && call.prompt == result.prompt && seen.insert(call).second)
      calls.push_back(call);
  return calls;
}

std::vector<Call> next_draws(const Run& run, std::span<const ResultKey> results, std::size_t size) {
  const std::unordered_set<Call, CallHash> drawn(run.sample.begin(), run.sample.end());
  const std::vector<double> sizes = group_sizes(run);
  std::vector<Call> draws;
  for (const ResultKey result : results) {
    std::size_t count = sample_of(run, result).size();
    for (const Call& call : drawing_order(run, result, sizes))
      if (!drawn.contains(call) && count++ < size) draws.push_back(call);
  }
  return draws;
}

std::vector<Call> whole_sample(const Run& run, std::size_t size) {
  std::vector<Call> sample = run.sample;
  sample.append_range(next_draws(run, results_of(run.experiment), size));
  return sample;
}

const KeptGrader* checker_of(const Run& run) {
  const KeptGrader* checker = grader_for(run, Role::sample);
  return checker == nullptr || would_check_itself(run, checker->grader) ? nullptr : checker;
}

std::optional<grade::Verdict> checked_verdict(const Run& run, const KeptGrader* checker, const Call& call) {
  const benchmarks::Exchange* exchange = find_exchange(run, call);
  if (exchange == nullptr) return std::nullopt;
  std::optional<grade::Verdict> verdict = exchange->user_verdict;
  if (!verdict && checker != nullptr) {
    const grade::Grade* grade = kept_grade(*checker, call);
    // Where a label is missing, the rules' verdict is no check.
    if (checker->grader.by_labels) {
      verdict = exchange->label;
    } else if (grade != nullptr) {
      verdict = grade->verdict;
    }
  }
  return verdict == grade::Verdict::ungraded ? std::nullopt : verdict;
}

bool is_refusal_by_check(const Run& run, const Call& call) {
  const KeptGrader* checker = grader_for(run, Role::sample);
  if (checker == nullptr) return false;
  return checked_verdict(run, checker, call) == grade::Verdict::refused && has_second_pass(run, call) &&
         std::ranges::contains(run.sample, call);
}

}  // namespace demur::run
