// The engine module's event "gauge", which times this device before any model is downloaded: made-up 4-bit
// layers, on a step of as many tokens as a run usually has.
#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "engine/loading.hpp"
#include "engine/sizes.hpp"
#include "host/engine/backend_call.hpp"
#include "host/engine/model.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {
namespace {

constexpr std::uint32_t kGaugeTokens = 32;
constexpr double kGaugeMs = 400;

Task<> gauge(Json request) {
  const bool on_gpu = is_true(member(request, "gpu"));
  // A GPU gets more layers, so that the wait for its answer is a small part of the time.
  const engine::ModelConfig config{.layers = on_gpu && !is_true(member(request, "software")) ? 6U : 1U,
                                   .hidden = 1536,
                                   .intermediate = 4096,
                                   .heads = 12,
                                   .kv_heads = 4,
                                   .head_size = 128,
                                   .vocabulary = 64,
                                   .norm_epsilon = 1,
                                   .tied_embeddings = true,
                                   .rope_frequencies = std::vector<float>(64)};
  const engine::BackendOptions options{.stored_type = engine::NumberType::q4_k,
                                       .slots = kGaugeTokens,
                                       .most_step_tokens = kGaugeTokens,
                                       .most_step_samples = 1};
  const std::unique_ptr<engine::Backend> backend = co_await open_backend(config, options, on_gpu);
  // The matrices are left as zeros, which take as long as any other weights.
  const std::vector<std::uint8_t> zeros(config.hidden * sizeof(float));
  double weights = 0;
  for (const engine::NeededTensor& tensor : engine::needed_tensors(config)) {
    const auto [rows, columns] = engine::matrix_shape(config, tensor.role);
    weights += 1.0 * rows * columns;
    if (rows == 1) backend->load({tensor.role, tensor.layer, 0, 1, columns, engine::NumberType::f32, zeros});
  }

  engine::Step step{.samples = {{}}};
  for (std::uint32_t position = 0; position < kGaugeTokens; ++position) {
    step.tokens.push_back({.position = position});
    step.slots.push_back(position);
  }
  // The first steps pay for compiling, so the quickest counts.
  double least_ms = 1e9, spent_ms = 0;
  for (int round = 0; round < 3 || spent_ms < kGaugeMs; ++round) {
    const double start_ms = now_ms();
    co_await BackendCall<engine::StepOutput>([&](auto done) { backend->run(step, std::move(done)); });
    const double step_ms = std::max(now_ms() - start_ms, 1.0);
    least_ms = std::min(least_ms, step_ms);
    if (round > 0) spent_ms += step_ms;
  }
  perform("answer",
          {{"id", member(request, "id")}, {"products_per_second", weights * kGaugeTokens / least_ms * 1000}});
  co_return {};
}

const EventHandler kGauge("gauge", [](Outcome event) {
  launch(gauge(std::move(event.value)), [](const Error& error) { perform("fail", describe(error)); });
});

}  // namespace
}  // namespace demur::host
