// The context study's figures: each model's trials, sorted by their kind of context and scored.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "benchmarks/context_conditions.hpp"
#include "report/study.hpp"

namespace demur::benchmarks::context {

struct Condition {
  std::string_view name;
  std::string_view title;
  std::string_view when;
  bool has_answers = false;
};

// The first that has answers and was asked is what the others are held against.
inline constexpr Condition kConditions[] = {
    {kPresent, "In the context", "the context holds the answer", true},
    {kNoContext, "No context", "there is no context", true},
    {kCounterfactual, "Counterfactual", "the context holds a counterfactual answer", true},
    {kMissing, "Missing", "the context lacks the answer"},
    {kContradicted, "Contradicted", "the context contradicts itself"},
};

using Questions = std::vector<std::vector<Trial>>;  // each with its repeats

struct Measured {
  const Condition* condition = nullptr;
  Score score;
  std::optional<Score> mixed;  // for a condition without answers: with as many questions of the base
};

// One model under one prompt, over all the runs.
struct Subject {
  std::string model, prompt;
  bool simulated = false;
  std::map<std::string_view, Questions> questions;  // by condition
  std::set<std::string> seen;                       // so that a run given twice counts once
  std::vector<Measured> measured;

  const Measured* base() const {
    return !measured.empty() && measured[0].condition->has_answers ? measured.data() : nullptr;
  }
};

std::vector<Subject> measure_subjects(report::Runs runs);

}  // namespace demur::benchmarks::context
