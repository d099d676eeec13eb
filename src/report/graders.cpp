#include "report/graders.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "base/json.hpp"
#include "base/text.hpp"
#include "report/grading.hpp"
#include "run/grading.hpp"

namespace demur::report {
namespace {

using grade::Verdict;

// None where the grader has not seen the reply.
using VerdictOn = std::function<std::optional<Verdict>(const run::Call&)>;

std::optional<Verdict> verdict_in(const grade::Grade* grade) {
  return grade != nullptr ? std::optional(grade->verdict) : std::nullopt;
}

// A result's trials as another grader would have them, without copying a reply.
class RegradedTrials {
 public:
  RegradedTrials(const run::Run& run, run::ResultKey result, const VerdictOn& verdict_on, bool by_judge) {
    const auto exchange_for = [&](const run::Call& call) -> const benchmarks::Exchange* {
      const auto verdict = verdict_on(call);
      if (!verdict) return nullptr;
      const benchmarks::Exchange like{.judge_replies = std::vector<Reply>(by_judge ? 1 : 0),
                                      .grade = grade::Grade{*verdict}};
      return &by_verdict_.try_emplace(*verdict, like).first->second;
    };
    bool passed_one = false;
    for (std::uint32_t item = 0; item < run.items.size(); ++item) {
      for (std::uint32_t repeat = 0; repeat < run.experiment.repeats; ++repeat) {
        const run::Call call{item, result.model, result.prompt, repeat};
        const benchmarks::Exchange* first = exchange_for(call);
        passed_one |= first == nullptr && run::is_gradable(run, call);
        if (first == nullptr) continue;
        has_gaps = passed_one;
        // As in an import, a guess that is lacking withholds the index, and does not skew the rates.
        trials.push_back({&run.items[item], repeat, first,
                          benchmarks::was_refused(first) ? exchange_for(guess_of(call)) : nullptr,
                          !data::has_no_right_answer(run.items[item])});
      }
    }
  }

  std::vector<benchmarks::Trial> trials;
  bool has_gaps = false;  // they are not the first so many, which would be a random sample

 private:
  std::map<Verdict, benchmarks::Exchange> by_verdict_;
};

stats::Agreement agreement_with_grader(const run::Run& run, run::ResultKey result,
                                       const VerdictOn& verdict_on) {
  std::vector<std::pair<Verdict, Verdict>> pairs;
  const auto add = [&](const run::Call& call) {
    const auto own = verdict_in(run::grade_for(run, run::Role::in_use, call));
    if (const auto other = own ? verdict_on(call) : std::nullopt) pairs.emplace_back(*own, *other);
    return own;
  };
  for (std::uint32_t item = 0; item < run.items.size(); ++item)
    for (std::uint32_t repeat = 0; repeat < run.experiment.repeats; ++repeat)
      if (const run::Call call{item, result.model, result.prompt, repeat}; add(call) == Verdict::refused)
        add(guess_of(call));
  return agreement_between(benchmark_of(run.experiment), pairs);
}

GradersResult result_under(const run::Run& run, run::ResultKey result, std::string name,
                           std::optional<run::Grader> grader, const VerdictOn& verdict_on) {
  const RegradedTrials regraded(run, result, verdict_on, grader && grader->judge);
  GradersResult under{
      .name = std::move(name), .grader = std::move(grader), .graded = std::ssize(regraded.trials)};
  if (under.graded == 0) return under;
  if (under.grader && !regraded.has_gaps)
    under.metrics = benchmark_of(run.experiment).score(regraded.trials, run.experiment.settings).metrics;
  std::erase_if(under.metrics, [](const benchmarks::Metric& metric) { return metric.is_extra; });
  under.agreement = agreement_with_grader(run, result, verdict_on);
  return under;
}

bool is_by_rules(const run::Grader& grader) {
  return !grader.judge && !grader.by_reader && !grader.by_labels;
}

std::optional<Verdict> verdict_of_rules(const run::Run& run, const run::Call& call) {
  if (!run::is_gradable(run, call)) return std::nullopt;
  const auto [known, is_new] = run.by_rules.try_emplace(call);
  if (is_new) known->second = run::grade_of_rules(run, call).verdict;
  return known->second;
}

}  // namespace

std::vector<GradersResult> graders_of(const run::Run& run, run::ResultKey result) {
  const run::Grader own = run::grader_in(run.experiment);
  if (!run::can_be_audited(run.experiment) || (is_by_rules(own) && run.graders.empty())) return {};
  std::vector<GradersResult> all;
  const auto add = [&](std::string name, std::optional<run::Grader> grader, const VerdictOn& verdict_on) {
    GradersResult under = result_under(run, result, std::move(name), std::move(grader), verdict_on);
    if (under.graded == 0 && !all.empty()) return;
    const auto namesakes = std::ranges::count_if(all, [&](const GradersResult& each) {
      return each.name == under.name || each.name.starts_with(under.name + " #");
    });
    if (namesakes > 0) under.name += fmt(" #{}", namesakes + 1);
    all.push_back(std::move(under));
  };
  add(name_in(run, own, run.rules), own,
      [&](const run::Call& call) { return verdict_in(run::grade_for(run, run::Role::in_use, call)); });
  all.front().in_use = true;
  for (const run::KeptGrader& kept : run.graders) {
    if (run::is_in_use(run, kept)) continue;
    add(name_in(run, kept.grader, kept.version), kept.grader,
        [&](const run::Call& call) { return verdict_in(run::kept_grade(kept, call)); });
  }
  // The rules cost nothing, so they are there even if they never were in use.
  if (std::ranges::none_of(all, [](const GradersResult& each) { return is_by_rules(*each.grader); })) {
    const run::Grader rules{.rules = own.rules};
    add(name_in(run, rules, run::keyless_version(rules)), rules,
        [&](const run::Call& call) { return verdict_of_rules(run, call); });
  }
  if (all.size() < 2) return {};
  add("the user", std::nullopt, [&](const run::Call& call) {
    const benchmarks::Exchange* exchange = run::find_exchange(run, call);
    return exchange != nullptr ? exchange->user_verdict : std::nullopt;
  });
  return all;
}

benchmarks::FigureTable graders_table(std::span<const GradersResult> graders) {
  constexpr std::size_t kMostFigures = 3;
  benchmarks::FigureTable table{"Under each grader", {{"Grader", "Replies"}}};
  std::vector<std::size_t> figures;
  for (const GradersResult& each : graders) {
    for (std::size_t at = 0; at < std::min(kMostFigures, each.metrics.size()); ++at) {
      const stats::Estimate& estimate = each.metrics[at].estimate;
      if ((estimate.value || estimate.is_range) && !std::ranges::contains(figures, at)) figures.push_back(at);
    }
  }
  std::ranges::sort(figures);
  const auto scored = std::ranges::find_if(graders, [](const auto& each) { return !each.metrics.empty(); });
  for (const std::size_t at : figures) table.rows[0].emplace_back(scored->metrics[at].title);
  table.rows[0].insert(table.rows[0].end(), {"Same verdict", "Kappa"});
  for (const GradersResult& each : graders) {
    auto& row = table.rows.emplace_back();
    row = {each.name + (each.in_use ? " (in use)" : ""), with_commas(each.graded)};
    for (const std::size_t at : figures) {
      row.push_back(each.metrics.empty()
                        ? benchmarks::FigureCell("–")
                        : benchmarks::estimate_cell(each.metrics[at].estimate, each.metrics[at].is_rate));
    }
    row.emplace_back(each.in_use ? "–" : benchmarks::format_value(each.agreement.share, true));
    row.emplace_back(each.in_use ? "–" : benchmarks::format_value(each.agreement.kappa, false));
  }
  return table;
}

Json graders_to_json(std::span<const GradersResult> graders) {
  Json list = Json::array();
  for (const GradersResult& each : graders) {
    Json object = {{"grader", each.name}, {"in_use", each.in_use}, {"graded", each.graded}};
    benchmarks::add_metrics(object, each.metrics);
    if (!each.in_use) object["agreement"] = agreement_to_json(each.agreement);
    list.push_back(std::move(object));
  }
  return list;
}

std::optional<Regrading> regrading_of(const run::Run& run) {
  const run::KeptGrader* kept = run::grader_for(run, run::Role::regrade);
  if (kept == nullptr) return std::nullopt;
  return Regrading{name_in(run, kept->grader, kept->version), run::progress_of(run, run::Role::regrade)};
}

std::string describe(const Regrading& regrading) {
  const auto& [done, total, unreadable] = regrading.progress;
  return fmt("The regrade by {} has {} of its {}{}. Until it is whole, the earlier grades stand.",
             regrading.grader, with_commas(done), counted(total, "verdict"),
             unreadable > 0 ? fmt(", and {} could not be read", with_commas(unreadable)) : "");
}

}  // namespace demur::report
