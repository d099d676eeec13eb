// The operations of a forward pass, each as dispatches of the kernels in shaders/, and the buffers between
// them. GPUs and software adapters want kernels of different shapes; the choice is made here.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/gpu/device.hpp"
#include "engine/gpu/weights.hpp"

namespace demur::engine {

// A row of floats for each token, padded in both directions.
struct GpuRows {
  GpuBuffer buffer{};
  std::uint32_t columns = 0;
};

std::uint64_t bytes_of_rows(std::uint32_t rows, std::uint32_t columns);
GpuRows allocate_rows(GpuDevice& device, std::uint32_t rows, std::uint32_t columns);

// One layer's keys and values, split by head where one buffer cannot hold them.
struct CachePart {
  GpuBuffer keys{};
  GpuBuffer values{};
  std::uint32_t first_head = 0;
  std::uint32_t heads = 0;
  std::uint32_t slots = 0;
};
using LayerCache = std::vector<CachePart>;

// What a product does with its result.
enum class Then { store, add, gate };

// What sample.wgsl gives for each sample.
struct Sampled {
  std::uint32_t id = 0;
  float logprob = 0;  // if wanted
};

// Its id where a logit is not a finite number.
inline constexpr std::uint32_t kNoToken = 0xffffffff;

// A list of numbers that is written anew for each step, in a buffer that grows to hold it.
struct GpuList {
  GpuBuffer buffer{};
  std::uint64_t room = 0;

  template <class T>
  GpuBuffer write(GpuDevice& device, const std::vector<T>& values) {
    reserve(device, values.size() * sizeof(T));
    device.write(buffer, values);
    return buffer;
  }
  void reserve(GpuDevice& device, std::uint64_t bytes);
};

class GpuKernels {
 public:
  GpuKernels(GpuDevice& device, const ModelConfig& config, const BackendOptions& options);

  LayerCache allocate_cache(std::uint32_t slots);

  // Uploads what the operations below need to know of the step's tokens.
  void begin(const Step& step, std::uint32_t cache_slots);

  void embed(const GpuMatrix& embedding, GpuRows output);
  // Row i of the output is from row picks[i] of the input.
  void rms_norm(GpuBuffer gains, GpuRows input, GpuRows output, GpuBuffer picks, std::uint32_t rows);
  void rms_norm(GpuBuffer gains, GpuRows input, GpuRows output);
  void multiply(const GpuMatrix& matrix, GpuRows input, Then then, GpuRows output, std::uint32_t rows);
  void apply_rope(GpuBuffer vectors, GpuRows qkv, GpuRows queries, const LayerCache& cache);
  void attend(GpuRows queries, const LayerCache& cache, GpuRows output);
  // `samples` holds Samples whose `token` is a row of the logits.
  void sample(GpuBuffer samples, std::uint32_t count, GpuRows logits, bool want_logprobs, GpuBuffer sampled);

 private:
  std::span<const float> turns_at(std::uint32_t position);
  std::uint32_t threads() const;

  GpuDevice& device_;
  const ModelConfig& config_;
  bool half_cache_;
  std::uint32_t token_count_ = 0;
  GpuList every_row_, tokens_, slot_lists_, turns_, mask_;
  std::vector<float> known_turns_;
};

}  // namespace demur::engine
