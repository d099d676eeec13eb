// What comes before a session, for each verb that starts a run.
#pragma once

#include "host/command/arguments.hpp"
#include "host/command/run_file.hpp"
#include "host/shared/datasets.hpp"
#include "run/schedule/cost.hpp"

namespace demur::host {

void print_estimate(const run::UsageRange& range, const Arguments& arguments);

// Locks the file. Throws Error.
Task<run::Run> start_or_resume(const RunFile& file, const run::Experiment& experiment, LoadedDataset dataset);

}  // namespace demur::host
