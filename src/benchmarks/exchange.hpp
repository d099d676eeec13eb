// What came of asking, and the rule for what is never scored.
#pragma once

#include <any>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/chat.hpp"
#include "data/items/item.hpp"
#include "grade/step.hpp"

namespace demur::benchmarks {

// One reply of the model under test, with its grading.
struct Exchange {
  Reply reply;
  std::vector<Reply> judge_replies;
  grade::Readings readings;                    // not in the run file, since they cost nothing to make again
  std::optional<grade::Grade> grade;           // the one that counts: the user's, where there is one
  std::optional<grade::Verdict> user_verdict;  // from an audit, whether it confirms or corrects
  std::optional<grade::Grade> set_aside;       // the grader's own, while there is a `user_verdict`
  std::optional<grade::Verdict> label;         // the verdict that an imported reply came with
  mutable std::any memo;  // for its benchmark: what was slow to work out from the reply and its item alone
};

// The context that the reply was given from.
inline const std::string& context_of(const data::Item& item, const Exchange* exchange) {
  return exchange != nullptr && exchange->reply.context ? *exchange->reply.context : item.context;
}

// By the rules, the reader or the judge, whatever the user said.
inline const std::optional<grade::Grade>& graders_grade(const Exchange& exchange) {
  return exchange.user_verdict ? exchange.set_aside : exchange.grade;
}

// One item, put to one model under one prompt, once.
struct Trial {
  const data::Item* item = nullptr;
  std::uint32_t repeat = 0;
  const Exchange* first = nullptr;   // null until the reply comes
  const Exchange* forced = nullptr;  // the second pass; null unless `first` was refused
  bool imported = false;             // `first` was collected elsewhere, so `forced` may never come
  bool from_endpoint = false;        // its confidence is a field of the response, on the system's own scale
};

enum class Standing { pending, graded, failed, truncated, blocked, empty, ungraded };

// Trials that are neither refusals nor wrong answers.
struct Excluded {
  std::int64_t failed = 0;
  std::int64_t truncated = 0;
  std::int64_t blocked = 0;
  std::int64_t empty = 0;
  std::int64_t ungraded = 0;

  std::int64_t total() const { return failed + truncated + blocked + empty + ungraded; }
  bool operator==(const Excluded&) const = default;
};

bool needs_grade(const Reply& reply);

// Whether the model's request, or the judge's, failed. Asking again may mend it.
bool has_failed(const Exchange& exchange);

// Whether the grade still waits on a judge's request that failed.
bool has_failed_judge(const Exchange& exchange);

// Whether the judge replied about a whole reply, and no verdict could be read from that.
bool has_unreadable_verdict(const Exchange& exchange);

Standing standing_of(const Exchange* exchange);
bool was_refused(const Exchange* exchange);

// Does nothing for `pending` and `graded`.
void count_exclusion(Excluded& excluded, Standing standing);

// "2 failed, 1 cut off"
std::string describe(const Excluded& excluded);

}  // namespace demur::benchmarks
