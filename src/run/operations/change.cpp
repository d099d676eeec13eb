// Changes to a run that has begun, which need no dataset.

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "run/graders.hpp"
#include "run/grading.hpp"
#include "run/log/records.hpp"
#include "run/operations/operations.hpp"
#include "run/schedule/agenda.hpp"

namespace demur::run {
namespace {

// A record that the run file's reader would reject must never be written.
Result<Experiment> reread(const Experiment& experiment, const std::string& file) {
  return read_experiment(experiment_to_json(experiment), file);
}

// Gives the grades that need no request.
void grade_what_is_free(Run& run, std::string& log, Scope scope) { const Agenda agenda(run, log, scope); }

}  // namespace

Result<> set_budget(Run& run, const Budget& budget, std::string& log) {
  Experiment experiment = run.experiment;
  experiment.budget = budget;
  if (const auto checked = reread(experiment, ""); !checked) return std::unexpected(checked.error());
  change_experiment(run, std::move(experiment), log);
  return {};
}

void change_experiment(Run& run, Experiment experiment, std::string& log) {
  if (experiment != run.experiment) record_experiment(run, log, std::move(experiment));
}

Result<Grader> check_grader(const Run& run, const Grader& grader, const std::string& file) {
  Experiment experiment = run.experiment;
  set_grader(experiment, grader);
  if (grader.by_labels && !has_labels(run))
    return fail(file, "its replies came with no labels", "Import them again, and name the column of labels.");
  // The price that it had before still holds, unless it brings another.
  if (const auto known = grader.judge && !grader.judge->price ? find_judge(run, grader) : std::nullopt)
    experiment.judge->price = run.judges[*known].as_asked.judge->price;
  return reread(experiment, file).transform(grader_in);
}

Result<> regrade_run(Run& run, const Grader& grader, const std::string& file, std::string& log) {
  const auto checked = check_grader(run, grader, file);
  if (!checked) return std::unexpected(checked.error());
  if (is_in_use(run, *checked)) {
    drop_regrade(run, log);
    Experiment experiment = run.experiment;
    set_grader(experiment, *checked);  // its price or its device may be new
    change_experiment(run, std::move(experiment), log);
  } else if (!checked->judge && !checked->by_reader) {
    drop_regrade(run, log);
    record_regrade(run, log, *checked);
  } else {
    for (auto& [call, exchange] : run.exchanges) exchange.readings = {};
    record_role(run, log, Role::regrade, *checked);
    grade_what_is_free(run, log, Scope::regrade);
    if (progress_of(run, Role::regrade).is_whole()) adopt_regrade(run, log);
    return {};
  }
  grade_what_is_free(run, log, Scope::only_grades);
  return {};
}

void adopt_regrade(Run& run, std::string& log) {
  if (!run.regrading) return;
  record_regrade(run, log, run.graders[*run.regrading].grader);
  grade_what_is_free(run, log, Scope::only_grades);
}

void drop_regrade(Run& run, std::string& log) {
  if (run.regrading) record_role(run, log, Role::regrade, std::nullopt);
}

void draw_sample(Run& run, std::span<const ResultKey> results, std::size_t size, std::string& log) {
  for (const Call& call : next_draws(run, results, size)) record_draw(run, log, call);
}

Result<> check_sample_by(Run& run, const Grader& checker, std::size_t size, const std::string& file,
                         std::string& log) {
  const auto checked = check_grader(run, checker, file);
  if (!checked) return std::unexpected(checked.error());
  if (would_check_itself(run, *checked)) {
    return fail(file, fmt("the run is graded by {}, and a grader cannot check itself", name_of(*checked, "")),
                "Name another judge, or check the sample yourself.");
  }
  const std::vector<Call> sample = whole_sample(run, size);
  const auto unlabelled =
      std::ranges::count_if(sample, [&](const Call& call) { return !run.exchanges.at(call).label; });
  if (checked->by_labels &&
      kMostPassedOver * static_cast<double>(sample.size()) < static_cast<double>(unlabelled)) {
    return fail(file,
                fmt("{} of the {} drawn at random have no label, and those that do may not be typical",
                    with_commas(unlabelled), counted(std::ssize(sample), "reply")),
                "Label every row, or check the sample yourself or with a judge.");
  }
  draw_sample(run, results_of(run.experiment), size, log);
  record_role(run, log, Role::sample, *checked);
  grade_what_is_free(run, log, Scope::sample);
  return {};
}

void audit_reply(Run& run, const Call& call, std::optional<grade::Verdict> verdict, std::string& log) {
  if (run.exchanges.at(call).user_verdict != verdict) record_audit(run, log, call, verdict);
  // An imported file may hold the guess behind a refusal that the grader missed.
  const Call guess = guess_of(call);
  if (!calls_for_guess(run, call, nullptr) || !is_gradable(run, guess) ||
      grade_for(run, Role::in_use, guess) != nullptr)
    return;
  benchmarks::GradingStep step = step_of_grader(run, guess);
  if (auto* grade = std::get_if<grade::Grade>(&step)) record_grade(run, log, guess, std::move(*grade));
}

}  // namespace demur::run
