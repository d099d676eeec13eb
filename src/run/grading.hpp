// What each grader makes of a reply that a run holds.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "run/run.hpp"

namespace demur::run {

inline constexpr std::string_view kLabelRule = "label";

// By today's rules, whichever grader the run has.
grade::Grade grade_of_rules(const Run& run, const Call& call);

// From the judge's replies so far: its grade, or what to ask it next.
benchmarks::GradingStep step_of_judge(const Run& run, const Call& call);

// The same for the run's own grader, which may be the rules or the reader, the judge, or one after the other.
benchmarks::GradingStep step_of_grader(const Run& run, const Call& call);

// The same for the grader that `experiment` names, whose judge has said this so far.
benchmarks::GradingStep step_of_grader(const Run& run, const Call& call, const Experiment& experiment,
                                       std::span<const Reply> judge_replies);

// Whether any of its replies was imported with a verdict.
bool has_labels(const Run& run);

// False where the benchmark's published scoring leaves nothing to a grader.
bool can_be_audited(const Experiment& experiment);

// The verdicts that the benchmark can score for this reply.
std::vector<grade::Verdict> verdicts_open_to(const Run& run, const Call& call);

// Whether the user's verdict stands in place of another, or of none.
bool is_corrected(const benchmarks::Exchange& exchange);

// For the host's `send_request`, once the reader is loaded.
models::HttpRequest request_to_reader(const grade::ReaderRequest& request);

}  // namespace demur::run
