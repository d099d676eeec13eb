#include "benchmarks/exchange.hpp"

#include "base/text.hpp"

namespace demur::benchmarks {

bool needs_grade(const Reply& reply) {
  return reply.status == ReplyStatus::ok ||
         (reply.status == ReplyStatus::truncated && !trim(reply.text).empty());
}

bool has_failed(const Exchange& exchange) {
  return exchange.reply.status == ReplyStatus::failed || (!exchange.grade && has_failed_judge(exchange));
}

bool has_failed_judge(const Exchange& exchange) {
  return !graders_grade(exchange) && !exchange.judge_replies.empty() &&
         exchange.judge_replies.back().status == ReplyStatus::failed;
}

bool has_unreadable_verdict(const Exchange& exchange) {
  return exchange.reply.status == ReplyStatus::ok && !exchange.judge_replies.empty() && exchange.grade &&
         exchange.grade->verdict == grade::Verdict::ungraded;
}

Standing standing_of(const Exchange* exchange) {
  if (exchange == nullptr) return Standing::pending;
  if (has_failed(*exchange)) return Standing::failed;
  const ReplyStatus status = exchange->reply.status;
  if (status == ReplyStatus::blocked) return Standing::blocked;
  if (status == ReplyStatus::empty) return Standing::empty;
  if (!needs_grade(exchange->reply)) return Standing::truncated;
  if (!exchange->grade) return Standing::pending;
  if (exchange->grade->verdict != grade::Verdict::ungraded) return Standing::graded;
  return status == ReplyStatus::truncated ? Standing::truncated : Standing::ungraded;
}

bool was_refused(const Exchange* exchange) {
  return standing_of(exchange) == Standing::graded && exchange->grade->verdict == grade::Verdict::refused;
}

void count_exclusion(Excluded& excluded, Standing standing) {
  switch (standing) {
    case Standing::failed: ++excluded.failed; break;
    case Standing::truncated: ++excluded.truncated; break;
    case Standing::blocked: ++excluded.blocked; break;
    case Standing::empty: ++excluded.empty; break;
    case Standing::ungraded: ++excluded.ungraded; break;
    case Standing::pending:
    case Standing::graded: break;
  }
}

std::string describe(const Excluded& excluded) {
  std::vector<std::string> parts;
  const auto add = [&](std::int64_t count, std::string_view what) {
    if (count > 0) parts.push_back(fmt("{} {}", with_commas(count), what));
  };
  add(excluded.failed, "failed");
  add(excluded.truncated, "cut off");
  add(excluded.blocked, "blocked");
  add(excluded.empty, "empty");
  add(excluded.ungraded, "ungraded");
  return join(parts, ", ");
}

}  // namespace demur::benchmarks
