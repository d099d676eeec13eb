// Several run files on one command line, and their results by name. Each function throws Error.
#pragma once

#include <list>
#include <span>
#include <string>
#include <vector>

#include "host/platform/task.hpp"
#include "report/compare/compare.hpp"

namespace demur::host {

// They point into `held`.
Task<std::vector<report::NamedRun>> read_named_runs(std::vector<std::string> paths,
                                                    std::list<run::Run>& held);

std::size_t result_named(std::span<const report::Contender> all, const std::string& wanted,
                         std::string option);

}  // namespace demur::host
