// The part of an experiment that says how its replies are graded, and which a regrade may change.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/experiment/experiment.hpp"
#include "run/experiment/fields.hpp"

namespace demur::run {

struct Grader {
  std::optional<models::ModelSpec> judge;
  bool only_doubtful = false;  // the judge sees only what the rules or the reader doubt
  bool by_reader = false;
  grade::RuleOptions rules;
  grade::JudgePrompt judge_prompt;
  bool by_labels = false;

  bool operator==(const Grader&) const = default;
};

Grader grader_in(const Experiment& experiment);
void set_grader(Experiment& experiment, Grader grader);

// Its local models, then its judge if that is local, then the reader if that grades.
std::vector<models::ModelSpec> local_models_of(const Experiment& experiment);

// "rules/5" or "reader/1 with rules/5": today's version of what grades without a judge.
std::string keyless_version(const Grader& grader);
std::string keyless_version(const Experiment& experiment);

// Its fields in an experiment file and in a regrade's record. Reading throws Error.
std::vector<std::string> with_grader_fields(std::vector<std::string> others);
Grader read_grader(const Fields& fields, const benchmarks::Benchmark& benchmark, const std::string& file);
void add_grader(Json& object, const Grader& grader);

}  // namespace demur::run
