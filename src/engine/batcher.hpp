// Continuous batching: turns waiting requests into steps for a back end, and its samples into replies.
//
// A step takes the next token of every running reply, then as much of the waiting prompts as fits. A request
// starts when there is room for its prompt and a short reply. If long replies then fill the cache, the
// youngest gives up its slots and later goes on from where it was, so the oldest can always finish.
// Where one request alone outgrows the cache, the cache grows, up to the model's context.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/random.hpp"
#include "base/result.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/prefix_cache.hpp"

namespace demur::engine {

struct TokenRequest {
  std::uint32_t id = 0;
  std::vector<std::uint32_t> prompt;
  std::uint32_t max_tokens = 1;
  float temperature = 0;
  float top_p = 1;
  std::uint64_t seed = 0;
  bool want_logits = false;
  bool want_logprobs = false;
};

struct TokenReply {
  std::uint32_t id = 0;
  std::vector<std::uint32_t> tokens;
  bool ended = false;  // the last of `tokens` is an end token
  std::vector<float> first_logits;
  std::optional<double> least_logprob;  // if wanted: at temperature 1, of any token but the end token
};

struct Refusal {
  std::uint32_t id = 0;
  Error error;
};

// Call `plan`, run the step, then call `advance`. Only `add` may come between them.
class Batcher {
 public:
  Batcher(const ModelConfig& config, const BackendOptions& options, std::vector<std::uint32_t> end_tokens);

  // Fails if the prompt leaves no room for a reply in the model's context. A reply is cut where that ends.
  Result<> add(TokenRequest request);
  void cancel(std::uint32_t id);
  std::size_t unfinished() const { return waiting_.size() + running_.size(); }

  // The size that the back end's cache should have before the next step, if it must grow.
  std::optional<std::uint32_t> slots_to_grow_to() const;
  // Call one of these once the back end has tried, which empties its cache. The first time that it could not
  // grow, less is asked for. After that, the longest request ends with the room that there is, or is given
  // back if its prompt alone is too long.
  void on_grown(std::uint32_t slots);
  std::optional<Refusal> on_not_grown();

  // Has at least one token while any request is unfinished. The cache must not need to grow.
  const Step& plan();
  std::vector<TokenReply> advance(const StepOutput& output);

 private:
  struct Sequence {
    TokenRequest request;
    Random random;
    TokenReply reply;
    PrefixCache::Path path;

    std::size_t size() const { return request.prompt.size() + reply.tokens.size(); }
    std::uint32_t token(std::size_t position) const;
    std::size_t slots_wanted() const;
    std::size_t room_wanted() const { return path.size() + slots_wanted(); }
  };

  void follow_cache(Sequence& sequence);
  bool make_room(std::size_t index);
  bool schedule(std::size_t index);
  bool admit();

  void empty_cache();

  BackendOptions options_;
  std::uint32_t vocabulary_;
  std::uint32_t most_positions_;
  std::vector<std::uint32_t> end_tokens_;
  PrefixCache cache_;
  bool memory_is_short_ = false;
  std::deque<Sequence> waiting_;
  std::deque<Sequence> running_;  // oldest first; the step's samples are for the first of these, in order
  Step step_;
  std::unordered_map<std::uint32_t, std::uint32_t> step_token_by_slot_;
};

}  // namespace demur::engine
