#include "engine/cpu/attention.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "engine/cpu/lanes.hpp"

namespace demur::engine {
namespace {

using Eigen::Index;
using namespace lanes;
using Slots = std::span<const std::uint32_t>;

constexpr Index kStretch = 32;  // of a head: eight vectors

// The slots that a token attends to. The last is its own.
Slots slots_of(const Step& step, Index token) {
  return std::span(step.slots).subspan(step.tokens[token].first_slot, step.tokens[token].position + 1);
}

// Four slots at a time, so `scores` needs room for three more.
void score_slots(const float* query, const float* keys, Index size, Slots slots, float* scores) {
  for (std::size_t first = 0; first < slots.size(); first += 4) {
    std::array<const float*, 4> key{};
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) key[i] = keys + (slots[std::min(first + i, slots.size() - 1)] * size);
    std::array<Floats, 4> sums{};
    for (Index at = 0; at < size; at += 16) {
#pragma GCC unroll 16
      for (Index i = 0; i < 16; ++i)
        sums[i % 4] += load<Floats>(query + at + (i / 4 * 4)) * load<Floats>(key[i % 4] + at + (i / 4 * 4));
    }
    const auto add_neighbours = [](Floats a, Floats b) {
      return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
    };
    store(scores + first, add_neighbours(add_neighbours(sums[0], sums[1]), add_neighbours(sums[2], sums[3])));
  }
}

void mix_values(const float* weights, const float* values, Index size, Slots slots, float* out) {
  for (Index at = 0; at < size; at += kStretch) {
    std::array<Floats, kStretch / 4> sums{};
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const float* value = values + (slots[i] * size) + at;
#pragma GCC unroll 8
      for (std::size_t piece = 0; piece < sums.size(); ++piece)
        sums[piece] += weights[i] * load<Floats>(value + (4 * piece));
    }
    store(out + at, sums);
  }
}

}  // namespace

CpuCache make_cpu_cache(const ModelConfig& config, std::uint32_t slots) {
  const auto rows = static_cast<Index>((config.head_size + kStretch - 1) / kStretch * kStretch);
  const auto columns = static_cast<Index>(config.kv_heads) * static_cast<Index>(slots);
  return {Activations(rows, columns), Activations(rows, columns)};
}

Activations attend(const ModelConfig& config, CpuCache& cache, const Step& step, const Activations& queries,
                   const Activations& keys, const Activations& values) {
  const auto size = static_cast<Index>(config.head_size);
  const auto kv_heads = static_cast<Index>(config.kv_heads);
  const auto group = static_cast<Index>(config.heads / config.kv_heads);
  const Index wide = cache.keys.rows();
  const float scale = 1 / std::sqrt(static_cast<float>(size));
  Activations output(queries.rows(), queries.cols());
  Eigen::ArrayXf query = Eigen::ArrayXf::Zero(wide), mixed(wide), scores(step.slots.size() + 3);
  // Head by head, so that a prefix which the tokens share is read from the processor's cache.
  for (Index kv_head = 0; kv_head < kv_heads; ++kv_head) {
    const Index first = kv_head * (cache.keys.cols() / kv_heads);
    for (Index token = 0; token < queries.cols(); ++token) {
      const Index slot = first + static_cast<Index>(slots_of(step, token).back());
      cache.keys.col(slot).setZero().head(size) = keys.col(token).segment(kv_head * size, size);
      cache.values.col(slot).setZero().head(size) = values.col(token).segment(kv_head * size, size);
    }
    for (Index token = 0; token < queries.cols(); ++token) {
      const Slots slots = slots_of(step, token);
      auto weights = scores.head(static_cast<Index>(slots.size()));
      for (Index head = kv_head * group; head < (kv_head + 1) * group; ++head) {
        query.head(size) = queries.col(token).segment(head * size, size) * scale;
        score_slots(query.data(), &cache.keys(0, first), wide, slots, scores.data());
        // The floor keeps out subnormal numbers, which are slow.
        weights = (weights - weights.maxCoeff()).max(-60.0F).exp();
        mix_values(scores.data(), &cache.values(0, first), wide, slots, mixed.data());
        output.col(token).segment(head * size, size) = mixed.head(size) / weights.sum();
      }
    }
  }
  return output;
}

}  // namespace demur::engine
