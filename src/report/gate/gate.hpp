// Whether a run may pass a build. docs/results.md has the rules.
#pragma once

#include "report/finding.hpp"
#include "report/named_run.hpp"
#include "report/report.hpp"

namespace demur::report {

struct Threshold {
  std::string metric;
  double limit = 0;
  bool is_least = true;     // else the most
  bool is_percent = false;  // as it was typed
};

// Reads "f1=0.3,accuracy=50%".
Result<std::vector<Threshold>> parse_thresholds(std::string_view text, bool is_least);

struct GateRules {
  std::vector<Threshold> thresholds;
  std::optional<NamedRun> baseline;
  std::vector<std::string> metrics;  // held against the baseline; none for the headline and its counterweight
  std::optional<double> tolerance;   // the largest fall that may go unseen
  bool strict = false;               // too small to tell is a failure
  std::optional<double> least_confidence;  // the answers under it count as declined
  std::optional<std::size_t> only;         // the position of the one result to hold
};

struct GateCheck {
  std::string result;
  std::string name;
  bool passed = false;
  bool too_small = false;  // to tell
  std::string reading;
};

struct GatedGrading {
  std::string result;
  Grading grading;
  std::optional<Checked> checked;
};

struct GateVerdict {
  std::string title;
  bool complete = false;  // the run and any baseline
  bool passed = false;
  std::string reading;
  std::vector<GateCheck> checks;
  std::vector<std::string> warnings;
  std::vector<GatedGrading> gradings;
  std::vector<std::string> ungated_falls;  // a sentence for each figure that is clearly worse, and not held
};

Result<GateVerdict> apply_gate(const NamedRun& run, const GateRules& rules);

// output.cpp
Finding gate_finding(const GateVerdict& verdict);
std::string gate_markdown(const GateVerdict& verdict);
std::string gate_junit(const GateVerdict& verdict);
Json gate_to_json(const GateVerdict& verdict);

}  // namespace demur::report
