// Every grader that a run has had, with its verdicts. One is in use, and none is ever thrown away.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "run/run.hpp"

namespace demur::run {

// Whether two judges are asked the same and can be expected to say the same. What one costs, what it is
// called, where its key is and which device runs it play no part.
bool is_same_judge(const Grader& one, const Grader& other);

// Positions in `run.judges` and `run.graders`. A grader is found under today's version of the rules.
std::optional<std::size_t> find_judge(const Run& run, const Grader& grader);
std::optional<std::size_t> find_grader(const Run& run, const Grader& grader);

// The same, but one that is new is added. A price that it brings replaces the one that was known.
std::size_t keep_judge(Run& run, const Grader& grader);
std::size_t keep_grader(Run& run, const Grader& grader, const std::string& version);

// Whether this kept grader is the one in use. Its latest grades are then in the exchanges.
bool is_in_use(const Run& run, const KeptGrader& kept);
bool is_in_use(const Run& run, const Grader& grader);  // under today's version

// Whether this judge, or the labels, gave the very grades that it is to check.
bool would_check_itself(const Run& run, const Grader& checker);

// Null where it has none.
const grade::Grade* kept_grade(const KeptGrader& kept, const Call& call);

// Null for `Role::in_use`, and where no grader has that role.
const KeptGrader* grader_for(const Run& run, Role role);

// The run's experiment, with the grader of that role in place of its own.
Experiment experiment_for(const Run& run, Role role);

// With the judges of the other roles among its models: good only for listing the hosts that the run may ask.
Experiment with_every_judge(const Run& run);

// What the grader of that role has said of a reply so far. The grade is null until there is one.
const grade::Grade* grade_for(const Run& run, Role role, const Call& call);
std::span<const Reply> judge_replies_for(const Run& run, Role role, const Call& call);
const SentSettings* sent_for(const Run& run, Role role, std::size_t lane);

// Whether a refusal here would be followed by a guess.
bool has_second_pass(const Run& run, const Call& call);

// Whether a first reply's guess is wanted, by the user's verdict or by `grade`, which may be null.
bool calls_for_guess(const Run& run, const Call& call, const grade::Grade* grade);

// The first replies that a grader would have to read in that role.
std::vector<Call> replies_for(const Run& run, Role role);

// Those of `replies`, and of the guesses behind its refusals, of which the run holds no grade by `grader`.
std::vector<Call> ungraded_by(const Run& run, const Grader& grader, std::span<const Call> replies);

// Whether a judge has shown that it gives no result worth having.
inline bool is_mostly_unreadable(std::int64_t verdicts, std::int64_t unreadable) {
  constexpr std::int64_t kLeastVerdicts = 10;
  return verdicts >= kLeastVerdicts && 2 * unreadable > verdicts;
}

// How far the grader of a regrade, or of the sample, has come.
struct GraderProgress {
  std::int64_t done = 0;
  std::int64_t total = 0;
  std::int64_t unreadable = 0;  // of those done

  bool is_whole() const { return done == total && !is_mostly_unreadable(done, unreadable); }
};

GraderProgress progress_of(const Run& run, Role role);

// "rules/5", "judge: MODEL" and so on, with what the user added.
std::string name_of(const Grader& grader, const std::string& version);

}  // namespace demur::run
