// One session of a run in the command: from its keys to its report.
#pragma once

#include "host/command/arguments.hpp"
#include "host/command/run_file.hpp"
#include "run/schedule/runner.hpp"

namespace demur::host {

// Throws Error where a variable is not set.
Task<run::Keys> keys_from_environment(const run::Experiment& experiment);

using ShowRun = std::function<void(const run::Run& run)>;

// Drives the run until it ends or pauses, prints its report or calls `show`, and says why if it is
// incomplete.
Task<ExitStatus> run_session(run::Run& run, RunFile& file, run::Keys keys, run::Scope scope,
                             const Arguments& arguments, ShowRun show = {});

// All that `demur run` does once it has the experiment, which is in the file `experiment_path`.
Task<ExitStatus> run_experiment(run::Experiment experiment, std::string experiment_path,
                                const Arguments& arguments, ShowRun show = {});

}  // namespace demur::host
