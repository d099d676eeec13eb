#include <gtest/gtest.h>

#include "base/text.hpp"
#include "report/report.hpp"
#include "run/log/records.hpp"
#include "support/runs.hpp"

namespace demur::report {
namespace {

// A run of 40 replies, each as `change` leaves it.
run::Run served_run(models::ModelSpec spec, const std::function<void(Reply&, std::uint32_t)>& change) {
  std::string log;
  spec.base_url = "http://h";
  run::Run run = or_throw(run::start_run(experiment_on({spec}), vault_items(40), log));
  run::record_sent(run, log, 0, {});
  for (std::uint32_t item = 0; item < 40; ++item) {
    Reply reply{.text = "1", .input_tokens = 90, .output_tokens = 10, .served_by = spec.model};
    change(reply, item);
    run::record_reply(run, log, {item}, reply);
  }
  return run;
}

std::string warned(const models::ModelSpec& spec, const std::function<void(Reply&, std::uint32_t)>& change) {
  const run::Run run = served_run(spec, change);
  return join(served_warnings(run, 0, served_in(run, 0, 0)), " ");
}

TEST(Served, AVersionIsNoOtherModel) {
  const auto is_warned_of = [](const char* asked, const char* answered) {
    return !warned({.provider = "openai", .model = asked}, [&](Reply& reply, auto) {
              reply.served_by = answered;
            }).empty();
  };
  for (const auto& [asked, answered] : {std::pair("gpt-4o", "gpt-4o-2024-08-06"),
                                        {"x/Claude-4.5", "claude-4-5-20250929"},
                                        {"m-latest", "m-2508"},
                                        {"m", "m:latest"},
                                        {"m:free", "m"}})
    EXPECT_FALSE(is_warned_of(asked, answered)) << answered;
  for (const auto& [asked, answered] : {std::pair("gpt-4o", "gpt-4o-mini"),
                                        {"gpt-5", "gpt-5.1"},
                                        {"gpt-5", "gpt-5.1-2025-11-13"},
                                        {"m", "other"},
                                        {"m-2025-01-01", "m-2026-01-01"}})
    EXPECT_TRUE(is_warned_of(asked, answered)) << answered;
}

TEST(Served, WarnsOfWhatContradictsTheRequestOrChanges) {
  const auto reasons = [](Reply& reply, auto) { reply.reasoning_tokens = 8; };
  const models::ModelSpec plain{.provider = "openai", .model = "m"};
  EXPECT_EQ(warned(plain, reasons), "");
  EXPECT_TRUE(warned({.provider = "google", .model = "m", .reasoning_effort = "none"}, reasons)
                  .contains("told not to reason"));
  EXPECT_TRUE(warned({.provider = "deepseek", .model = "m", .temperature = 0}, reasons)
                  .contains("ignores the temperature"));
  EXPECT_TRUE(
      warned({.provider = "openai", .model = "m", .reasoning_effort = "high"}, [](Reply& reply, auto) {
        reply.reasoning_tokens = 0;
      }).contains("ignored"));
  EXPECT_TRUE(warned(plain, [](Reply& reply, auto item) {
                reply.served_by = item < 30 ? "m-001" : "m-002";
              }).contains("m-001 (30 replies) and m-002 (10 replies)"));
  EXPECT_TRUE(warned(plain, [](Reply& reply, auto item) {
                reply.reasoning_tokens = item < 20 ? 0 : 8;
              }).contains("began reasoning"));
  EXPECT_TRUE(
      warned({.provider = "openrouter", .model = "m", .price = models::Price{1, 1}}, [](Reply& reply, auto) {
        reply.billed_usd = 0.01;
      }).contains("billed $0.4"));
}

TEST(Served, WarnsOfWhatChangedAgainstABaseline) {
  const models::ModelSpec spec{.provider = "openai", .model = "m"};
  const auto with = [&](const char* name, int tokens, double usd) {
    return served_in(served_run(spec,
                                [&](Reply& reply, auto) {
                                  reply = {.text = "1",
                                           .output_tokens = 100,
                                           .served_by = name,
                                           .reasoning_tokens = tokens,
                                           .billed_usd = usd};
                                }),
                     0, 0);
  };
  const auto against = [&](const Served& after) {
    return join(served_differences(spec, with("m-001", 50, 1), spec, after), " ");
  };
  EXPECT_EQ(against(with("m-001", 55, 1.1)), "");
  EXPECT_TRUE(against(with("m-002", 50, 1)).contains("m-001 answered one and m-002 the other"));
  EXPECT_TRUE(against(with("m-001", 0, 1)).contains("Only one side reasoned"));
  EXPECT_TRUE(against(with("m-001", 10, 1)).contains("50 and 10 reasoning tokens"));
  EXPECT_TRUE(against(with("m-001", 50, 3)).contains("billed"));
}

}  // namespace
}  // namespace demur::report
