#include "engine/batcher.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "base/result.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/sizes.hpp"

namespace demur::engine {
namespace {

using Tokens = std::vector<std::uint32_t>;

constexpr std::uint32_t kVocabulary = 50;

std::uint64_t mix(std::uint64_t state, std::uint64_t value) { return Random{state * 31 + value}.next(); }

// A batcher on a make-believe model. A slot holds a hash of everything that its token attended to, so one
// stale or misplaced slot changes the reply.
struct Rig {
  BackendOptions options;
  Tokens end_tokens;
  Batcher batcher{{.vocabulary = kVocabulary, .most_positions = 1000}, options, end_tokens};
  std::vector<std::uint64_t> cache = std::vector<std::uint64_t>(options.slots);
  std::map<std::uint32_t, TokenReply> replies;
  std::map<std::uint32_t, std::string> refusals;
  std::uint32_t memory_slots = options.slots;
  std::size_t steps = 0;
  std::size_t computed = 0;
  std::size_t widest = 0;

  void add(const TokenRequest& request) { ASSERT_TRUE(batcher.add(request)); }

  void grow(std::uint32_t slots) {
    cache.assign(slots <= memory_slots ? slots : cache.size(), 0);
    if (slots <= memory_slots) return batcher.on_grown(slots);
    if (const auto refusal = batcher.on_not_grown()) refusals[refusal->id] = refusal->error.cause;
  }

  void step() {
    if (const auto slots = batcher.slots_to_grow_to()) return grow(*slots);
    const Step& step = batcher.plan();
    ASSERT_FALSE(step.tokens.empty());
    EXPECT_LE(step.tokens.size(), options.most_step_tokens);
    EXPECT_LE(step.samples.size(), options.most_step_samples);
    std::set<std::uint32_t> written;
    std::vector<std::uint64_t> states;
    for (const StepToken& token : step.tokens) {
      std::uint64_t state = token.id;
      for (std::uint32_t i = 0; i < token.position; ++i)
        state = mix(state, cache.at(step.slots.at(token.first_slot + i)));
      const std::uint32_t slot = step.slots.at(token.first_slot + token.position);
      EXPECT_TRUE(written.insert(slot).second) << "two tokens write one slot";
      states.push_back(cache.at(slot) = state);
    }
    StepOutput output;
    for (const Sample& sample : step.samples) {
      const auto noise = static_cast<std::uint64_t>(sample.temperature * sample.uniform * 1e6);
      output.sampled.push_back(mix(states.at(sample.token), noise) % kVocabulary);
    }
    ++steps;
    computed += step.tokens.size();
    widest = std::max(widest, step.samples.size());
    for (TokenReply& reply : batcher.advance(output)) EXPECT_TRUE(replies.emplace(reply.id, reply).second);
  }

  void finish() {
    while (batcher.unfinished() > 0 && !testing::Test::HasFatalFailure()) step();
  }
};

const BackendOptions kRoomy{.slots = 1000, .most_step_tokens = 500, .most_step_samples = 32};

Tokens behind_prefix(std::size_t size, const Tokens& question) {
  Tokens prompt(size, 7);
  prompt.insert(prompt.end(), question.begin(), question.end());
  return prompt;
}

Tokens alone(const TokenRequest& request, const Tokens& end_tokens = {}) {
  Rig rig{kRoomy, end_tokens};
  rig.add(request);
  rig.finish();
  return rig.replies.at(request.id).tokens;
}

TEST(Batcher, ComputesAndStoresASharedPrefixOnce) {
  Rig rig{{.slots = 130, .most_step_tokens = 500, .most_step_samples = 32}};
  for (std::uint32_t id = 0; id < 10; ++id) rig.add({id, behind_prefix(100, {id + 10, 1, 2})});
  rig.finish();
  EXPECT_EQ(rig.steps, 1);
  EXPECT_EQ(rig.computed, 130);
  rig.add({10, behind_prefix(100, {30, 1, 2})});
  rig.finish();
  EXPECT_EQ(rig.computed, 133);
}

TEST(Batcher, RepeatsShareAPrefillAndSampleByTheirSeeds) {
  Rig rig{kRoomy};
  for (std::uint32_t id = 0; id < 3; ++id) rig.add({id, behind_prefix(20, {1}), 6, 1, 1, id / 2});
  rig.step();
  EXPECT_EQ(rig.computed, 21);
  rig.finish();
  EXPECT_EQ(rig.replies[0].tokens, rig.replies[1].tokens);
  EXPECT_NE(rig.replies[0].tokens, rig.replies[2].tokens);
}

TEST(Batcher, ALongPromptDoesNotHoldUpARunningReply) {
  Rig rig{{.slots = 1000, .most_step_tokens = 16, .most_step_samples = 4}};
  rig.add({0, {1, 2}, 5});
  rig.add({1, behind_prefix(200, {}), 1});
  for (int i = 0; i < 5; ++i) rig.step();
  EXPECT_EQ(rig.replies.size(), 1);
  EXPECT_EQ(rig.computed, 5 * 16);
}

TEST(Batcher, AHighTokenLimitDoesNotShrinkTheBatch) {
  Rig rig{kRoomy};
  for (std::uint32_t id = 0; id < 32; ++id) rig.add({id, behind_prefix(100, {id + 10}), 800});
  rig.step();
  EXPECT_EQ(rig.widest, 32);
}

TEST(Batcher, StopsAtAnyEndToken) {
  const TokenRequest request{0, {1, 2, 3}, 4};
  const Tokens endless = alone(request);
  ASSERT_EQ(std::set(endless.begin(), endless.end()).size(), 4);
  Rig rig{kRoomy, {endless[3], endless[1]}};
  rig.add(request);
  rig.finish();
  EXPECT_EQ(rig.replies[0].tokens, (Tokens{endless[0], endless[1]}));
  EXPECT_TRUE(rig.replies[0].ended);
}

TEST(Batcher, RefusesAPromptThatCannotRunAndCutsAReplyWhereRoomEnds) {
  Rig rig{{.slots = 20, .most_step_tokens = 8, .most_step_samples = 4}};
  EXPECT_TRUE(rig.batcher.add({0, behind_prefix(1000, {})})
                  .error()
                  .cause.contains("too long: it has 1,000 tokens, and this model has room for 1,000"));
  EXPECT_FALSE(rig.batcher.add({0, {}}));
  EXPECT_FALSE(rig.batcher.add({0, {kVocabulary}}));
  rig.add({0, behind_prefix(21, {})});
  rig.add({1, behind_prefix(17, {}), 100});
  rig.finish();
  EXPECT_TRUE(rig.refusals[0].contains("it has 21 tokens, and this device has too little memory"));
  EXPECT_EQ(rig.replies[1].tokens.size(), 4);
  EXPECT_FALSE(rig.replies[1].ended);
}

TEST(Batcher, GrowsTheCacheForALongPromptOrReplyUpToTheContext) {
  Rig rig{{.slots = 40, .most_step_tokens = 64, .most_step_samples = 4}};
  rig.memory_slots = 1000;
  const std::vector<TokenRequest> requests{
      {0, {1, 2}, 90, 1}, {1, behind_prefix(300, {3}), 5}, {2, behind_prefix(990, {}), 100}};
  for (const TokenRequest& request : requests) {
    rig.add(request);
    for (int i = 0; i < 45 && rig.batcher.unfinished() > 0; ++i) rig.step();
    EXPECT_LT(rig.cache.size(), (2 * request.prompt.size()) + 100);
  }
  rig.finish();
  for (const TokenRequest& request : requests) EXPECT_EQ(rig.replies[request.id].tokens, alone(request));
  EXPECT_EQ(rig.replies[2].tokens.size(), 10);
}

TEST(Batcher, AsksForLessBeforeItGivesUpOnAPrompt) {
  Rig rig{{.slots = 40, .most_step_tokens = 500, .most_step_samples = 4}};
  rig.memory_slots = 900;
  rig.add({0, behind_prefix(760, {}), 3});
  rig.finish();
  EXPECT_EQ(rig.replies[0].tokens.size(), 3);
}

// The caches are small enough that slots are evicted and replies give way to older ones.
TEST(Batcher, BatchedEqualsAloneWhateverTheSizesAndArrivals) {
  Random random{1};
  const auto below = [&](std::size_t bound) { return static_cast<std::uint32_t>(random.below(bound)); };
  for (int trial = 0; trial < 25; ++trial) {
    Rig rig{{.slots = 90 + below(60), .most_step_tokens = 1 + below(40), .most_step_samples = 1 + below(8)},
            {0}};
    rig.memory_slots += 100 * below(2);
    std::vector<TokenRequest> kept;
    for (std::uint32_t id = 0; id < 16; ++id) {
      const TokenRequest request{id,
                                 behind_prefix(below(3) * 10, {below(3), below(2)}),
                                 1 + below(65),
                                 static_cast<float>(below(2)),
                                 1,
                                 below(3)};
      rig.add(request);
      for (std::uint32_t i = below(4); i > 0 && rig.batcher.unfinished() > 0; --i) rig.step();
      if (below(8) == 0)
        rig.batcher.cancel(id);
      else
        kept.push_back(request);
    }
    rig.add({99, behind_prefix(rig.cache.size() - 1, {})});  // fits only if no slot has leaked
    rig.finish();
    for (const TokenRequest& request : kept)
      ASSERT_EQ(rig.replies.at(request.id).tokens, alone(request, {0}));
  }
}

TEST(Batcher, KeepsALargeModelsCacheUnderAGigabyte) {
  const ModelConfig wide{
      .layers = 24, .hidden = 2048, .intermediate = 8192, .heads = 32, .kv_heads = 32, .head_size = 64};
  const BackendOptions options = with_sizes(wide, {});
  EXPECT_GE(options.slots, 2048);
  EXPECT_LT(options.slots * 24.0 * 2 * 2048 * 4, 1e9);
  EXPECT_GT(options.most_step_tokens, options.most_step_samples);
}

}  // namespace
}  // namespace demur::engine
