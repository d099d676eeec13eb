#include "ui/runs/run_tools.hpp"

#include <gtest/gtest.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "report/report.hpp"
#include "run/log/reader.hpp"
#include "run/log/records.hpp"
#include "run/operations/operations.hpp"
#include "run/schedule/runner.hpp"
#include "ui/runs/past_run.hpp"
#include "ui/runs/shown_run.hpp"

namespace demur::ui {
namespace {

// 40 of 2,000 questions, all asked.
ShownRun finished_run() {
  std::vector<data::Item> items(2000);
  for (int i = 0; i < 2000; ++i)
    items[i] = {fmt("{}", i), fmt("Code of vault {}?", i), {fmt("{}", 7001 + i)}};
  const run::Experiment draft{.benchmark = "refusal-index",
                              .dataset = "vaults.csv",
                              .limit = 40,
                              .models = {{.provider = "simulated", .model = "simulated"}}};
  ShownRun shown;
  shown.run = run::start_run(run::resolve_experiment(draft).value(), items, shown.log).value();
  run::Runner runner(shown.run, {});
  for (double now = 0; !runner.finished(); now += 100) runner.advance(now);
  refresh_report(shown);
  return shown;
}

TEST(RunTools, ALimitMustAddQuestionsThatTheDatasetHas) {
  const ShownRun shown = finished_run();
  EXPECT_EQ(typed_limit(shown.run, tools_for(shown.run, kExtendTool)), 80U);
  EXPECT_EQ(typed_limit(shown.run, {.limit = " 1,500 "}), 1500U);
  for (const char* typed : {"", "40", "2001", "4,5", "50.5", "many"})
    EXPECT_FALSE(typed_limit(shown.run, {.limit = typed})) << typed;
}

TEST(RunTools, AnEmptyFieldLiftsItsLimit) {
  ShownRun shown = finished_run();
  shown.run.experiment.budget = {.tokens = 2'000'000, .requests = 5000};
  RunTools tools = tools_for(shown.run, kBudgetTool);
  tools.requests.clear();
  EXPECT_EQ(typed_budget(tools), run::Budget{.tokens = 2'000'000});
  tools.usd = "-1";
  EXPECT_EQ(typed_budget(tools).error().place, "Dollars in all");
}

TEST(PastRun, ItsSummarySaysWhatTheReportDoes) {
  const ShownRun shown = finished_run();
  const PastRun past = past_run_of({{"id", "a"}, {"summary", summary_of(shown)}});
  EXPECT_EQ(past.title, "A simulated model on vaults.csv");
  EXPECT_TRUE(past.simulated && past.disposable && past.complete);
  EXPECT_EQ(past.done, 40);
  const stats::Estimate& index = shown.report.results[0].score.metrics[0].estimate;
  EXPECT_TRUE(past.headline.contains(fmt("{:.2f} to {:.2f}", index.low, index.high))) << past.headline;
}

TEST(ShownRun, AFileWrittenFromMemoryGivesTheSameReport) {
  ShownRun shown = finished_run();
  shown.run.rules = "rules/0";
  const auto read = run::read_run(run::rewrite_run(shown.run), "run").value().run;
  EXPECT_EQ(to_text(report_to_json(report::make_report(read))),
            to_text(report_to_json(report::make_report(shown.run))));
}

}  // namespace
}  // namespace demur::ui
