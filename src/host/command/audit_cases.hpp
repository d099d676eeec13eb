// The replies that `demur audit` lists, for a person and for a script.
#pragma once

#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "report/audit/order.hpp"

namespace demur::host {

// With the grader's verdict, its reason and its doubt.
Json case_to_json(const run::Run& run, const report::AuditCase& one);
std::string format_case(const run::Run& run, const report::AuditCase& one);

// The first `size` of each result's sample, each followed by its guess if the run holds one.
std::vector<run::Call> drawn_cases(const run::Run& run, std::size_t size);

// With nothing that the grader said, which would sway the check.
Json blind_case_to_json(const run::Run& run, const run::Call& call);
std::string format_blind_case(const run::Run& run, const run::Call& call);

}  // namespace demur::host
