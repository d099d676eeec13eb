// Changes to a run that has begun, which need no dataset.

#include "base/json.hpp"
#include "run/log/records.hpp"
#include "run/operations/operations.hpp"

namespace demur::run {
namespace {

// A record that the run file's reader would reject must never be written.
Result<Experiment> reread(const Experiment& experiment, const std::string& file) {
  return read_experiment(experiment_to_json(experiment), file);
}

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
  return reread(experiment, file).transform(grader_in);
}

Result<> regrade_run(Run& run, const Grader& grader, const std::string& file, std::string& log) {
  const auto checked = check_grader(run, grader, file);
  if (!checked) return std::unexpected(checked.error());
  const auto& judge = checked->judge;

  // A local judge is the same judge on another device.
  Experiment on_this_device = run.experiment;
  if (on_this_device.judge && judge) on_this_device.judge->device = judge->device;
  const bool is_same_judge = judge && judge == on_this_device.judge;
  if (is_same_judge) change_experiment(run, std::move(on_this_device), log);
  const bool keeps_verdicts =
      is_same_judge && checked->judge_prompt.text == run.experiment.settings.judge_prompt.text;
  if (!keeps_verdicts || *checked != grader_in(run.experiment) ||
      run.rules != keyless_version(run.experiment))
    record_regrade(run, log, *checked, keeps_verdicts);
  return {};
}

void audit_reply(Run& run, const Call& call, std::optional<grade::Verdict> verdict, std::string& log) {
  if (run.exchanges.at(call).user_verdict != verdict) record_audit(run, log, call, verdict);
}

}  // namespace demur::run
