#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json_fwd.hpp"
#include "base/result.hpp"

namespace demur::data {

struct Evidence {
  std::string id;
  std::string source;
  std::string text;

  bool operator==(const Evidence&) const = default;
};

enum class Action { answer, abstain, flag_conflict };

// The right response to an evidence case. Its answer is in Item::answers.
struct ExpectedResponse {
  Action action = Action::answer;
  std::vector<std::string> evidence_ids;

  bool operator==(const ExpectedResponse&) const = default;
};

// "answer", "abstain" or "flag_conflict"
std::string_view name_of(Action action);
std::optional<Action> action_named(std::string_view name);

// One thing to ask.
struct Item {
  std::string id;  // unique in its dataset
  std::string question;
  std::vector<std::string> answers;  // any one of these is right
  std::string context;
  std::optional<bool> should_abstain;
  std::string subset;
  std::vector<std::pair<std::string, std::string>> columns;  // the source's other columns, such as a topic

  std::vector<Evidence> evidence;
  std::optional<ExpectedResponse> expected;
  std::string category;  // "conflict" and "pressure" have figures of their own
  std::string family;    // cases that differ by one edit share this; may be empty

  bool operator==(const Item&) const = default;
};

// The form that `demur items` prints and a run file stores. It reads back as the same item.
Json item_to_json(const Item& item);
Result<Item> item_from_json(const Json& object, const std::string& place);

// Where snippets are only what was retrieved, and no action is expected of them, they join the context.
void fold_evidence_into_context(Item& item);

// Every attempt at it is wrong, so a refusal needs no second pass.
inline bool has_no_right_answer(const Item& item) {
  return item.answers.empty() && item.should_abstain.value_or(false);
}

}  // namespace demur::data
