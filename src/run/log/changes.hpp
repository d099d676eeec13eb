// The changes that records make to a run. Writing and reading share them, so a file replays to the same run.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "run/experiment/grader.hpp"
#include "run/run.hpp"

namespace demur::run {

// By ReplyStatus.
inline constexpr std::array<std::string_view, 5> kStatusNames = {"ok", "truncated", "blocked", "empty",
                                                                 "failed"};

// By grade::Beyond.
inline constexpr std::array<std::string_view, 3> kBeyondNames = {"", "length", "language"};

// By Role.
inline constexpr std::array<std::string_view, 3> kRoleNames = {"", "regrade", "sample"};

void apply_experiment(Run& run, Experiment experiment);
void apply_item(Run& run, data::Item item);
void apply_interim_analysis(Run& run, std::size_t items, bool stop);
// `unread_bytes` is the size of reasoning that was left in the file.
void apply_reply(Run& run, const Call& call, Reply reply, std::size_t unread_bytes = 0);
void apply_judge_reply(Run& run, Role role, const Call& call, Reply reply, std::size_t unread_bytes = 0);
void apply_attempt(Run& run, Role role, const FailedAttempt& attempt);
void apply_drop(Run& run, std::uint32_t model);
void apply_grade(Run& run, Role role, const Call& call, grade::Grade grade);
void apply_sent(Run& run, Role role, SentSettings sent);
void apply_audit(benchmarks::Exchange& exchange, std::optional<grade::Verdict> verdict);
void apply_regrade(Run& run, Grader grader, std::string version, bool keeps_verdicts);
void apply_role(Run& run, Role role, const std::optional<Grader>& grader, const std::string& version);

}  // namespace demur::run
