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
void record_judge_reply(Run& run, std::string& log, const Call& call, Reply reply);
void record_grade(Run& run, std::string& log, const Call& call, grade::Grade grade);

void record_sent(Run& run, std::string& log, std::size_t lane, const models::Adjustments& adjustments,
                 const std::string& ran_on = "");

// Sets aside every grade and, unless `keeps_verdicts`, every reply of the judge. A runner with
// Scope::only_grades then grades the replies again, by today's version of this grader.
void record_regrade(Run& run, std::string& log, Grader grader, bool keeps_verdicts = false);

// The user's verdict on a reply, which outranks the grader's and outlives a regrade. None takes it back.
void record_audit(Run& run, std::string& log, const Call& call, std::optional<grade::Verdict> verdict);

struct ReadRun {
  Run run;
  std::size_t whole_bytes = 0;  // less than the file's size where its last line is torn
};

Result<ReadRun> read_run(std::string_view bytes, const std::string& file);

// Empty, or torn within its header: it holds nothing, and a run may start over it.
bool is_unbegun_run(std::string_view bytes);

}  // namespace demur::run
