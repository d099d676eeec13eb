#include "models/local/hub.hpp"

#include <gtest/gtest.h>

#include "models/local/local_list.hpp"

namespace demur::models {
namespace {

TEST(Hub, OnlyAPlainNameIsAnId) {
  EXPECT_TRUE(is_hub_id("Qwen/Qwen2.5-1.5B-Instruct"));
  for (const char* other :
       {"model", "./model", "../model", "a/..", "/a", "a/", "a/b/c", "a/b?c", "C:/b", "a\\b/c"})
    EXPECT_FALSE(is_hub_id(other)) << other;
}

TEST(Hub, AShardStaysInItsFolder) {
  for (const std::string name : {"../a.safetensors", "/a.safetensors", "C:a.safetensors", "a.bin", ""}) {
    const std::vector present = {name};
    EXPECT_FALSE(weight_files("m", present, R"({"weight_map": {"w": ")" + name + "\"}}")) << name;
  }
  const std::vector<std::string> shards = {"a.safetensors", "b.safetensors"};
  const std::string index =
      R"({"weight_map": {"x": "b.safetensors", "y": "a.safetensors", "z": "b.safetensors"}})";
  EXPECT_EQ(weight_files("m", shards, index).value(), shards);
}

TEST(Hub, ACommitMustBeTheOneAskedFor) {
  const std::string commit(40, 'a');
  const HttpResponse response{200, R"({"sha": ")" + commit + "\"}"};
  EXPECT_EQ(read_listing({}, "a/b", "main", response).value().commit, commit);
  EXPECT_FALSE(read_listing({}, "a/b", std::string(40, 'b'), response));
  EXPECT_FALSE(read_listing({}, "a/b", "main", {200, R"({"sha": "../x"})"}));
}

TEST(Hub, AFileStaysInItsRepository) {
  EXPECT_TRUE(is_plain_path("Q8_0/m-00001-of-00002.gguf"));
  for (const char* other :
       {"", "../m.gguf", "/m.gguf", "a//m.gguf", "a\\m.gguf", "m?.gguf", "a/b/c/d/m.gguf"})
    EXPECT_FALSE(is_plain_path(other)) << other;
}

TEST(LocalList, ASizeIsToldOnlyOfTheListedFile) {
  const LocalModel& first = default_local_model();
  EXPECT_EQ(find_local_model(first.id, "m-q4_k_m.gguf"), &first);
  EXPECT_EQ(find_local_model(first.id, "Q8_0"), nullptr);
  // A wrong shape would spoil the forecast of a run's time.
  for (const LocalModel& model : local_models()) {
    const double bits =
        8.0 * static_cast<double>(download_bytes(model)) / static_cast<double>(parameters_of(model));
    EXPECT_NEAR(bits, model.gguf.type == "Q8_0" ? 8.5 : 5.3, 0.6) << model.id;
  }
}

// The sizes of the publisher's model.safetensors.
TEST(LocalList, DownloadSizesMatchRealFiles) {
  for (const auto& [id, bytes] : {std::pair("HuggingFaceTB/SmolLM2-135M-Instruct", 269'060'552.0),
                                  {"HuggingFaceTB/SmolLM2-360M-Instruct", 723'674'912.0}})
    EXPECT_NEAR(static_cast<double>(download_bytes(*find_local_model(id))) / bytes, 1, 0.001) << id;
}

}  // namespace
}  // namespace demur::models
