// The run file: append-only JSON Lines. docs/reference.md describes each record.
// Each `record_` function changes the run and appends the lines that repeat the change to `log`.
#pragma once

#include <string>
#include <string_view>

#include "run/experiment/grader.hpp"
#include "run/run.hpp"

namespace demur::run {

inline constexpr int kRunVersion = 1;

void record_header(Run& run, std::string& log, Experiment experiment, DatasetInfo dataset);
void record_experiment(Run& run, std::string& log, Experiment experiment);
void record_item(Run& run, std::string& log, data::Item item);
void record_reply(Run& run, std::string& log, const Call& call, Reply reply);
void record_label(Run& run, std::string& log, const Call& call, grade::Verdict label);

// The reply joins the random sample.
void record_draw(Run& run, std::string& log, const Call& call);

// These three are of the grader that has the role.
void record_judge_reply(Run& run, std::string& log, const Call& call, Reply reply, Role role = Role::in_use);
void record_grade(Run& run, std::string& log, const Call& call, grade::Grade grade, Role role = Role::in_use);
void record_sent(Run& run, std::string& log, std::size_t lane, const models::Adjustments& adjustments,
                 const std::string& ran_on = "", Role role = Role::in_use);

// Puts every grade away, and this grader in use. An Agenda then gives the grades again: those that the run
// has kept of today's version of it, and new ones for the rest.
void record_regrade(Run& run, std::string& log, Grader grader);

// Gives a grader one of the other roles, or with none leaves that role empty. `version` is today's by
// default.
void record_role(Run& run, std::string& log, Role role, const std::optional<Grader>& grader,
                 std::string version = "");

// The user's verdict on a reply, which outranks the grader's and outlives a regrade. None takes it back.
void record_audit(Run& run, std::string& log, const Call& call, std::optional<grade::Verdict> verdict);

// A run file with all that the run holds, from memory alone. It lacks the failures that were mended.
std::string rewrite_run(const Run& run);

struct ReadRun {
  Run run;
  std::size_t whole_bytes = 0;  // less than the file's size where its last line is torn
};

Result<ReadRun> read_run(std::string_view bytes, const std::string& file);

// Empty, or torn within its header: it holds nothing, and a run may start over it.
bool is_unbegun_run(std::string_view bytes);

}  // namespace demur::run
