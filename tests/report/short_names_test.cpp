#include "report/short_names.hpp"

#include <gtest/gtest.h>

#include <set>

#include "report/exports/svg.hpp"

namespace demur::report {
namespace {

using Names = std::vector<std::string>;

TEST(ShortNames, KeepWhatTellsThemApart) {
  const Names names = {"deepseek-ai/DeepSeek-R1-Distill-Qwen-1.5B",
                       "deepseek-ai/DeepSeek-R1-Distill-Qwen-14B", "deepseek-ai/DeepSeek-R1-Distill-Llama-8B",
                       "a/b"};
  EXPECT_EQ(short_names(names, 50), names);
  EXPECT_EQ(short_names(names, 30), (Names{"DeepSeek-R1-Distill-Qwen-1.5B", "DeepSeek-R1-Distill-Qwen-14B",
                                           "DeepSeek-R1-Distill-Llama-8B", "b"}));
  EXPECT_EQ(short_names(names, 23),
            (Names{"DeepSeek-R1…Qwen-1.5B", "DeepSeek-R1…Qwen-14B", "DeepSeek-R1…Llama-8B", "b"}));
}

TEST(ShortNames, FitAndDifferWhereverTheDifferenceLies) {
  const std::string filler(60, 'x');
  for (const Names& names : {
           Names{"unsloth/Llama-3.1-8B-Instruct-bnb", "meta/Llama-3.1-8B-Instruct-bnb"},
           Names{"org/Long-Model-Name-7B-Instruct", "org/Long-Model-Name-7B-Instruct-v2"},
           Names{"org/Model-7B-Instruct-Turbo · bold", "org/Model-7B-Instruct-Turbo · careful",
                 "org/Model-70B-Instruct-Turbo · bold", "org/Model-70B-Instruct-Turbo · careful"},
           Names{"org/Model-7B-Instruct against org/Model-1B", "org/Model-70B-Instruct against org/Model-1B"},
           Names{filler + "1", filler + "2"},
           Names{filler + "1" + filler, filler + "2" + filler},
           Names{"通义千问通义千问通义千问通义千问大", "通义千问通义千问通义千问通义千问小"},
       }) {
    const Names cut = short_names(names, 28);
    EXPECT_EQ(std::set(cut.begin(), cut.end()).size(), names.size()) << cut[0];
    for (const std::string& name : cut) EXPECT_LE(name.size(), 28U) << name;
  }
}

TEST(ShortNames, ASimulatedOneAmongRealOnesStillSaysSo) {
  const Names names = {"Long-Model-Name-7B (simulated)", "Long-Model-Name-70B"};
  EXPECT_EQ(short_names(names, 22)[0], "Long…7B (simulated)");
}

TEST(ShortNames, AChartFileHoldsTheWholeNameToo) {
  std::string stem;
  for (int i = 0; i < 20; ++i) stem += "word-";
  const std::string svg =
      chart_svg(interval_chart("", {}, {{stem + "7B", {0.5}}, {stem + "70B", {0.5}}}), false, "");
  EXPECT_TRUE(svg.contains("…70B<title>" + stem + "70B</title>")) << svg;
}

}  // namespace
}  // namespace demur::report
