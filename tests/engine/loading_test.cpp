#include "engine/loading.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/result.hpp"
#include "base/text.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/safetensors.hpp"
#include "support/files.hpp"

namespace demur::engine {
namespace {

struct ChunkRecorder : Backend {
  std::vector<TensorChunk> chunks;

  std::string description() const override { return "recorder"; }
  void load(const TensorChunk& chunk) override { chunks.push_back(chunk); }
  void finish_loading(std::function<void(Result<>)>) override {}
  void run(const Step&, std::function<void(Result<StepOutput>)>) override {}
  void resize_cache(std::uint32_t, std::function<void(Result<bool>)>) override {}
};

class Loading : public testing::Test {
 protected:
  const std::string folder = "tests/fixtures/models/qwen2/";
  const std::string file = read_test_file(folder + "model.safetensors").value();
  ModelConfig config = *read_model_config(read_test_file(folder + "config.json").value(), "config.json");
  const std::size_t data_start = kSafetensorsPrefix + *safetensors_header_size(file, file.size(), "");

  std::string error_of(const std::string& bytes) const {
    ChunkRecorder backend;
    const Result<> loaded = load_weights(backend, config, bytes);
    return loaded ? "" : describe(loaded.error());
  }
};

TEST_F(Loading, StreamsEveryByteOnceInBlocksOf64Rows) {
  ChunkRecorder backend;
  ASSERT_TRUE(load_weights(backend, config, file, 1));
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < backend.chunks.size(); ++i) {
    const TensorChunk& chunk = backend.chunks[i];
    bytes += chunk.bytes.size();
    EXPECT_LE(chunk.rows, 64);
    if (chunk.first_row == 0) continue;
    const TensorChunk& before = backend.chunks[i - 1];
    EXPECT_EQ(chunk.first_row, before.first_row + 64);
    EXPECT_EQ(chunk.bytes.data(), before.bytes.data() + before.bytes.size());
  }
  EXPECT_EQ(bytes, file.size() - data_start);
}

TEST_F(Loading, NamesTheFileAndTheFault) {
  const auto says = [](const std::string& message, const std::string& cause) {
    EXPECT_TRUE(message.starts_with("model.safetensors") && message.contains(cause)) << message;
  };
  says(error_of(""), "ends before its header");
  says(error_of("<!doctype html>"), "does not start as a safetensors file");
  says(error_of("version https://git-lfs"), "Git LFS pointer");
  says(error_of(file.substr(0, 100)), "ends inside its header");
  says(error_of(file.substr(0, file.size() - 1)), "it ends before \"");
  says(error_of(file + "x"), "past its last tensor");
  says(error_of(replace_all(file, "model.norm.", "model.mron.")), "\"model.norm.weight\" is missing");
  ++config.intermediate;
  says(error_of(file), "gate_proj.weight: its shape is [");
}

TEST_F(Loading, RefusesOtherTypesAndSizesThatDoNotFit) {
  WeightFile weights = *read_safetensors_header(file.substr(8, data_start - 8), file.size(), "a");
  StoredTensor& norm = weights.tensors.at("model.norm.weight");
  norm.size -= 2;
  EXPECT_TRUE(plan_loading(config, {&weights, 1}).error().cause.contains("do not fit its shape"));
  norm.type = "I8";
  EXPECT_TRUE(plan_loading(config, {&weights, 1}).error().cause.contains("\"I8\" are not supported"));
}

TEST(Safetensors, KeepsOffsetsPast4GiB) {
  const std::string header = R"({"a":{"dtype":"F16","shape":[2500000000],"data_offsets":[0,5000000000]},
    "b":{"dtype":"F16","shape":[1],"data_offsets":[5000000000,5000000002]}})";
  const std::uint64_t start = 8 + header.size();
  EXPECT_EQ(read_safetensors_header(header, start + 5000000002, "f")->tensors.at("b").offset,
            start + 5000000000);
  EXPECT_FALSE(
      read_safetensors_header(replace_all(header, "[5000000000,", "[4999999998,"), start + 5000000002, "f"));
}

TEST_F(Loading, AMutatedHeaderFailsClearlyOrStaysInsideTheFile) {
  Random random{5};
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::string mutant = file;
    mutant[random.below(data_start)] =
        static_cast<char>(trial % 2 ? '0' + random.below(10) : random.below(256));
    ChunkRecorder backend;
    if (const Result<> loaded = load_weights(backend, config, mutant); !loaded) {
      ++refused;
      EXPECT_TRUE(loaded.error().place.starts_with("model.safetensors"));
      EXPECT_FALSE(loaded.error().remedy.empty());
    }
    for (const TensorChunk& chunk : backend.chunks) {
      EXPECT_EQ(chunk.bytes.size(), chunk.rows * chunk.columns * (chunk.type == NumberType::f32 ? 4 : 2));
      EXPECT_LE(static_cast<const void*>(chunk.bytes.data() + chunk.bytes.size()),
                mutant.data() + mutant.size());
    }
  }
  EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace demur::engine
