// The run file: append-only JSON Lines. docs/reference.md describes each record.
// Each `record_` function changes the run and appends the lines that repeat the change to `log`.
#pragma once

#include <cstdint>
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

void record_note(Run& run, std::string& log, Note note);
// For a model that has not replied. Later ones move up a place.
void record_drop(Run& run, std::string& log, std::uint32_t model);
// The reply joins the random sample.
void record_draw(Run& run, std::string& log, const Call& call);

// These four are of the grader that has the role.
void record_attempt(Run& run, std::string& log, const FailedAttempt& attempt, Role role = Role::in_use);
void record_judge_reply(Run& run, std::string& log, const Call& call, Reply reply, Role role = Role::in_use);
void record_grade(Run& run, std::string& log, const Call& call, grade::Grade grade, Role role = Role::in_use);
void record_sent(Run& run, std::string& log, std::size_t lane, const models::Adjustments& adjustments,
                 const models::EngineUsed& local = {}, Role role = Role::in_use);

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

}  // namespace demur::run
