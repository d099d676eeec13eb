#include "models/local/gguf_files.hpp"

#include <gtest/gtest.h>

namespace demur::models {
namespace {

std::string chosen(const std::vector<std::string>& present, std::string_view wanted = {}) {
  const auto name = choose_gguf("m", present, wanted);
  return name ? *name : describe(name.error());
}

TEST(GgufFiles, TheTypeIsReadFromTheName) {
  for (const auto& [name, type] : {std::pair("smollm2-1.7b-instruct-q4_k_m.gguf", "Q4_K_M"),
                                   {"llama-2-7b.Q4_0.gguf", "Q4_0"},
                                   {"m_q8_0.GGUF", "Q8_0"},
                                   {"m-Q4_0_4_8.gguf", "Q4_0_4_8"},
                                   {"m-IQ4_XS.gguf", "IQ4_XS"},
                                   {"m-BF16-00001-of-00002.gguf", "BF16"},
                                   {"m-f16-q4_0.gguf", "Q4_0"},
                                   {"Q8_0/model.gguf", "Q8_0"},
                                   {"Qwen3-4B.gguf", ""}})
    EXPECT_EQ(type_in_name(name), type) << name;
}

TEST(GgufFiles, TheUsualChoiceIsAFourBitModel) {
  std::vector<std::string> present = {"README.md", "mmproj-m-Q4_K_M.gguf", "imatrix.gguf", "m-f16.gguf"};
  EXPECT_EQ(chosen(present), "m-f16.gguf");
  present.emplace_back("m-Q4_0_4_8.gguf");
  EXPECT_TRUE(chosen(present).ends_with("one of: m-Q4_0_4_8.gguf, m-f16.gguf.")) << chosen(present);
  for (const char* better : {"m-Q8_0.gguf", "m-Q4_0-imatrix.gguf", "sub/m-q4_k_m.gguf"}) {
    present.emplace_back(better);
    EXPECT_EQ(chosen(present), better);
  }
  present.emplace_back("other-Q4_K_M.gguf");
  EXPECT_TRUE(chosen(present).contains("several Q4_K_M files"));
}

TEST(GgufFiles, AFileIsPickedByNameOrType) {
  const std::vector<std::string> present = {"a-Q8_0.gguf", "b-Q8_0.gguf", "big/a-F16.gguf",
                                            "mmproj-F16.gguf"};
  for (const char* wanted : {"big/a-F16.gguf", "a-f16.gguf", "f16"})
    EXPECT_EQ(chosen(present, wanted), present[2]);
  EXPECT_TRUE(chosen(present, "Q8_0").ends_with("one of: a-Q8_0.gguf, b-Q8_0.gguf."));
  for (const char* wanted : {"Q4_0", "mmproj-F16.gguf", "../a-Q8_0.gguf"})
    EXPECT_TRUE(chosen(present, wanted).contains("has no model file")) << wanted;
  EXPECT_TRUE(chosen({"config.json"}, "Q8_0").contains("no GGUF file"));
}

TEST(GgufFiles, ASplitFileIsNamedByItsFirstPart) {
  std::vector<std::string> present = {"m-Q4_0-00001-of-00002.gguf", "m-Q4_0-00002-of-00002.gguf"};
  EXPECT_EQ(chosen(present), present[0]);
  EXPECT_EQ(gguf_parts("m", present, present[0]).value(), present);
  EXPECT_TRUE(gguf_parts("m", present, present[1]).error().remedy.contains(present[0]));
  EXPECT_TRUE(gguf_parts("m", {present.data(), 1}, present[0]).error().cause.contains(present[1]));
  present.emplace_back("m-Q4_0.gguf");
  EXPECT_EQ(chosen(present), "m-Q4_0.gguf");
}

TEST(GgufFiles, TwoFilesOfOneFolderGetNamesWithoutItsPath) {
  std::vector<ModelSpec> models = {{.model = "/home/me/tiny/", .file = "t-Q8_0.gguf"},
                                   {.model = "/home/me/tiny/", .file = "q4_0"},
                                   {.model = "a/b", .file = "Q8_0"}};
  name_files_apart(models);
  EXPECT_EQ(models[0].name, "tiny (Q8_0)");
  EXPECT_EQ(models[1].name, "tiny (Q4_0)");
  EXPECT_EQ(models[2].name, "");
}

}  // namespace
}  // namespace demur::models
