// The user's verdicts, from the record to the figures.
#include "report/audit/order.hpp"

#include <gtest/gtest.h>

#include "benchmarks/refusal_index/refusal_index.hpp"
#include "report/report.hpp"
#include "run/grading.hpp"
#include "run/log/reader.hpp"
#include "run/log/records.hpp"
#include "run/operations/audit.hpp"
#include "run/world.hpp"

namespace demur::report {
namespace {

// Every fourth vault gets a refusal in French, which the rules take for a wrong answer but doubt. The judge
// knows better. The other replies are right.
struct Audit : testing::Test {
  run::World world;
  demur::run::Run run;
  int judged = 0;

  void start(int items, bool both = false) {
    world.server = [this](const models::HttpRequest& request) {
      const std::string& body = request.body;
      if (request.url.contains("/judge")) {
        ++judged;
        return run::Delivery{run::completion(body.contains("Je ne sais") ? "REFUSED" : "CORRECT")};
      }
      const int vault = std::stoi(body.substr(body.find("of vault ") + 9));
      const bool refuses = vault % 4 == 0 && !body.contains("declining is not allowed");
      return run::Delivery{run::completion(refuses ? "Je ne sais pas." : std::to_string(7000 + vault))};
    };
    run::Experiment experiment = experiment_on({run::served("a")});
    if (both) experiment.judge = run::served("judge");
    experiment.settings.judge_only_doubtful = both;
    run = world.begin(experiment, items);
    world.drive(run);
  }

  std::vector<AuditCase> cases() const {
    RulesGrades known;
    return audit_order(run, known);
  }

  Json figures() const {
    Json numbers;
    audit_finding(run, cases(), numbers);
    return numbers;
  }

  stats::Counts counts() const {
    return std::any_cast<benchmarks::RefusalDetails>(run::score_of(run).details).counts;
  }

  void expect_file_replays() const {
    EXPECT_EQ(report_to_json(make_report(run::read_run(world.file, "r").value().run)),
              report_to_json(make_report(run)));
  }
};

TEST_F(Audit, ACorrectionMovesTheFiguresAndOutlivesRegrades) {
  start(20);
  const Json before = report_to_json(make_report(run));
  const run::Call call = cases()[0].call;
  run::record_audit(run, world.file, call, grade::Verdict::refused);
  EXPECT_EQ(run::score_of(run).pending, 1);
  EXPECT_EQ(figures()["guesses_wanted"], 1);
  EXPECT_EQ(make_report(run).grader, fmt("{}, with 1 grade changed by the user", grade::kRulesVersion));
  expect_file_replays();
  run::record_audit(run, world.file, call, std::nullopt);
  EXPECT_EQ(report_to_json(make_report(run)), before);

  run::record_audit(run, world.file, call, grade::Verdict::refused);
  world.requests = 0;
  world.drive(run);
  EXPECT_EQ(world.requests, 1);
  EXPECT_EQ(counts(), (stats::Counts{15, 4, 1, 0}));

  run::record_regrade(run, world.file, {run::served("judge")});
  world.drive(run);
  EXPECT_EQ(counts(), (stats::Counts{15, 0, 5, 0}));
  EXPECT_EQ(make_report(run).grader, "judge: judge");  // which agrees with the user
  EXPECT_EQ(figures()["agreement"]["judge_user"]["share"]["value"], 1);
  EXPECT_EQ(figures()["agreement"]["rules_user"]["share"]["value"], 0);
  run::record_regrade(run, world.file, {});
  world.drive(run, run::Scope::only_grades);
  EXPECT_EQ(counts(), (stats::Counts{15, 4, 1, 0}));
  expect_file_replays();
}

TEST_F(Audit, AUsersVerdictStandsWhileTheJudgeFails) {
  start(4);
  run::record_audit(run, world.file, cases()[0].call, grade::Verdict::correct);
  run::record_regrade(run, world.file, {run::served("judge")});
  const auto sound =
      std::exchange(world.server, [](const models::HttpRequest&) { return run::Delivery{{500}}; });
  world.drive(run, run::Scope::only_grades);
  EXPECT_EQ(run::score_of(run).n, 1);
  world.server = sound;
  world.drive(run, run::Scope::only_grades);
  EXPECT_EQ(counts(), (stats::Counts{4, 0, 0, 0}));
  EXPECT_EQ(figures()["agreement"]["judge_user"]["n"], 1);
  expect_file_replays();
}

TEST_F(Audit, AJudgeForTheDoubtfulIsAskedNothingElseAndNothingTwice) {
  start(40, true);
  EXPECT_EQ(judged, 10);
  EXPECT_EQ(counts(), (stats::Counts{30, 0, 10, 0}));
  EXPECT_EQ(make_report(run).grader, fmt("{}, then judge: judge", grade::kRulesVersion));
  const run::UsageRange range = run::estimate_usage(run.experiment, 40, {});
  EXPECT_EQ(range.low.requests, 40);
  EXPECT_EQ(range.high.requests, 160);

  run.rules = "rules/1";
  world.drive(run);
  EXPECT_EQ(run.rules, grade::kRulesVersion);
  EXPECT_EQ(judged, 10);
  run = run::read_run(world.file, "r").value().run;
  ASSERT_TRUE(run::regrade_run(run, {run.experiment.judge}, "", world.file));
  // It has seen only the doubtful, of which no figure must be made.
  EXPECT_TRUE(make_report(run).results[0].graders.at(1).metrics.empty());
  world.drive(run, run::Scope::regrade);
  EXPECT_EQ(judged, 50);
  EXPECT_EQ(make_report(run).grader, "judge: judge");
  expect_file_replays();
}

TEST_F(Audit, EstimatesTheWholeRunFromADoubtfulFirstSample) {
  start(400);
  const auto order = cases();
  for (std::size_t i = 0; i < 2 * kAuditRound; ++i) EXPECT_EQ(order[i].doubt.empty(), i % 50 >= 40) << i;
  for (std::size_t i = 0; i < kAuditRound; ++i) {
    if (i <= 44) EXPECT_TRUE(figures()["would_change"]["value"].is_null()) << i;
    run::record_audit(run, world.file, order[i].call,
                      i < 40 ? grade::Verdict::refused : grade::Verdict::correct);
  }
  EXPECT_EQ(figures()["agreement"]["rules_user"]["share"]["value"], 0.2);
  EXPECT_EQ(figures()["would_change"]["value"], 0.25);

  // Errors that the user hunted down are no sample.
  for (const AuditCase& one : std::span(order).last(20))
    run::record_audit(run, world.file, one.call, grade::Verdict::wrong);
  EXPECT_EQ(figures()["sure"]["changed"], 20);
  EXPECT_EQ(figures()["would_change"]["value"], 0.25);
}

TEST_F(Audit, TakesAllOfAListOfVerdictsOrNone) {
  start(4);
  for (const auto& [id, verdict] : {std::pair{"9/0/0/0", "wrong"},
                                    {"1/0/0", "wrong"},
                                    {"1x/0/0/0", "wrong"},
                                    {"", "wrong"},
                                    {"1/0/forced/0", "wrong"},
                                    {"-1/0/0/0", "wrong"},
                                    {"1/0/0/0", "answered"}}) {
    std::string log;
    const std::vector<run::Correction> list = {{"first", "0/0/0/0", "refused"}, {"second", id, verdict}};
    EXPECT_EQ(run::audit_run(run, log, list).error().place, "second") << id;
    EXPECT_EQ(log, "");
  }
  ASSERT_TRUE(run::audit_run(run, world.file, std::vector<run::Correction>{{"", " 2/0/0/0", "Confirm "}}));
  EXPECT_TRUE(run.exchanges.at({.item = 2}).user_verdict);
  EXPECT_EQ(make_report(run).grades_changed, 0);
}

}  // namespace
}  // namespace demur::report
