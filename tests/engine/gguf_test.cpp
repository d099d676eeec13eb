// Real files are read in tests/e2e/engine-gguf.test.js. These are the headers that must not be taken for
// known.
#include "engine/gguf.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/random.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/loading.hpp"

namespace demur::engine {
namespace {

constexpr std::uint64_t kFileSize = 1 << 20;

Json llama_header() {
  Json header;
  header["metadata"] = {{"general.architecture", "llama"}, {"llama.block_count", 1},
                        {"llama.embedding_length", 96},    {"llama.feed_forward_length", 64},
                        {"llama.attention.head_count", 2}, {"llama.rope.dimension_count", 48}};
  std::uint64_t offset = 0;
  for (const NeededTensor& tensor : needed_tensors({1, 96, 64, 2, 2, 48, 70, 2048, 0, true})) {
    header["tensors"].push_back({{"name", tensor.gguf_name},
                                 {"shape", std::vector(tensor.shape.rbegin(), tensor.shape.rend())},
                                 {"type", tensor.shape.size() == 2 ? "Q4_0" : "F32"},
                                 {"offset", offset += 8192}});
  }
  return header;
}

Json& tensor_named(Json& header, const std::string& name) {
  for (Json& tensor : header["tensors"])
    if (tensor["name"] == name) return tensor;
  return header["tensors"].emplace_back(
      Json{{"name", name}, {"shape", {96}}, {"type", "F32"}, {"offset", 0}});
}

bool is_known(const Json& header) { return read_gguf(header, "m.gguf", kFileSize).value().has_value(); }

TEST(Gguf, ChunksOfInterleavedRowsHoldWholeHeads) {
  const GgufModel model = read_gguf(llama_header(), "m.gguf", kFileSize, 1).value().value_or(GgufModel());
  ASSERT_EQ(model.config.vocabulary, 70);
  for (const WeightRead& read : model.plan.reads) {
    const bool rotates = read.chunk.role == TensorRole::query || read.chunk.role == TensorRole::key;
    EXPECT_EQ(read.interleaved_head_size, rotates ? 48 : 0);
    EXPECT_TRUE(!rotates || read.chunk.rows % 48 == 0);
  }
}

TEST(Gguf, ASettingThatTheEngineLacksLeavesTheFileToLlamaCpp) {
  const std::vector<std::pair<std::string, Json>> settings{{"general.architecture", "granite"},
                                                           {"llama.rope.scaling.type", "yarn"},
                                                           {"llama.expert_count", 8},
                                                           {"llama.attention.sliding_window", 512},
                                                           {"llama.attention.value_length", 24},
                                                           {"llama.attention.head_count_kv", "2,1"},
                                                           {"llama.feed_forward_length", 128},
                                                           {"split.count", 2}};
  for (const auto& [key, value] : settings) {
    Json header = llama_header();
    header["metadata"][key] = value;
    EXPECT_FALSE(is_known(header)) << key;
  }
}

TEST(Gguf, SoDoesATensorOrAType) {
  const std::vector<std::pair<std::string, std::string>> types{
      {"blk.0.attn_output.bias", "F32"}, {"blk.0.attn_v.weight", "IQ4_NL"}, {"blk.0.ffn_up.weight", "Q8_0"},
      {"blk.0.attn_q.weight", "Q4_K"},   {"output_norm.weight", "Q8_0"},    {"rope_freqs.weight", "F32"}};
  for (const auto& [name, type] : types) {
    Json header = llama_header();
    tensor_named(header, name)["type"] = type;
    EXPECT_FALSE(is_known(header)) << name;
  }
}

TEST(Gguf, NoDamagedHeaderReadsPastTheFile) {
  const Json values = {0, -1, 1, 33, 96, 1e6, 4294967392.0, 1e300, "x", nullptr, Json::array()};
  const Json whole = llama_header().flatten();
  Random random{1};
  int known = 0, refused = 0;
  for (int trial = 0; trial < 400; ++trial) {
    Json header = llama_header();
    const std::string place = std::next(whole.begin(), static_cast<int>(random.below(whole.size()))).key();
    header[Json::json_pointer(place)] = values[random.below(values.size())];
    const auto read = read_gguf(header, "m.gguf", kFileSize);
    if (!read) {
      EXPECT_EQ(read.error().place, "m.gguf");
      ++refused;
    } else if (const auto& model = *read) {
      for (const WeightRead& each : model->plan.reads) ASSERT_LE(each.offset + each.size, kFileSize) << place;
      ++known;
    }
  }
  EXPECT_GT(known, 10);
  EXPECT_GT(refused, 10);
}

}  // namespace
}  // namespace demur::engine
