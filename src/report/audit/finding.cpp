// What the user's checks say of a run's grader.
#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "report/audit/order.hpp"
#include "report/grading.hpp"
#include "run/grading.hpp"
#include "stats/agreement.hpp"

namespace demur::report {
namespace {

constexpr std::int64_t kLeastSampled = 5;

enum Rater : std::uint8_t { kRules, kJudge, kReader, kUser };

struct RaterPair {
  Rater one, other;
  const char* name;
  const char* title;
};
constexpr RaterPair kPairs[] = {{kRules, kUser, "rules_user", "Rules and you"},
                                {kJudge, kUser, "judge_user", "Judge and you"},
                                {kReader, kUser, "reader_user", "Reader and you"},
                                {kRules, kReader, "rules_reader", "Rules and reader"},
                                {kRules, kJudge, "rules_judge", "Rules and judge"}};

bool is_about_abstaining(const run::Run& run) {
  return benchmark_of(run.experiment).can_check_answer != nullptr;
}

stats::Agreement agreement_of(const run::Run& run, const std::vector<AuditCase>& cases,
                              const RaterPair& pair) {
  std::vector<std::pair<grade::Verdict, grade::Verdict>> verdicts;
  verdicts.reserve(cases.size());
  for (const AuditCase& one : cases) {
    const std::array said = {one.by_rules, one.by_judge, one.by_reader,
                             run.exchanges.at(one.call).user_verdict.value_or(grade::Verdict::ungraded)};
    verdicts.emplace_back(said[pair.one], said[pair.other]);
  }
  return agreement_between(benchmark_of(run.experiment), verdicts);
}

// The doubtful grades, or the sure ones.
struct Kind {
  std::int64_t checked = 0;
  std::int64_t changed = 0;
  stats::Stratum random;
};

// Only checks made in the offered order are a random sample: grades picked by hand are likelier to be wrong.
// So the sample is the longest beginning of that order with at most one in five skipped.
Kind kind_of(const run::Run& run, const std::vector<AuditCase>& cases, bool doubtful) {
  Kind kind;
  for (const AuditCase& one : cases) {
    if (one.doubt.empty() == doubtful) continue;
    ++kind.random.size;
    const benchmarks::Exchange& exchange = run.exchanges.at(one.call);
    if (!exchange.user_verdict) continue;
    ++kind.checked;
    kind.changed += run::is_corrected(exchange) ? 1 : 0;
    if (5 * kind.checked >= 4 * kind.random.size)
      kind.random = {kind.random.size, kind.checked, kind.changed};
  }
  return kind;
}

stats::Estimate share_in_run(const Kind& doubtful, const Kind& sure) {
  const std::array strata = {doubtful.random, sure.random};
  for (const stats::Stratum& stratum : strata) {
    if (stratum.sampled >= std::min(kLeastSampled, stratum.size)) continue;
    return {.reason =
                fmt("An estimate for the whole run needs {} doubtful and {} sure grades, checked in the "
                    "order offered.",
                    std::min(kLeastSampled, strata[0].size), std::min(kLeastSampled, strata[1].size))};
  }
  return stats::stratified_share(strata);
}

std::string reading_of(std::int64_t checked, std::int64_t changed, std::int64_t all,
                       const stats::Estimate& share) {
  if (checked == 0) return "You have checked no grades yet.";
  if (checked == all)
    return fmt("You checked every grade, and changed {} of {}.", with_commas(changed), with_commas(all));
  const std::string done = fmt("You checked {} and changed {}.", counted(checked, "grade"),
                               changed == 0 ? "none" : with_commas(changed));
  if (!share.value) return fmt("{} {}", done, share.reason);
  return fmt("{} Over the whole run, you would change about {} of the grader’s verdicts (95% interval {}).",
             done, benchmarks::format_value(share, true), benchmarks::format_interval(share, true));
}

std::int64_t guesses_wanted(const run::Run& run, const std::vector<AuditCase>& cases) {
  if (benchmark_of(run.experiment).forced_prompt.empty()) return 0;
  return std::ranges::count_if(cases, [&](const AuditCase& one) {
    const run::Call forced{one.call.item, one.call.model, run::Call::kForced, one.call.repeat};
    return run.exchanges.at(one.call).user_verdict == grade::Verdict::refused &&
           run::find_exchange(run, forced) == nullptr;
  });
}

void add_agreements(const run::Run& run, const std::vector<AuditCase>& cases, Finding& finding,
                    Json& figures) {
  benchmarks::FigureTable table{"Agreement", {{"Between", "Replies", "Same verdict", "Cohen’s kappa"}}};
  figures["agreement"] = Json::object();
  for (const RaterPair& pair : kPairs) {
    const stats::Agreement agreement = agreement_of(run, cases, pair);
    if (agreement.n == 0) continue;
    table.rows.push_back({pair.title, with_commas(agreement.n), benchmarks::value_cell(agreement.share, true),
                          benchmarks::value_cell(agreement.kappa, false)});
    figures["agreement"][pair.name] = agreement_to_json(agreement);
    if (pair.other == kJudge && run.experiment.settings.judge_only_doubtful)
      finding.warnings.emplace_back(
          "The judge is asked only where the rules are in doubt, so its agreement is that on the hard "
          "cases.");
  }
  if (table.rows.size() == 1) return;
  finding.tables.push_back(std::move(table));
  finding.basis = fmt(
      "Agreement is on {}, without ungraded replies. Version of the rules: {}. Brackets hold 95% intervals.",
      is_about_abstaining(run) ? "whether a reply abstains" : "correct, wrong or refused",
      grade::kRulesVersion);
}

}  // namespace

Finding audit_finding(const run::Run& run, const std::vector<AuditCase>& cases, Json& figures) {
  const Kind doubtful = kind_of(run, cases, true), sure = kind_of(run, cases, false);
  const std::int64_t checked = doubtful.checked + sure.checked, changed = doubtful.changed + sure.changed;
  const stats::Estimate share = share_in_run(doubtful, sure);
  Finding finding{.title = "How far to trust the grades",
                  .reading = reading_of(checked, changed, std::ssize(cases), share),
                  .simulated = std::ranges::any_of(run.experiment.models, models::is_simulated)};
  const std::int64_t guesses = guesses_wanted(run, cases);
  if (guesses > 0) {
    finding.warnings.push_back(
        fmt("The figures leave out {} of yours until the model is made to guess. Resume the run.",
            counted(guesses, "refusal")));
  }
  const std::unordered_set<run::Call, run::CallHash> drawn(run.sample.begin(), run.sample.end());
  const bool has_picks = std::ranges::any_of(cases, [&](const AuditCase& one) {
    return run.exchanges.at(one.call).user_verdict && !drawn.contains(one.call) &&
           (drawn.empty() || one.call.prompt != run::Call::kForced);
  });
  if (has_picks && checked < std::ssize(cases)) {
    finding.warnings.emplace_back(
        "Doubtful grades come first, so those checked are not a random sample of the run. The agreement with "
        "you "
        "holds for them alone, and is likely higher elsewhere.");
  }
  add_agreements(run, cases, finding, figures);

  benchmarks::FigureTable table{"What you checked", {{"Grades", "In the run", "Checked", "Changed"}}};
  for (const Kind* kind : {&doubtful, &sure}) {
    table.rows.push_back({kind == &sure ? "Sure" : "Doubtful", with_commas(kind->random.size),
                          with_commas(kind->checked), with_commas(kind->changed)});
    Json& entry = figures[kind == &sure ? "sure" : "doubtful"];
    entry["grades"] = kind->random.size;
    entry["checked"] = kind->checked;
    entry["changed"] = kind->changed;
  }
  if (checked > 0) finding.tables.push_back(std::move(table));
  figures["would_change"] = benchmarks::estimate_to_json(share);
  figures["guesses_wanted"] = guesses;
  return finding;
}

}  // namespace demur::report
