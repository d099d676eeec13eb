#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/result.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/cpu/backend.hpp"
#include "engine/reference_models.hpp"
#include "engine/sizes.hpp"

namespace demur::engine {
namespace {

using Ids = std::vector<std::uint32_t>;

Ids slots_from(std::uint32_t first, std::size_t count) {
  Ids slots(count);
  std::iota(slots.begin(), slots.end(), first);
  return slots;
}

// Adds the tokens of `ids` from position `from` on, and a greedy sample after the last.
void add_sequence(Step& step, std::span<const std::uint32_t> ids, const Ids& slots, std::uint32_t from = 0) {
  const auto first_slot = static_cast<std::uint32_t>(step.slots.size());
  step.slots.insert(step.slots.end(), slots.begin(), slots.end());
  for (std::uint32_t at = from; at < ids.size(); ++at) step.tokens.push_back({ids[at], at, first_slot});
  step.samples.push_back({static_cast<std::uint32_t>(step.tokens.size() - 1)});
}

Result<StepOutput> run_now(Backend& backend, Step step) {
  step.want_logits = true;
  Result<StepOutput> output = fail("", "the step never finished", "");
  backend.run(step, [&](Result<StepOutput> result) { output = std::move(result); });
  return output;
}

StepOutput run_alone(Backend& backend, std::span<const std::uint32_t> ids, std::uint32_t from = 0) {
  Step step;
  add_sequence(step, ids, slots_from(0, ids.size()), from);
  return run_now(backend, step).value();
}

float largest_difference(const std::vector<float>& left, const std::vector<float>& right) {
  EXPECT_EQ(left.size(), right.size());
  float largest = 0;
  for (std::size_t i = 0; i < left.size(); ++i) largest = std::max(largest, std::abs(left[i] - right.at(i)));
  return largest;
}

class CpuBackend : public testing::TestWithParam<std::string> {};

TEST_P(CpuBackend, GivesTheLogitsOfTransformers) {
  const ReferenceModel model = load_reference_model(GetParam());
  ASSERT_EQ(model.cases.size(), 3);
  for (const ReferenceCase& each : model.cases)
    EXPECT_LT(largest_difference(run_alone(*model.backend, each.prompt_ids).logits, each.logits), 1e-4);
}

TEST_P(CpuBackend, GivesTheGreedyTokensOfTransformers) {
  const ReferenceModel model = load_reference_model(GetParam());
  for (const ReferenceCase& each : model.cases) {
    Ids ids = each.prompt_ids;
    std::uint32_t cached = 0;
    for (const std::uint32_t expected : each.greedy_ids) {
      ASSERT_EQ(run_alone(*model.backend, ids, cached).sampled, Ids{expected});
      cached = ids.size();
      ids.push_back(expected);
    }
  }
}

TEST_P(CpuBackend, StaysWithinATenthAtEightBits) {
  const ReferenceModel model = load_reference_model(GetParam(), 8);
  for (const ReferenceCase& each : model.cases) {
    const std::vector<float> logits = run_alone(*model.backend, each.prompt_ids).logits;
    double noise = 0;
    double signal = 0;
    for (std::size_t id = 0; id < logits.size(); ++id) {
      noise += std::pow(logits[id] - each.logits[id], 2);
      signal += std::pow(each.logits[id], 2);
    }
    EXPECT_LT(std::sqrt(noise / signal), 0.1);
    EXPECT_GT(std::sqrt(noise / signal), 1e-3);
  }
}

TEST_P(CpuBackend, GivesTheSameBitsInChunks) {
  const ReferenceModel model = load_reference_model(GetParam());
  const std::span ids(model.cases[0].prompt_ids);
  StepOutput last;
  for (std::size_t from = 0, size = 1; from < ids.size(); from += size++)
    last = run_alone(*model.backend, ids.first(std::min(from + size, ids.size())), from);
  EXPECT_EQ(last.logits, run_alone(*model.backend, ids).logits);
}

TEST_P(CpuBackend, GivesTheSameBitsInABatchThatSharesAPrefix) {
  const ReferenceModel model = load_reference_model(GetParam());
  const Ids& first = model.cases[0].prompt_ids;
  const Ids& second = model.cases[1].prompt_ids;
  const Ids& third = model.cases[2].prompt_ids;
  const auto shared = std::ranges::mismatch(first, second).in1 - first.begin();
  ASSERT_GT(shared, 20);

  Ids first_slots = slots_from(100, first.size());
  std::ranges::reverse(first_slots);
  Ids second_slots = slots_from(200, second.size());
  std::copy_n(first_slots.begin(), shared, second_slots.begin());
  Step step;
  add_sequence(step, second, second_slots, shared);  // before the tokens that it reads
  add_sequence(step, third, slots_from(300, third.size()));
  add_sequence(step, first, first_slots);
  step.samples.push_back(step.samples[0]);
  const StepOutput together = run_now(*model.backend, step).value();

  std::vector<float> apart;
  for (const Ids& ids : {second, third, first, second}) {
    const std::vector<float> logits = run_alone(*model.backend, ids).logits;
    apart.insert(apart.end(), logits.begin(), logits.end());
  }
  EXPECT_EQ(together.logits, apart);
}

TEST_P(CpuBackend, RunsAStepThatSamplesNothing) {
  const ReferenceModel model = load_reference_model(GetParam());
  EXPECT_TRUE(run_now(*model.backend, {.tokens = {{}}, .slots = {0}}).value().sampled.empty());
}

INSTANTIATE_TEST_SUITE_P(Tiny, CpuBackend, testing::Values("llama", "llama3", "qwen2", "qwen3"),
                         [](const auto& test) { return test.param; });

TEST(CpuLimits, AWeightThatIsNotANumberIsAnError) {
  for (const int bits : {16, 8}) {
    const ReferenceModel model = load_reference_model("llama", bits);
    const std::vector<std::uint8_t> bytes(model.config.hidden * 2, 0xFF);
    model.backend->load({TensorRole::key, 0, 0, 1, model.config.hidden, NumberType::bf16, bytes});
    Step step;
    add_sequence(step, Ids{5, 6, 7, 8, 9}, slots_from(0, 5));
    const auto output = run_now(*model.backend, step);
    ASSERT_FALSE(output);
    EXPECT_TRUE(output.error().cause.contains("not a number"));
  }
}

TEST(CpuLimits, ACacheThatCannotGrowKeepsWorking) {
  const ReferenceModel model = load_reference_model("llama");
  const ReferenceCase& first = model.cases[0];
  for (const std::uint32_t slots : {1U << 30U, 3000U}) {
    Result<bool> grown;
    model.backend->resize_cache(slots, [&](Result<bool> result) { grown = std::move(result); });
    ASSERT_EQ(grown.value(), slots == 3000);
    Step step;
    add_sequence(step, first.prompt_ids, slots_from(*grown ? 2900 : 400, first.prompt_ids.size()));
    EXPECT_LT(largest_difference(run_now(*model.backend, step).value().logits, first.logits), 1e-4);
  }
}

TEST(CpuLimits, AModelThatBarelyFitsStartsWithASmallerCache) {
  const ModelConfig smollm2{24, 2048, 8192, 32, 32, 64, 49152, 8192, 1e-5, true};
  EXPECT_EQ(fitted_to_cpu(smollm2, with_sizes(smollm2, {})).slots, 1024);
  EXPECT_EQ(fitted_to_cpu(smollm2, with_sizes(smollm2, {.weight_bits = 8})).slots, 2048);
}

TEST(CpuLimits, TooLargeAModelSaysWhatItNeeds) {
  // Qwen2.5-3B has 3.09 billion weights.
  const ModelConfig config{36, 2048, 11008, 16, 2, 128, 151936, 32768, 1e-6, true};
  const auto backend = caught([&] { return make_cpu_backend(config, {}); });
  ASSERT_FALSE(backend);
  EXPECT_TRUE(backend.error().cause.contains("6171 MB")) << backend.error().cause;
}

}  // namespace
}  // namespace demur::engine
