#include <gtest/gtest.h>

#include "base/text.hpp"
#include "run/log/memory.hpp"
#include "run/log/reader.hpp"
#include "run/log/records.hpp"
#include "run/schedule/cost.hpp"
#include "run/world.hpp"

namespace demur::run {
namespace {

World answering(const models::HttpResponse& response) {
  return {[response](const models::HttpRequest&) { return Delivery{response}; }};
}

TEST(Recovery, AReplyThatIsNotQuiteJsonIsKeptAtOnce) {
  for (const std::string& body :
       {completion("7000 \\ud83d").body, completion("7000 \xFF").body,
        replace_all(completion("7000").body, "\"usage\"", "\"p\":-Infinity,\"usage\"")}) {
    World world = answering({200, body});
    auto run = world.begin(experiment_on({served("a")}), 3);
    world.drive(run);
    EXPECT_EQ(world.requests, 3);
    EXPECT_EQ(score_of(read_run(world.file, "r")->run).n, 3);
  }
}

TEST(Recovery, ABudgetCountsEveryAttemptAndWhatWasPaidForIsKept) {
  for (const Budget& budget : {Budget{.requests = 5}, Budget{.tokens = 300}, Budget{.usd = 0.03}}) {
    Experiment experiment = experiment_on({served("a")});
    experiment.models[0].price = models::Price{100, 100};
    experiment.budget = budget;
    World world = answering({200, "{\"odd\": \"Lima"});
    auto run = world.begin(experiment, 50);
    world.drive(run);
    EXPECT_LT(world.requests, 10);
    if (budget.requests) EXPECT_EQ(world.requests, 5);
    EXPECT_TRUE(world.problems.at(0).cause.contains("budget"));
    EXPECT_TRUE(world.file.contains("Lima"));

    run = read_run(world.file, "r")->run;
    EXPECT_EQ(usage_of(run).failed_attempts, std::exchange(world.requests, 0));
    world.drive(run);
    EXPECT_EQ(world.requests, 0);
  }
}

TEST(Recovery, AReplyThatIsChargedForAndNeverFinishedIsAskedTwiceAtMost) {
  World world = answering({200, replace_all(completion("Li").body, "stop", "error")});
  auto run = world.begin(experiment_on({served("a")}), 1);
  world.drive(run);
  EXPECT_EQ(world.requests, 2);
  EXPECT_EQ(usage_of(run).tokens(), 200);
}

TEST(Recovery, TheBillOutranksThePrice) {
  World world =
      answering({200, replace_all(completion("1").body, "\"usage\":{", "\"usage\":{\"cost\":0.25,")});
  auto run = world.begin(experiment_on({served("a")}), 4);
  world.drive(run);
  EXPECT_EQ(describe(usage_of(read_run(world.file, "r")->run)), "4 requests, 400 tokens, $1.00 as billed");
}

TEST(Recovery, RepeatedRejectionsPauseAModelButScatteredOnesDoNot) {
  World world = answering({400, "No."});
  auto run = world.begin(experiment_on({served("a")}), 200);
  world.drive(run);
  EXPECT_LT(world.requests, 8 + 16);
  EXPECT_TRUE(world.problems.at(0).cause.contains("rejected"));

  // Every other question is rejected, and far sooner than the rest are answered. Then it is resumed.
  World picky{[](const models::HttpRequest& request) {
    const bool is_odd = std::stoi(request.body.substr(request.body.find("of vault ") + 9)) % 2 == 1;
    return is_odd ? Delivery{{400, "Too long."}, 1} : Delivery{completion("1"), 5000};
  }};
  run = picky.begin(experiment_on({served("a")}), 200);
  picky.drive(run, Scope::everything, [&] { return run.exchanges.size() > 120; });
  picky.drive(run);
  EXPECT_EQ(score_of(run).n, 100);
  EXPECT_TRUE(picky.problems.empty());
}

TEST(Recovery, AModelThatNeverRepliedIsCorrectedOrDroppedForFree) {
  for (const bool drops : {false, true}) {
    Experiment experiment = experiment_on({served("typo"), served("b")});
    experiment.judge = served("judge");
    World world{[](const models::HttpRequest& request) {
      return Delivery{request.url.contains("typo") ? models::HttpResponse{400} : sound_response(request)};
    }};
    auto run = world.begin(experiment, 20);
    world.drive(run);
    const Usage before = usage_of(run);
    EXPECT_FALSE(correct_model(run, 1, std::nullopt, world.file));
    EXPECT_FALSE(
        resume_run(run, experiment_on({served("typo"), served("c")}), vault_items(20), "r", world.file));

    if (drops)
      experiment.models.erase(experiment.models.begin());
    else
      experiment.models[0] = served("a");
    or_throw(resume_run(run, experiment, vault_items(20), "r", world.file));
    world.requests = 0;
    world.drive(run);
    run = or_throw(read_run(world.file, "r")).run;
    EXPECT_EQ(world.requests, drops ? 0 : before.requests);
    EXPECT_EQ(usage_of(run).attempts(), before.attempts() + world.requests);
    for (std::uint32_t model = 0; model < experiment.models.size(); ++model)
      EXPECT_EQ(score_of(run, model).n, 20);
    EXPECT_NE(find_sent(run, experiment.models.size()), nullptr);
  }
}

TEST(Recovery, AFileReadsAlikeWhereverItsPartsEnd) {
  World world;
  auto run = world.begin(experiment_on({served("a")}), 10);
  world.drive(run);
  Random random{5};
  for (int trial = 0; trial < 30; ++trial) {
    const std::string file = world.file.substr(0, world.file.size() - random.below(300));
    RunReader reader("r");
    for (std::size_t at = 0, size = 0; at < file.size(); at += size)
      reader.take(std::string_view(file).substr(at, size = 1 + random.below(400)));
    const ReadRun in_parts = reader.finish(), whole = or_throw(read_run(file, "r"));
    ASSERT_EQ(in_parts.whole_bytes, whole.whole_bytes);
    ASSERT_EQ(rewrite_run(in_parts.run), rewrite_run(whole.run));
  }
}

TEST(Recovery, ReasoningBeyondTheAllowanceStaysInTheFileAndStillCounts) {
  std::string log;
  auto run = or_throw(start_run(experiment_on({served("a")}), vault_items(3), log));
  const std::string odd = "\"\\\n\x01é\",\"reasoning\":\"\\";
  record_reply(run, log, {0}, {.text = "1", .reasoning = std::string(kMostReasoningBytes, 'x')});
  record_reply(run, log, {1}, {.text = odd, .reasoning = odd + odd, .confidence = 0.5});
  const auto read = or_throw(read_run(log, "r")).run;
  for (const auto* each : {&std::as_const(run), &read}) {
    const Reply& reply = each->exchanges.at({1}).reply;
    EXPECT_TRUE(reply.text == odd && reply.confidence == 0.5 && reply.reasoning == kReasoningInFile);
  }
  EXPECT_EQ(usage_of(read).tokens(), usage_of(run).tokens());
  EXPECT_TRUE(log.contains(to_text(odd + odd)));
}

TEST(Recovery, ARunPausesAtTheCeilingOfMemory) {
  World world;
  auto run = world.begin(experiment_on({served("a")}), 100);
  run.reply_bytes = kMostBytesToRun - 5'000;
  world.drive(run);
  EXPECT_LT(world.requests, 30);
  EXPECT_EQ(std::ssize(run.exchanges), world.requests);
  EXPECT_TRUE(world.problems.at(0).cause.contains("2.5 GB"));
}

TEST(Recovery, ARunSaysWhatItWaitsForAndDropsAForgottenKey) {
  std::string log;
  auto run = or_throw(start_run(experiment_on({served("a"), served("b")}), vault_items(50), log));
  Runner runner(run, {{"key-of-a", "key-of-b"}});
  const std::vector<Send> sends = runner.advance(0).sends;
  const auto is_for_a = [](const Send& send) { return send.request.url.contains("/a/"); };
  runner.on_response(std::ranges::find_if(sends, is_for_a)->id, {.status = 429, .retry_after_s = 60}, 0);
  EXPECT_EQ(join(runner.progress(20'000).hold_ups, " "),
            "a is limiting the rate (HTTP 429). Trying again in 40 s. Waiting for b: no reply for 20 s, with "
            "8 requests on the way.");

  runner.keep_to({{"", "key-of-b"}});
  for (const Send& send : std::span(sends).last(2)) EXPECT_EQ(runner.takes_back(send.id), is_for_a(send));
  const std::vector<Send> later = runner.advance(100'000).sends;
  EXPECT_TRUE(!later.empty() && std::ranges::none_of(later, is_for_a));
}

}  // namespace
}  // namespace demur::run
