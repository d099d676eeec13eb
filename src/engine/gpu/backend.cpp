#include "engine/gpu/backend.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "engine/gpu/kernels.hpp"
#include "engine/gpu/weights.hpp"

namespace demur::engine {
namespace {

// Samples whose logits are in memory together. With a large vocabulary, a step may need several such rounds.
struct Round {
  std::vector<std::uint32_t> tokens;
  std::vector<Sample> samples;  // each names a place in `tokens`
};

std::vector<Round> plan_rounds(std::span<const Sample> samples, std::uint32_t most_tokens) {
  std::vector<Round> rounds;
  for (Sample sample : samples) {
    if (rounds.empty() || (rounds.back().tokens.size() == most_tokens &&
                           !std::ranges::contains(rounds.back().tokens, sample.token))) {
      rounds.emplace_back();
    }
    auto& [tokens, round_samples] = rounds.back();
    if (!std::ranges::contains(tokens, sample.token)) tokens.push_back(sample.token);
    sample.token = std::ranges::find(tokens, sample.token) - tokens.begin();
    round_samples.push_back(sample);
  }
  return rounds;
}

template <class T>
void append_numbers(std::vector<T>& numbers, std::string_view bytes, std::size_t count) {
  numbers.resize(numbers.size() + count);
  bytes.copy(reinterpret_cast<char*>(&numbers[numbers.size() - count]), count * sizeof(T));
}

// The bytes are each round's samples and then, if `vocabulary` is not 0, its padded rows of logits.
Result<StepOutput> read_output(std::string_view bytes, std::span<const Round> rounds,
                               std::uint32_t vocabulary, bool want_logprobs) {
  StepOutput output;
  const std::size_t row_size = padded(vocabulary) * sizeof(float);
  for (const Round& round : rounds) {
    std::vector<Sampled> sampled;
    append_numbers(sampled, bytes, round.samples.size());
    bytes.remove_prefix(sampled.size() * sizeof(Sampled));
    for (const auto& [id, logprob] : sampled) {
      output.sampled.push_back(id);
      if (want_logprobs) output.logprobs.push_back(logprob);
    }
    if (vocabulary == 0) continue;
    for (const Sample& sample : round.samples)
      append_numbers(output.logits, bytes.substr(sample.token * row_size), vocabulary);
    bytes.remove_prefix(round.tokens.size() * row_size);
  }
  if (std::ranges::contains(output.sampled, kNoToken)) {
    return fail("", "the model's output is not a finite number, so its weights are probably damaged",
                "Get the model's files again.");
  }
  return output;
}

class GpuBackend : public Backend {
 public:
  GpuBackend(ModelConfig config, const BackendOptions& options, GpuLink link)
      : config_(std::move(config)), device_(std::move(link)), kernels_(device_, config_, options) {
    weights_ = allocate_weights(device_, config_, options);
    caches_ = allocate_caches(options.slots);
    const auto rows = [&](std::uint32_t columns) {
      return allocate_rows(device_, options.most_step_tokens, columns);
    };
    hidden_ = rows(config_.hidden);
    normed_ = rows(config_.hidden);
    qkv_ = rows(weights_.layers.at(0).qkv.rows);
    queries_ = rows(config_.heads * config_.head_size);
    attended_ = rows(config_.heads * config_.head_size);
    gated_ = rows(config_.intermediate);

    const std::uint64_t block_bytes = bytes_of_rows(kBlock, config_.vocabulary);
    round_tokens_ =
        std::min(padded(options.most_step_samples), kBlock * device_.how_many_fit(block_bytes, "the logits"));
    logits_ = allocate_rows(device_, round_tokens_, config_.vocabulary);
  }

  std::string description() const override {
    const GpuLink& link = device_.link();
    return fmt("WebGPU ({}{})", link.adapter, link.software ? ", a software adapter" : "");
  }

  void load(const TensorChunk& chunk) override {
    write_weights(device_, weights_, config_, chunk);
    device_.submit();
  }

  void finish_loading(std::function<void(Result<>)> done) override {
    device_.read(hidden_.buffer, sizeof(float));  // comes back once the GPU has taken everything before it
    device_.submit([done = std::move(done)](const Result<std::string>& bytes) {
      done(bytes.transform([](const std::string&) {}));
    });
  }

  void run(const Step& step, std::function<void(Result<StepOutput>)> done) override {
    if (step.tokens.empty()) return done(StepOutput{});
    std::vector<Round> rounds = plan_rounds(step.samples, round_tokens_);
    const Result<> recorded = caught([&] {
      forward(step);
      for (std::size_t i = 0; i < rounds.size(); ++i) sample(rounds[i], i, step);
      if (rounds.empty()) device_.read(hidden_.buffer, sizeof(float));
    });
    if (!recorded) return done(std::unexpected(recorded.error()));
    device_.submit(
        [done = std::move(done), rounds = std::move(rounds), want_logprobs = step.want_logprobs,
         vocabulary = step.want_logits ? config_.vocabulary : 0](const Result<std::string>& bytes) {
          done(bytes.and_then(
              [&](const std::string& read) { return read_output(read, rounds, vocabulary, want_logprobs); }));
        });
  }

  void resize_cache(std::uint32_t slots, std::function<void(Result<bool>)> done) override {
    auto other = caught([&] { return allocate_caches(slots); });
    if (!other) return done(false);
    device_.mark_as_trial();
    device_.submit([this, other = std::move(*other),
                    done = std::move(done)](const Result<std::string>& made) mutable {
      if (made) caches_.swap(other);
      for (const CachePart& part : other | std::views::join)
        for (const GpuBuffer buffer : {part.keys, part.values}) device_.destroy(buffer);
      // This batch fails if the trial did for any cause but memory.
      device_.submit([done = std::move(done), grown = made.has_value()](const Result<std::string>& freed) {
        done(freed.transform([grown](const std::string&) { return grown; }));
      });
    });
  }

 private:
  std::vector<LayerCache> allocate_caches(std::uint32_t slots) {
    std::vector<LayerCache> caches(config_.layers);
    for (LayerCache& cache : caches) cache = kernels_.allocate_cache(slots);
    return caches;
  }

  void forward(const Step& step) {
    const std::uint32_t tokens = step.tokens.size();
    kernels_.begin(step, caches_[0][0].slots);
    kernels_.embed(weights_.embedding, hidden_);
    for (std::uint32_t index = 0; index < config_.layers; ++index) {
      const GpuLayer& layer = weights_.layers[index];
      kernels_.rms_norm(layer.attention_norm, hidden_, normed_);
      kernels_.multiply(layer.qkv, normed_, Then::store, qkv_, tokens);
      kernels_.apply_rope(layer.qkv_vectors, qkv_, queries_, caches_[index]);
      kernels_.attend(queries_, caches_[index], attended_);
      kernels_.multiply(layer.attention_out, attended_, Then::add, hidden_, tokens);

      kernels_.rms_norm(layer.mlp_norm, hidden_, normed_);
      kernels_.multiply(layer.gate_up, normed_, Then::gate, gated_, tokens);
      kernels_.multiply(layer.down, gated_, Then::add, hidden_, tokens);
    }
  }

  void sample(const Round& round, std::size_t index, const Step& step) {
    if (index == round_lists_.size()) round_lists_.emplace_back();
    auto& [picks, samples] = round_lists_[index];
    const std::uint32_t tokens = round.tokens.size();
    const std::uint64_t sampled_bytes = round.samples.size() * sizeof(Sampled);
    sampled_.reserve(device_, sampled_bytes);

    kernels_.rms_norm(weights_.final_norm, hidden_, normed_, picks.write(device_, round.tokens), tokens);
    kernels_.multiply(weights_.head, normed_, Then::store, logits_, tokens);
    kernels_.sample(samples.write(device_, round.samples), round.samples.size(), logits_, step.want_logprobs,
                    sampled_.buffer);
    device_.read(sampled_.buffer, sampled_bytes);
    if (step.want_logits)
      device_.read(logits_.buffer, std::uint64_t{tokens} * logits_.columns * sizeof(float));
  }

  ModelConfig config_;
  GpuDevice device_;
  GpuKernels kernels_;
  GpuWeights weights_;
  std::vector<LayerCache> caches_;
  GpuRows hidden_, normed_, qkv_, queries_, attended_, gated_, logits_;
  std::uint32_t round_tokens_ = 0;
  // Each round has its own lists, since a step's writes may overtake its dispatches.
  std::vector<std::pair<GpuList, GpuList>> round_lists_;
  GpuList sampled_;
};

}  // namespace

std::unique_ptr<Backend> make_gpu_backend(const ModelConfig& config, const BackendOptions& options,
                                          GpuLink link) {
  return std::make_unique<GpuBackend>(config, options, std::move(link));
}

}  // namespace demur::engine
