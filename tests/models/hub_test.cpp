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

// The sizes of the publisher's model.safetensors.
TEST(LocalList, DownloadSizesMatchRealFiles) {
  for (const auto& [id, bytes] : {std::pair("HuggingFaceTB/SmolLM2-135M-Instruct", 269'060'552.0),
                                  {"HuggingFaceTB/SmolLM2-360M-Instruct", 723'674'912.0}})
    EXPECT_NEAR(static_cast<double>(download_bytes(*find_local_model(id))) / bytes, 1, 0.001) << id;
}

}  // namespace
}  // namespace demur::models
