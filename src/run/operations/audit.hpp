// The user's verdicts as typed, or as kept in a table.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/tables/table.hpp"
#include "run/run.hpp"

namespace demur::run {

struct Correction {
  std::string place;    // for errors
  std::string id;       // as `audit_id` writes it
  std::string verdict;  // a verdict's name, "confirm" or "undo"
};

// "12/0/forced/0": item, model, prompt and repeat, as in the run file.
std::string audit_id(const Call& call);

Result<> check_auditable(const Run& run, const std::string& file);

// One for each row whose verdict is filled in.
Result<std::vector<Correction>> corrections_in(const data::Table& table);

// Records all of them, or none if one is at fault.
Result<> audit_run(Run& run, std::string& log, std::span<const Correction> corrections);

}  // namespace demur::run
