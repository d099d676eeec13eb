// Everything that a user can do to a run, for the page and the command alike. Each operation checks first,
// and only then changes the run and appends the records of that change to `log`. None sends a request: the
// host stores `log`, and a `Runner` then asks for whatever the run now lacks.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "run/experiment/grader.hpp"
#include "run/run.hpp"

namespace demur::run {

// Fails, naming the item, unless the benchmark can use them all.
Result<> check_items(const Experiment& experiment, const std::vector<data::Item>& items);

// Checks the items, samples them, and appends the first records to `log`.
Result<Run> start_run(const Experiment& experiment, std::vector<data::Item> dataset, std::string& log,
                      std::map<std::string, std::string> unpinned_files = {});

// The same, for a host that has called `check_items` earlier, before it loads models or makes a file.
Run start_checked_run(const Experiment& experiment, std::vector<data::Item> dataset, std::string& log,
                      std::map<std::string, std::string> unpinned_files = {});

// Fails, naming the difference, unless this is the run's own experiment and data.
// A larger limit extends the run, and another budget replaces its own.
// `file` is the run's name, for errors.
Result<> resume_run(Run& run, const Experiment& experiment, std::vector<data::Item> dataset,
                    const std::string& file, std::string& log);

// Resumes with a larger limit, which replaces any margin to stop at.
Result<> extend_run(Run& run, std::size_t limit, std::vector<data::Item> dataset, const std::string& file,
                    std::string& log);

Result<> set_budget(Run& run, const Budget& budget, std::string& log);

// For changes that no reply depends on, such as the model that gives an imported run its second pass.
// It records nothing if nothing has changed.
void change_experiment(Run& run, Experiment experiment, std::string& log);

// Gives the grader with its defaults filled in, or says why the run cannot have it.
Result<Grader> check_grader(const Run& run, const Grader& grader, const std::string& file);

// Sets the grades aside, for a runner with Scope::only_grades to give again. The verdicts of the run's own
// judge were paid for, so with that judge and prompt it keeps them, and a regrade that was cut short goes on.
Result<> regrade_run(Run& run, const Grader& grader, const std::string& file, std::string& log);

// The user's verdict on a graded reply. None takes it back. audit.hpp reads verdicts that were typed.
void audit_reply(Run& run, const Call& call, std::optional<grade::Verdict> verdict, std::string& log);

}  // namespace demur::run
