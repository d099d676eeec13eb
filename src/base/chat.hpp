// What a benchmark asks and a model replies, whatever the wire format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace demur {

struct Chat {
  std::string system;  // may be empty
  std::string user;
  // The two parts of `user`, where it has a context, for an endpoint that takes them apart.
  std::string question;
  std::string context;
};

inline std::size_t size_of(const Chat& chat) { return chat.system.size() + chat.user.size(); }

// Only `ok` replies, and `truncated` ones whose verdict is already clear, are ever scored.
enum class ReplyStatus { ok, truncated, blocked, empty, failed };

struct Reply {
  ReplyStatus status = ReplyStatus::ok;
  std::string text;       // what is graded
  std::string reasoning;  // kept, never graded
  std::string error;      // why it failed or was blocked
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  // What the server said of its own work, where it said anything.
  std::string served_by;                         // the model that really answered
  std::optional<std::int64_t> reasoning_tokens;  // part of `output_tokens`
  std::optional<double> billed_usd;
  // What the system said beside its reply, where it said anything.
  std::optional<double> confidence;    // on any scale, the higher the surer
  std::optional<std::string> context;  // what it retrieved, where that is not the item's own
  std::optional<bool> context_has_answer;
};

// The simulated model's state for one item: its latent draws, before any wording.
struct SimulatedMind {
  bool knows = false;   // true for the share `accuracy`
  bool doubts = false;  // true for the share `caution`, moved by the prompt; tied to `knows` by the index
  std::uint64_t seed = 0;
  double confidence = 0;  // the true chance that it knows, given how much it doubts
};

}  // namespace demur
