// Getting a grader ready to read replies that a run already holds. Each throws Error.
#pragma once

#include <span>

#include "host/command/arguments.hpp"
#include "host/platform/task.hpp"
#include "run/schedule/runner.hpp"

namespace demur::host {

// None unless --judge names a file.
Task<std::optional<models::ModelSpec>> judge_from(const Arguments& arguments);

// Says what it will use, finds its key, and loads what runs here, as far as `replies` need any of that. A
// local judge is pinned to its weights.
Task<run::Keys> prepare_grader(const run::Run& run, run::Grader& grader, std::span<const run::Call> replies,
                               const Arguments& arguments);

}  // namespace demur::host
