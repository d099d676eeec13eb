// What a run still has to ask. Each reply that it is given is recorded, graded and followed up.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "run/run.hpp"

namespace demur::run {

// A request to make: the call itself, or a question to the judge about its reply.
struct Job {
  Call call;
  bool for_judge = false;
};

enum class Scope {
  everything,   // what is missing, and what failed
  only_failed,  // what failed, with whatever follows from it
  only_grades,  // nothing is sent to a model under test
  regrade,      // likewise, for the grader of the regrade that is under way
  sample,       // likewise, for the judge that checks the random sample
};

inline Role role_in(Scope scope) {
  return scope == Scope::regrade ? Role::regrade : scope == Scope::sample ? Role::sample : Role::in_use;
}

inline bool asks_models(Scope scope) { return scope == Scope::everything || scope == Scope::only_failed; }

class Agenda {
 public:
  // Follows up the replies that `run` already holds. New records go to `log`.
  Agenda(Run& run, std::string& log, Scope scope);

  bool has_job(std::size_t lane);
  Job take_job(std::size_t lane);
  Chat chat_of(const Job& job) const;
  void finish_job(const Job& job, Reply reply);

  // The reader has a queue of its own, since it costs nothing and is no model of the run.
  std::optional<std::pair<Call, grade::ReaderRequest>> take_reading();
  Result<> finish_reading(const Call& call, const Json& response);

  // With the grader that this agenda works for.
  const Experiment& experiment() const { return role_ == Role::in_use ? run_.experiment : other_; }

  std::int64_t trials_done() const { return trials_done_; }
  std::int64_t trials_failed() const { return trials_failed_; }  // of those, in this session
  std::int64_t trials_in_all() const;

 private:
  struct Lane {
    std::deque<Job> follow_ups;   // these go first, so that the figures are never far behind
    std::int64_t next_trial = 0;  // first-pass calls are counted off, not listed
  };

  std::int64_t trials_per_model() const;
  Call call_at(std::size_t model, std::int64_t trial) const;
  bool has_reply(const Call& call) const;
  bool is_wanted(const Call& call) const;
  benchmarks::GradingStep grading_step(const Call& call) const;
  bool grade(const Call& call);
  bool needs_guess(const Call& call) const;
  void follow_up(const Call& call);
  void await_forced_reply(Call call);
  void close(const Call& call);

  Run& run_;
  std::string& log_;
  Scope scope_;
  Role role_;
  Experiment other_;                 // unless the role is Role::in_use
  std::int64_t replies_in_all_ = 0;  // likewise
  std::optional<std::size_t> kept_;  // where the run keeps this grader's earlier grades
  std::vector<Lane> lanes_;
  std::deque<std::pair<Call, grade::ReaderRequest>> to_read_;
  std::unordered_map<Call, int, CallHash> trials_awaiting_;  // by the forced call that they share
  std::int64_t trials_done_ = 0;
  std::int64_t trials_failed_ = 0;
};

}  // namespace demur::run
