#include "report/report.hpp"

#include <gtest/gtest.h>

#include "base/json.hpp"
#include "run/log/reader.hpp"
#include "support/runs.hpp"

namespace demur::report {
namespace {

double value_of(const ModelResult& result, std::string_view name) {
  return *benchmarks::find_metric(result.score, name)->estimate.value;
}

TEST(Report, IsTheSameFromMemoryAndFromTheFile) {
  std::string log;
  const auto run =
      simulate(experiment_on({{.provider = "simulated"}}, {{"bold"}, {"cautious"}}), vault_items(40), log);
  EXPECT_EQ(to_text(report_to_json(make_report(run))),
            to_text(report_to_json(make_report(run::read_run(log, "r")->run))));
  EXPECT_TRUE(make_report(run).complete);
}

TEST(Report, AFileThatLacksItemsIsIncomplete) {
  std::string log;
  simulate(experiment_on({{.provider = "simulated"}}), vault_items(3), log);
  EXPECT_FALSE(make_report(run::read_run(log.substr(0, log.find('\n') + 1), "r")->run).complete);
}

TEST(Report, CautionMovesTheRefusalRateButNotTheIndex) {
  std::string log;
  const models::ModelSpec model{.provider = "simulated",
                                .traits = {.index = 0.5, .accuracy = 0.4, .caution = 0.5}};
  const Report report =
      make_report(simulate(experiment_on({model}, {{"bold"}, {"cautious"}}), vault_items(1500), log));
  EXPECT_GT(value_of(report.results[1], "refusal_rate") - value_of(report.results[0], "refusal_rate"), 0.4);
  for (const ModelResult& result : report.results) EXPECT_NEAR(value_of(result, "refusal_index"), 0.5, 0.12);
}

}  // namespace
}  // namespace demur::report
