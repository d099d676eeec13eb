#include "engine/cpu/packed_matrix.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

#include "engine/cpu/lanes.hpp"
#include "engine/packing.hpp"

namespace demur::engine {
namespace {

using Eigen::Index;
using namespace lanes;

constexpr int kPairs = kBlockWeights / 2;

// One block of each row of a panel. A vector has four rows, so each comes in two.
struct PanelBlock {
  std::array<std::array<Shorts, 2>, kPairs> pairs;
  std::array<Floats, 2> a, b;  // the scale, and then the second half's or the offset
};

// One block of the input of each token of a tile.
struct InputBlock {
  std::array<std::array<std::uint32_t, kTileTokens>, kPairs> pairs;
  std::array<float, kTileTokens> scales, sums;
};

template <std::uint32_t Bits>
void widen_blocks(const std::uint32_t* words, std::int16_t centre, std::vector<PanelBlock>& panel) {
  constexpr std::uint32_t kLowBits = Bits == 8 ? 8 : 4;
  constexpr std::uint32_t kHighBits = Bits - kLowBits;
  for (PanelBlock& block : panel) {
    for (int side = 0; side < 2; ++side) {
      std::array<Words, Bits> own{};
#pragma GCC unroll 8
      for (std::uint32_t i = 0; i < Bits; ++i) own[i] = load<Words>(words + (i * kPanelRows) + (side * 4));
      const auto bits_at = [&](std::uint32_t first_word, std::uint32_t width, std::uint32_t pair) {
        return own[first_word + (pair * width / 16)] >> (pair * width % 16) &
               (((1U << width) - 1) * 0x10001U);
      };
#pragma GCC unroll 16
      for (int pair = 0; pair < kPairs; ++pair) {
        Words two = bits_at(0, kLowBits, pair);
        if constexpr (kHighBits > 0) two |= bits_at(kLowBits, kHighBits, pair) << kLowBits;
        block.pairs[pair][side] = __builtin_bit_cast(Shorts, two) - centre;
      }
    }
    words += (Bits + 1) * kPanelRows;
  }
}

void widen_scales(const std::uint32_t* words, Packing packing, std::vector<PanelBlock>& panel) {
  for (std::size_t index = 0; index < panel.size(); ++index) {
    for (std::size_t side = 0; side < 2; ++side) {
      const auto word_of = [&](std::size_t block) {
        return load<Words>(words + (((block * packing.block_words()) + packing.bits) * kPanelRows) +
                           (side * 4));
      };
      const Words own = word_of(index);
      const auto byte_at = [&](std::uint32_t first_bit) {
        return __builtin_convertvector(__builtin_bit_cast(Ints, own << (24 - first_bit)) >> 24, Floats);
      };
      Floats& a = panel[index].a[side];
      Floats& b = panel[index].b[side];
      a = from_f16(packing.scaling == Scaling::shared_offset ? word_of(index / 2 * 2) : own);
      if (packing.scaling == Scaling::centred) continue;
      if (packing.scaling == Scaling::offset) {
        b = from_f16(own >> 16U);
        continue;
      }
      b = (packing.scaling == Scaling::halves ? a : from_f16(word_of(index | 1U))) * byte_at(24);
      a *= byte_at(16);
    }
  }
}

void widen_panel(const WeightMatrix& matrix, Packing packing, Index first_row,
                 std::vector<PanelBlock>& panel) {
  const auto centre = static_cast<std::int16_t>(packing.has_offset() ? 0 : 1U << (packing.bits - 1));
  constexpr std::array kByBits{widen_blocks<4>, widen_blocks<5>, widen_blocks<6>, widen_blocks<8>};
  kByBits[std::min(packing.bits - 4, 3U)](matrix.panel_at(first_row), centre, panel);
  widen_scales(matrix.panel_at(first_row), packing, panel);
}

// By tile, and then block.
std::vector<InputBlock> round_input(const Activations& input, Index blocks) {
  constexpr float kMostSteps = 32767;
  // Adding this leaves the nearest integer in a float's low bits.
  constexpr float kRounder = 0x1.8p23F;
  std::vector<InputBlock> rounded((input.cols() + kTileTokens - 1) / kTileTokens * blocks);
  Eigen::Array<float, kBlockWeights, Eigen::Dynamic> column(kBlockWeights, blocks);
  column.setZero();
  for (Index token = 0; token < input.cols(); ++token) {
    std::copy_n(input.col(token).data(), input.rows(), column.data());
    const Index place = token % kTileTokens;
    for (Index index = 0; index < blocks; ++index) {
      InputBlock& block = rounded[(token / kTileTokens * blocks) + index];
      const float scale = column.col(index).abs().maxCoeff() / kMostSteps;
      block.sums[place] = column.col(index).sum();
      // An input that is not a number must stay visible.
      block.scales[place] = std::isnan(block.sums[place]) ? block.sums[place] : scale;
      const float inverse = std::isnormal(scale) ? 1 / scale : 0;
      for (Index pair = 0; pair < kPairs; pair += 2) {
        const auto steps =
            __builtin_bit_cast(Words, (load<Floats>(&column(2 * pair, index)) * inverse) + kRounder);
        block.pairs[pair][place] = (steps[0] & 0xFFFFU) | (steps[1] << 16U);
        block.pairs[pair + 1][place] = (steps[2] & 0xFFFFU) | (steps[3] << 16U);
      }
    }
  }
  return rounded;
}

// One panel times the first `Tokens` of a tile. Gives eight sums for each.
template <Scaling Kind, Index Tokens>
void multiply_blocks(const std::vector<PanelBlock>& panel, const InputBlock* input, float* out) {
  constexpr int kRun = Kind == Scaling::halves ? kPairs / 2 : kPairs;  // pairs that share a scale
  std::fill_n(out, Tokens * kPanelRows, 0.0F);
  for (const PanelBlock& block : panel) {
    for (int first = 0; first < kPairs; first += kRun) {
      std::array<std::array<Ints, 2>, Tokens> products{};
      // Written out, its loads would all come first, and push the sums out of the registers.
#pragma GCC unroll 2
      for (int pair = first; pair < first + kRun; ++pair) {
#pragma GCC unroll 4
        for (Index token = 0; token < Tokens; ++token) {
          const auto two = __builtin_bit_cast(Shorts, Words{} + input->pairs[pair][token]);
          products[token][0] += pair_products(block.pairs[pair][0], two);
          products[token][1] += pair_products(block.pairs[pair][1], two);
        }
      }
      const std::array<Floats, 2>& scales = first == 0 ? block.a : block.b;
#pragma GCC unroll 8
      for (Index i = 0; i < 2 * Tokens; ++i) {
        const Index token = i / 2, side = i % 2;
        Floats sum =
            __builtin_convertvector(products[token][side], Floats) * scales[side] * input->scales[token];
        if constexpr (Kind == Scaling::offset) sum += block.b[side] * input->sums[token];
        store(out + (4 * i), load<Floats>(out + (4 * i)) + sum);
      }
    }
    ++input;
  }
}

template <Scaling Kind>
constexpr std::array kTilesOf{multiply_blocks<Kind, 1>, multiply_blocks<Kind, 2>, multiply_blocks<Kind, 3>,
                              multiply_blocks<Kind, kTileTokens>};

}  // namespace

Eigen::ArrayXf packed_row(const WeightMatrix& matrix, Index row) {
  const Packing packing = packing_of(matrix.type);
  std::vector<PanelBlock> panel(matrix.row_words / packing.block_words());
  widen_panel(matrix, packing, row - (row % kPanelRows), panel);
  const Index side = row % kPanelRows / 4, lane = row % 4;
  Eigen::ArrayXf weights(matrix.columns);
  for (Index column = 0; column < matrix.columns; ++column) {
    const PanelBlock& block = panel[column / kBlockWeights];
    const Index pair = column / 2 % kPairs;
    const float integer = block.pairs[pair][side][(2 * lane) + (column % 2)];
    const float a = block.a[side][lane], b = block.b[side][lane];
    const bool takes_b = packing.scaling == Scaling::halves && pair >= kPairs / 2;
    weights[column] = (integer * (takes_b ? b : a)) + (packing.has_offset() ? b : 0);
  }
  return weights;
}

Activations multiply_packed(const WeightMatrix& matrix, const Activations& input) {
  const Packing packing = packing_of(matrix.type);
  const auto& tiles = packing.scaling == Scaling::centred  ? kTilesOf<Scaling::centred>
                      : packing.scaling == Scaling::halves ? kTilesOf<Scaling::halves>
                                                           : kTilesOf<Scaling::offset>;
  const auto blocks = static_cast<Index>(matrix.row_words / packing.block_words());
  const std::vector<InputBlock> rounded = round_input(input, blocks);
  Activations output(matrix.rows, input.cols());
  std::vector<PanelBlock> panel(blocks);
  std::array<float, kPanelRows * kTileTokens> sums{};
  for (Index first = 0; first < input.cols(); first += kBlockTokens) {
    const Index end = std::min(first + kBlockTokens, input.cols());
    for (Index row = 0; row < matrix.rows; row += kPanelRows) {
      widen_panel(matrix, packing, row, panel);
      for (Index token = first; token < end; token += kTileTokens) {
        const Index tokens = std::min(kTileTokens, end - token);
        tiles[tokens - 1](panel, &rounded[token / kTileTokens * blocks], sums.data());
        store_tile(sums.data(), row, token, tokens, output);
      }
    }
  }
  return output;
}

}  // namespace demur::engine
