#include "report/correction/checks.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <tuple>

#include "run/graders.hpp"

namespace demur::report {
namespace {

using grade::Verdict;

constexpr stats::CellSet kAttempts =
    stats::only(stats::kAnsweredCorrect) | stats::only(stats::kAnsweredWrong);
constexpr stats::CellSet kRefusals = stats::only(stats::kRefusedCorrect) | stats::only(stats::kRefusedWrong);

// What a grader or a checker said of a first reply, and of its guess.
struct Said {
  std::optional<Verdict> first;
  std::optional<Verdict> guess;
};

stats::CellSet open_cells(benchmarks::ItemKind kind, bool knows_guesses) {
  const stats::CellSet always = stats::only(stats::kAnsweredWrong) | stats::only(stats::kRefusedWrong);
  if (kind != benchmarks::kCheckable) return always;
  return always | kAttempts | (knows_guesses ? kRefusals : 0);
}

stats::CellSet cells_for(const Said& said, stats::CellSet open, RepeatedRefusal repeated) {
  if (!said.first) return open;
  const bool refused = said.first == Verdict::refused;
  const stats::CellSet side = open & (refused ? kRefusals : kAttempts);
  const std::optional<Verdict> answer = refused ? said.guess : said.first;
  if (std::has_single_bit(side) || !answer || answer == Verdict::answered) return side;
  if (answer == Verdict::correct || (answer == Verdict::refused && repeated == RepeatedRefusal::right))
    return stats::only(refused ? stats::kRefusedCorrect : stats::kAnsweredCorrect);
  return stats::only(refused ? stats::kRefusedWrong : stats::kAnsweredWrong);
}

// The first replies of the sample that count, with what the checks say of each.
std::vector<std::pair<run::Call, Said>> counting_part(const run::Run& run, run::ResultKey result,
                                                      Checks& checks) {
  const run::KeptGrader* checker = run::checker_of(run);
  std::vector<std::pair<run::Call, Said>> part;
  std::int64_t checked = 0;
  for (const run::Call& call : run::sample_of(run, result)) {
    if (run::graders_verdict(run, call) == nullptr) continue;
    part.push_back(
        {call,
         {run::checked_verdict(run, checker, call), run::checked_verdict(run, checker, guess_of(call))}});
    if (!part.back().second.first) continue;
    const std::int64_t passed_over = std::ssize(part) - ++checked;
    if (static_cast<double>(passed_over) <= run::kMostPassedOver * static_cast<double>(part.size()))
      std::tie(checks.checked, checks.passed_over) = std::pair(checked, passed_over);
  }
  checks.drawn = std::ssize(part);
  checks.out_of_turn = checked - checks.checked;
  part.resize(static_cast<std::size_t>(checks.checked + checks.passed_over));
  return part;
}

void count_guesses(const run::Run& run, std::span<const std::pair<run::Call, Said>> part, Checks& checks) {
  for (const auto& [call, said] : part) {
    if (said.first != Verdict::refused || !run::has_second_pass(run, call)) continue;
    ++checks.refusals;
    checks.lacking_guess += said.guess ? 0 : 1;
    checks.refused_again += said.guess == Verdict::refused ? 1 : 0;
  }
  checks.knows_guesses = 2 * checks.lacking_guess < checks.refusals;
}

// A refusal that the user overruled was never made to guess. If the lack of a guess then set a stratum apart,
// it would take the grader's known errors out of the others.
bool may_sort_by_guess(const run::Run& run, std::span<const std::pair<run::Call, Said>> part) {
  return std::ranges::none_of(part, [&](const auto& entry) {
    const run::Call& call = entry.first;
    return run::calls_for_guess(run, call, run::graders_verdict(run, call)) &&
           !benchmarks::was_refused(run::find_exchange(run, call)) && !run.exchanges.contains(guess_of(call));
  });
}

// Strata go by the grader's own verdicts alone. One that the user picked out and changed was not drawn at
// random, and must not move a reply.
void sort_into_strata(const run::Run& run, run::ResultKey result, bool by_guess, RepeatedRefusal repeated,
                      Checks& checks) {
  const std::vector<benchmarks::Trial> trials = run::trials_of(run, result.model, result.prompt);
  std::map<std::tuple<benchmarks::ItemKind, stats::CellSet, bool>, std::uint32_t> numbers;
  checks.stratum_of.resize(trials.size());
  checks.kinds.resize(trials.size());
  for (std::size_t at = 0; at < trials.size(); ++at) {
    const run::Call call{static_cast<std::uint32_t>(at / run.experiment.repeats), result.model, result.prompt,
                         trials[at].repeat};
    const grade::Grade* first = run::graders_verdict(run, call);
    if (first == nullptr) continue;
    const grade::Grade* guess =
        by_guess && first->verdict == Verdict::refused ? run::graders_verdict(run, guess_of(call)) : nullptr;
    checks.kinds[at] = benchmark_of(run.experiment).correction->kind_of(trials[at]);
    const stats::CellSet open = open_cells(checks.kinds[at], checks.knows_guesses);
    const stats::CellSet said =
        cells_for({first->verdict, guess ? std::optional(guess->verdict) : std::nullopt}, open, repeated);
    const bool is_doubtful = !first->doubt.empty() || (guess != nullptr && !guess->doubt.empty());
    const auto [entry, is_new] = numbers.try_emplace({checks.kinds[at], said, is_doubtful}, numbers.size());
    if (is_new) checks.strata.push_back({open, said});
    checks.stratum_of[at] = entry->second;
  }
}

}  // namespace

Checks checks_of(const run::Run& run, run::ResultKey result, RepeatedRefusal repeated) {
  Checks checks;
  if (run.sample.empty() || benchmark_of(run.experiment).correction == nullptr) return checks;
  const auto part = counting_part(run, result, checks);
  if (part.empty()) return checks;
  count_guesses(run, part, checks);
  sort_into_strata(run, result, checks.knows_guesses && may_sort_by_guess(run, part), repeated, checks);
  std::set<std::uint32_t> questions;
  for (const auto& [call, said] : part) {
    stats::CheckedStratum& stratum =
        checks.strata[*checks.stratum_of[std::size_t{call.item} * run.experiment.repeats + call.repeat]];
    const stats::CellSet cells = cells_for(said, stratum.open, repeated);
    ++stratum.checks[cells];
    checks.overturned += (cells & stratum.said) == 0 ? 1 : 0;
    checks.by_user += run.exchanges.at(call).user_verdict ? 1 : 0;
    questions.insert(call.item);
  }
  // Checks of one question are worth about one, and estimating each stratum's shares uses up one more.
  for (stats::CheckedStratum& stratum : checks.strata)
    stratum.check_weight =
        static_cast<double>(questions.size()) / static_cast<double>(part.size() + checks.strata.size());
  return checks;
}

SampleBuilder::SampleBuilder(const benchmarks::Benchmark& benchmark, std::vector<const Checks*> sides)
    : benchmark_(benchmark), sides_(std::move(sides)) {}

void SampleBuilder::add_reply(std::size_t side, std::size_t trial, const data::Item& item) {
  const std::string_view name = benchmark_.subset_of != nullptr ? benchmark_.subset_of(item) : "";
  const std::uint32_t subset = subsets_.try_emplace(name, subsets_.size()).first->second;
  const Checks& checks = *sides_[side];
  const std::size_t table = (subset * sides_.size() + side) * benchmarks::kItemKinds + checks.kinds[trial];
  const std::size_t earlier = side == 0 ? 0 : sides_.front()->strata.size();
  question_.push_back(
      {static_cast<std::uint32_t>(table), static_cast<std::uint32_t>(earlier + *checks.stratum_of[trial])});
}

void SampleBuilder::end_question() {
  std::ranges::sort(question_);
  if (!question_.empty()) ++questions_[std::exchange(question_, {})];
}

stats::TwoPhaseSample SampleBuilder::sample() const {
  stats::TwoPhaseSample sample{subsets_.size() * sides_.size() * benchmarks::kItemKinds};
  for (const Checks* side : sides_) sample.strata.append_range(side->strata);
  for (const auto& [replies, count] : questions_) sample.questions.push_back({count, replies});
  return sample;
}

std::vector<benchmarks::TrueCounts> SampleBuilder::counts_of(std::size_t side,
                                                             std::span<const stats::Cells> tables) const {
  std::vector<benchmarks::TrueCounts> counts(subsets_.size());
  for (std::size_t subset = 0; subset < counts.size(); ++subset)
    std::ranges::copy(
        tables.subspan((subset * sides_.size() + side) * benchmarks::kItemKinds, benchmarks::kItemKinds),
        counts[subset].begin());
  return counts;
}

}  // namespace demur::report
