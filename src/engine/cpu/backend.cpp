#include "engine/cpu/backend.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/result.hpp"
#include "base/text.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/cpu/forward.hpp"
#include "engine/cpu/matrix.hpp"
#include "engine/cpu/model.hpp"
#include "engine/cpu/sampling.hpp"
#include "engine/sizes.hpp"

namespace demur::engine {
namespace {

// WebAssembly addresses 4.29 GB, and a step's activations need some of that.
constexpr double kMostBytes = 4.1e9;
constexpr const char* kUseLessMemory =
    "Choose a 4-bit GGUF file, 8-bit weights or a smaller model, or run it with WebGPU.";

Result<StepOutput> run_step(CpuModel& model, const Step& step) {
  std::vector<std::uint32_t> wanted;
  for (const Sample& sample : step.samples)
    if (!std::ranges::contains(wanted, sample.token)) wanted.push_back(sample.token);

  const Activations logits = forward(model, step, wanted);
  if (!logits.allFinite())
    return fail("", "the model's output is not a number", "Its weights may be damaged: download them again.");

  StepOutput output;
  for (const Sample& sample : step.samples) {
    const Eigen::Index column = std::ranges::find(wanted, sample.token) - wanted.begin();
    const std::span row(logits.col(column).data(), model.config.vocabulary);
    output.sampled.push_back(sample_token(row, sample));
    if (step.want_logprobs) output.logprobs.push_back(log_probability(row, output.sampled.back()));
    if (step.want_logits) output.logits.insert(output.logits.end(), row.begin(), row.end());
  }
  return output;
}

class CpuBackend final : public Backend {
 public:
  CpuBackend(const ModelConfig& config, const BackendOptions& options)
      : model_(make_cpu_model(config, options)), options_(options) {}

  std::string description() const override { return "CPU (WebAssembly SIMD)"; }
  void load(const TensorChunk& chunk) override { store_chunk(model_, chunk); }
  void finish_loading(std::function<void(Result<>)> done) override { done({}); }

  void run(const Step& step, std::function<void(Result<StepOutput>)> done) override {
    Result<StepOutput> output;
    try {
      output = run_step(model_, step);
    } catch (const std::bad_alloc&) {
      output = fail("", "memory ran out while the model was running on the CPU", kUseLessMemory);
    }
    done(std::move(output));
  }

  void resize_cache(std::uint32_t slots, std::function<void(Result<bool>)> done) override {
    const std::uint32_t before = std::exchange(options_.slots, slots);
    if (allocate_cache()) return done(true);
    options_.slots = before;
    done(allocate_cache() ? Result<bool>(false) : fail("", "memory ran out on the CPU", kUseLessMemory));
  }

 private:
  bool allocate_cache() {
    if (model_bytes(model_.config, options_) > kMostBytes) return false;
    for (CpuLayer& layer : model_.layers) layer.cache = {};
    try {
      for (CpuLayer& layer : model_.layers) layer.cache = make_cpu_cache(model_.config, options_.slots);
    } catch (const std::bad_alloc&) {
      return false;
    }
    return true;
  }

  CpuModel model_;
  BackendOptions options_;
};

}  // namespace

BackendOptions fitted_to_cpu(const ModelConfig& config, BackendOptions options) {
  while (options.slots > 2 * options.most_step_tokens && model_bytes(config, options) > kMostBytes)
    options.slots /= 2;
  return options;
}

std::unique_ptr<Backend> make_cpu_backend(const ModelConfig& config, const BackendOptions& options) {
  const double bytes = model_bytes(config, options);
  const auto too_large = [&] {
    return Error{"",
                 fmt("the model needs {} MB of memory, which is more than it can have on the CPU",
                     std::llround(bytes / 1e6)),
                 kUseLessMemory};
  };
  if (bytes > kMostBytes) throw too_large();
  try {
    return std::make_unique<CpuBackend>(config, options);
  } catch (const std::bad_alloc&) {
    throw too_large();
  }
}

}  // namespace demur::engine
