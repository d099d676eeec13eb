#include "engine/gpu/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <numeric>
#include <string_view>
#include <utility>

#include "engine/gpu/attention_mask.hpp"

namespace demur::engine {
namespace {

static_assert(sizeof(StepToken) == 12 && sizeof(Sample) == 16, "the kernels read these as they are");

// A software adapter runs this many threads as the lanes of one vector.
constexpr std::uint32_t kLanes = 8;
constexpr std::uint32_t kMaskEntriesPerRound = 2;

struct MatmulShape {
  std::string_view shader;
  std::uint32_t tokens = 0;  // for each workgroup
  std::uint32_t rows = 0;
  ShaderConstants constants;
};

// On lavapipe, a workgroup with more tokens than this runs out of registers, and is slower.
constexpr std::uint32_t kWidestSoftwareTile = 12;

// The cheapest number of tokens for a workgroup. On lavapipe, reading the weights costs as much as 4 tokens.
std::uint32_t software_tile(std::uint32_t tokens) {
  return std::ranges::min({4U, 8U, kWidestSoftwareTile}, {},
                          [tokens](std::uint32_t tile) { return parts_of(tokens, tile) * (4 + tile); });
}

MatmulShape matmul_shape(bool software, const GpuMatrix& matrix, std::uint32_t tokens) {
  if (software) {
    const std::uint32_t tile = software_tile(tokens);
    return {
        "matmul_direct", tile, kBlock, {{"THREADS", kLanes}, {"SPLIT", 1}, {"QUADS", 2}, {"TOKENS", tile}}};
  }
  // Tiles read the least memory, but a GPU is idle unless there are many of them.
  constexpr std::uint32_t kEnoughTiles = 128;
  if (tokens > kBlock / 2 && parts_of(tokens, kBlock) * (matrix.rows / kBlock) >= kEnoughTiles) {
    return {"matmul_tiled", kBlock, kBlock, {}};
  }
  const std::uint32_t split = matrix.columns % 128 == 0 ? 16 : 8;
  return {"matmul_direct",
          8,
          64 / split * 4,
          {{"THREADS", 64}, {"SPLIT", split}, {"QUADS", 1}, {"TOKENS", 8}, {"SHARE_COLUMNS", 1}}};
}

}  // namespace

std::uint64_t bytes_of_rows(std::uint32_t rows, std::uint32_t columns) {
  const std::uint64_t in_tiles =
      std::max(padded(rows), parts_of(rows, kWidestSoftwareTile) * kWidestSoftwareTile);
  return in_tiles * padded(columns) * sizeof(float);
}

GpuRows allocate_rows(GpuDevice& device, std::uint32_t rows, std::uint32_t columns) {
  return {device.buffer(bytes_of_rows(rows, columns), "a step's activations"), padded(columns)};
}

void GpuList::reserve(GpuDevice& device, std::uint64_t bytes) {
  if (bytes <= room) return;
  const std::uint64_t ample = std::max<std::uint64_t>(4 * bytes, 1U << 16U);
  const std::uint64_t size = std::max(bytes, std::min(ample, device.link().most_bytes));
  buffer = device.buffer(size, "a step's lists");
  room = size;
}

GpuKernels::GpuKernels(GpuDevice& device, const ModelConfig& config, const BackendOptions& options)
    : device_(device), config_(config), half_cache_(options.half_cache) {
  std::vector<std::uint32_t> rows(options.most_step_tokens);
  std::iota(rows.begin(), rows.end(), 0);
  every_row_.write(device_, rows);
}

LayerCache GpuKernels::allocate_cache(std::uint32_t slots) {
  constexpr std::string_view kWhat = "the key-value cache of one head";
  const std::uint64_t head_bytes = std::uint64_t{slots} * config_.head_size * (half_cache_ ? 2 : 4);
  const std::uint32_t most_heads = device_.how_many_fit(head_bytes, kWhat);
  LayerCache cache;
  for (std::uint32_t first = 0; first < config_.kv_heads; first += most_heads) {
    const std::uint32_t heads = std::min(most_heads, config_.kv_heads - first);
    cache.push_back({device_.buffer(heads * head_bytes, kWhat), device_.buffer(heads * head_bytes, kWhat),
                     first, heads, slots});
  }
  return cache;
}

std::uint32_t GpuKernels::threads() const { return device_.link().software ? kLanes : 64; }

// WGSL promises no accuracy for the sine of a large angle, so the sines and cosines of RoPE are computed
// here.
std::span<const float> GpuKernels::turns_at(std::uint32_t position) {
  const std::size_t size = config_.head_size;
  for (std::size_t next = known_turns_.size() / size; next <= position; ++next) {
    for (const float frequency : config_.rope_frequencies) {
      const float angle = static_cast<float>(next) * frequency;
      known_turns_.insert(known_turns_.end(), {std::cos(angle), std::sin(angle)});
    }
  }
  return std::span(known_turns_).subspan(position * size, size);
}

void GpuKernels::begin(const Step& step, std::uint32_t cache_slots) {
  token_count_ = step.tokens.size();
  std::vector<float> turns;
  for (const StepToken& token : step.tokens) {
    const std::span<const float> row = turns_at(token.position);
    turns.insert(turns.end(), row.begin(), row.end());
  }
  turns_.write(device_, turns);
  tokens_.write(device_, step.tokens);
  slot_lists_.write(device_, step.slots);
  if (device_.link().software)
    mask_.write(device_, attention_mask(step, cache_slots, kLanes, kMaskEntriesPerRound));
}

void GpuKernels::embed(const GpuMatrix& embedding, GpuRows output) {
  for (const GpuMatrix::Part& part : embedding.parts) {
    ShaderConstants constants = weight_constants(part.type);
    constants.insert(constants.end(), {{"THREADS", threads()},
                                       {"COLUMNS", embedding.columns},
                                       {"FIRST_ROW", part.first_row},
                                       {"ROWS", part.rows}});
    device_.dispatch("embed", std::move(constants), {part.buffer, tokens_.buffer, output.buffer},
                     token_count_);
  }
}

void GpuKernels::rms_norm(GpuBuffer gains, GpuRows input, GpuRows output, GpuBuffer picks,
                          std::uint32_t rows) {
  device_.dispatch("rms_norm",
                   {{"THREADS", threads()},
                    {"COLUMNS", input.columns},
                    {"WIDTH", config_.hidden},
                    {"EPSILON_BITS", std::bit_cast<std::uint32_t>(config_.norm_epsilon)}},
                   {gains, picks, input.buffer, output.buffer}, rows);
}

void GpuKernels::rms_norm(GpuBuffer gains, GpuRows input, GpuRows output) {
  rms_norm(gains, input, output, every_row_.buffer, token_count_);
}

void GpuKernels::multiply(const GpuMatrix& matrix, GpuRows input, Then then, GpuRows output,
                          std::uint32_t rows) {
  for (const GpuMatrix::Part& part : matrix.parts) {
    MatmulShape shape = matmul_shape(device_.link().software, matrix, rows);
    std::ranges::copy(weight_constants(part.type), std::back_inserter(shape.constants));
    const GpuBuffer job =
        device_.constant({matrix.columns, part.first_row, output.columns, static_cast<std::uint32_t>(then)});
    device_.dispatch(shape.shader, std::move(shape.constants),
                     {part.buffer, input.buffer, output.buffer, job}, parts_of(rows, shape.tokens),
                     part.rows / shape.rows);
  }
}

void GpuKernels::apply_rope(GpuBuffer vectors, GpuRows qkv, GpuRows queries, const LayerCache& cache) {
  const QkvPlaces places = qkv_places(config_);
  for (const CachePart& part : cache) {
    device_.dispatch("rope",
                     {{"THREADS", 64},
                      {"HEAD_SIZE", config_.head_size},
                      {"KEYS", places.keys},
                      {"VALUES", places.values},
                      {"GAINS", places.gains},
                      {"GROUP", config_.heads / config_.kv_heads},
                      {"FIRST_HEAD", part.first_head},
                      {"PART_HEADS", part.heads},
                      {"SLOTS", part.slots},
                      {"HALF_CACHE", half_cache_},
                      {"QKV_COLUMNS", qkv.columns},
                      {"QUERY_COLUMNS", queries.columns},
                      {"QK_NORM", config_.qk_norm},
                      {"EPSILON_BITS", std::bit_cast<std::uint32_t>(config_.norm_epsilon)}},
                     {tokens_.buffer, slot_lists_.buffer, turns_.buffer, vectors, qkv.buffer, queries.buffer,
                      part.keys, part.values},
                     parts_of(part.heads * config_.head_size / 2, 64), token_count_);
  }
}

void GpuKernels::attend(GpuRows queries, const LayerCache& cache, GpuRows output) {
  const bool wide = config_.head_size % 4 == 0;
  const std::uint32_t pieces = config_.head_size / (wide ? 4 : 2);
  const std::uint32_t group = config_.heads / config_.kv_heads;
  for (const CachePart& part : cache) {
    ShaderConstants constants = {{"WIDE_PIECES", wide},
                                 {"PIECES", pieces},
                                 {"GROUP", group},
                                 {"FIRST_HEAD", part.first_head},
                                 {"SLOTS", part.slots},
                                 {"HALF_CACHE", half_cache_},
                                 {"QUERY_COLUMNS", queries.columns}};
    if (device_.link().software) {
      std::uint32_t heads = 3;
      while (group % heads != 0) --heads;
      constants.insert(constants.end(),
                       {{"THREADS", kLanes}, {"HEADS", heads}, {"ROUND", kMaskEntriesPerRound}});
      device_.dispatch("attention_grouped", std::move(constants),
                       {queries.buffer, part.keys, part.values, output.buffer, mask_.buffer},
                       part.heads * group / heads, parts_of(token_count_, kLanes));
    } else {
      constants.emplace_back("THREADS", parts_of(64, pieces) * pieces);
      device_.dispatch(
          "attention_per_token", std::move(constants),
          {queries.buffer, part.keys, part.values, output.buffer, tokens_.buffer, slot_lists_.buffer},
          part.heads * group, token_count_);
    }
  }
}

void GpuKernels::sample(GpuBuffer samples, std::uint32_t count, GpuRows logits, bool want_logprobs,
                        GpuBuffer sampled) {
  device_.dispatch("sample",
                   {{"THREADS", 256},
                    {"VOCABULARY", config_.vocabulary},
                    {"COLUMNS", logits.columns},
                    {"LOGPROBS", want_logprobs}},
                   {samples, logits.buffer, sampled}, count);
}

}  // namespace demur::engine
