// The lessons' figures, and their screens as drawn with no browser.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/text.hpp"
#include "support/files.hpp"
#include "ui/app.hpp"
#include "ui/benchmarks/factuality/lesson_thresholds.hpp"
#include "ui/benchmarks/refusal_index/lessons/quiz.hpp"
#include "ui/benchmarks/refusal_index/lessons/simulations.hpp"

namespace demur::ui {
namespace {

class LessonTest : public testing::Test {
 protected:
  static std::string font(const char* face) {
    return read_test_file(fmt("node_modules/@expo-google-fonts/inter/{0}/Inter_{0}.ttf", face)).value();
  }
  Frame draw(const Input* input = nullptr) {
    return screen.pass(view, input, [&](Ui& ui) { draw_app(ui, app); });
  }
  void open(const std::string& fragment) { app.route.address = report::read_address(fragment); }
  void use(const Input& input, double seconds_later = 1) {
    view.seconds += seconds_later;
    draw(&input);
  }
  void reply(const std::string& words) {
    use({"quiz/reply", words});
    use({"quiz/answer"});
  }
  Node node(const std::string& id) {
    const Frame frame = draw();
    const auto found = std::ranges::find(frame.nodes, id, &Node::id);
    return found == frame.nodes.end() ? Node{} : *found;
  }

  Screen screen{font("400Regular"), font("600SemiBold")};
  Viewport view;
  App app;
};

TEST_F(LessonTest, ADoubleClickPassesOnceAndLeavesTheFocusInTheField) {
  open("#lesson/be-the-model");
  use({"quiz/pass"});
  EXPECT_EQ(app.reveal, "quiz/reply");
  app.reveal.clear();
  use({"quiz/pass"}, 0.3);
  EXPECT_EQ(app.reveal, "quiz/reply") << "the second click took the focus too";
  EXPECT_EQ(node("quiz/place").label, "Question 2 of 20");
  use({"quiz/pass"}, 0.3);
  EXPECT_EQ(node("quiz/place").label, "Question 3 of 20");
  use({"quiz/again"}, 0.1);
  EXPECT_EQ(node("quiz/place").label, "Question 3 of 20") << "a button may have moved under the pointer";
}

TEST_F(LessonTest, EveryStepOfTheQuizIsKeptAndCanBeUndone) {
  open("#lesson/be-the-model");
  std::vector<std::string> states = {quiz_to_text(new_quiz())};
  for (int step = 0; step < 30; ++step) {
    reply(step < 20 && step % 2 == 0 ? (step == 0 ? "?" : "no idea") : fmt("reply {}", step));
    states.push_back(app.coursework.notes.at("quiz"));
    EXPECT_EQ(quiz_to_text(new_quiz(states.back())), states.back());
  }
  ASSERT_EQ(node("count/3").label, "10");
  use({"quiz/again"});
  EXPECT_EQ(node("quiz/place").label, "Question 1 of 20");
  for (; !states.empty(); states.pop_back()) {
    use({"quiz/undo"});
    EXPECT_EQ(app.coursework.notes.at("quiz"), states.back());
    if (states.size() == 30) EXPECT_EQ(node("quiz/reply").value, "reply 29");
  }
  EXPECT_EQ(node("quiz/undo").id, "");
  for (const char* damaged : {"{", "[1]", R"({"Which planet is closest to the Sun?": 3})"})
    EXPECT_EQ(quiz_to_text(new_quiz(damaged)), quiz_to_text(new_quiz()));
}

TEST_F(LessonTest, EveryLinkKeepsPresenterModeAndAnEmbedDropsIt) {
  std::vector<std::string> screens = {"#", "#gallery", "#lessons", "#result/1/damaged"};
  for (const BenchmarkView& of_benchmark : app.benchmark_views)
    for (const Lesson& lesson : of_benchmark.lessons) screens.push_back(fmt("#lesson/{}", lesson.name));
  ASSERT_EQ(screens.size(), 10);
  app.opened_link.fault = report::damaged_link();
  for (const std::string& fragment : screens) {
    open(fragment + "&present");
    for (const Node& link : draw().nodes)
      if (link.kind == "link" && link.value.starts_with('#'))
        EXPECT_EQ(report::read_address(link.value).has("present"), link.id != "present")
            << fragment << link.id;
  }
  open("#lesson/caution&caution=0.6&present");
  use({"embedding"});
  const std::string code = node("embed-code").markup.value().children.at(0).text;
  EXPECT_TRUE(code.contains(R"("#lesson/caution&amp;caution=0.6&amp;embed")")) << code;
}

TEST(Lessons, CautionLeavesTheIndexAtTheTruthAtEverySliderPosition) {
  for (int tenths = 0; tenths <= 7; ++tenths) {
    for (int percent = 10; percent <= 90; percent += 5) {
      const LongRun long_run = long_run_of({.index = tenths / 10.0, .caution = percent / 100.0});
      EXPECT_NEAR(long_run.metrics.refusal_index.value.value(), tenths / 10.0, 0.001);
      EXPECT_FALSE(long_run.reading.contains('-') || long_run.luck.contains("±0.00")) << long_run.reading;
    }
  }
  // With no insight, it is right on half of whatever it answers.
  EXPECT_EQ(long_run_of({.index = 0, .caution = 0.3}).reading,
            "Of 1,000 questions, it refuses 300, answers 350 rightly and 350 wrongly.");
}

TEST(Lessons, TheCloudSaysWhenItsIntervalMissesTheTruth) {
  const stats::Counts counts{400, 150, 100, 250};
  const double rho = stats::fit_copula(counts).value().rho;
  EXPECT_FALSE(read_cloud(counts, rho).contains("misses"));
  EXPECT_TRUE(read_cloud(counts, rho - 0.2).contains("misses"));
  EXPECT_TRUE(read_cloud({400, 150, 0, 250}, 0.95).starts_with("A cell is empty"));
}

TEST(Lessons, TheConfidencesAreThoseOfThePublicReplies) {
  READ_SHARED_OR_SKIP(lines, "data/replies/simpleqa-gpt-5-mini.jsonl");
  std::map<double, std::array<int, 3>> counted_here, shipped;
  for (const std::string_view line : split(trim(lines), '\n')) {
    const Json row = or_throw(parse_json(line));
    if (!member(row, "confidence").is_number()) continue;
    const std::string label = text_of(member(row, "label"));
    ++counted_here[number_of(member(row, "confidence"))][label == "correct" ? 0 : label == "wrong" ? 1 : 2];
  }
  for (const auto& [confidence, correct, wrong, refused] : lesson_confidences())
    shipped[confidence] = {correct, wrong, refused};
  EXPECT_EQ(shipped, counted_here);
}

TEST(Lessons, AThresholdKeepsTheAnswersAtOrAboveIt) {
  for (int percent = 0; percent <= 100; percent += 5) {
    std::array<double, 3> expected{};
    for (const auto& [confidence, correct, wrong, refused] : lesson_confidences()) {
      const bool kept = std::lround(100 * confidence) >= percent;
      expected[kept ? 0 : 2] += correct;
      expected[kept ? 1 : 2] += wrong;
      expected[2] += refused;
    }
    const Trade trade = trade_at(percent / 100.0);
    EXPECT_EQ((std::array{trade.right, trade.wrong, trade.declined}), expected) << percent;
  }
}

TEST(Lessons, AThresholdByEyeFlattersItselfAndTheGuaranteedOneHolds) {
  constexpr int kSeeds = 5;
  for (int aim = 20; aim <= 60; aim += 5) {
    for (const int questions : {50, 200, 1000}) {
      int by_eye = 0, guaranteed = 0, given = 0;
      for (int seed = 1; seed <= kSeeds; ++seed) {
        const TeamPicks picks = picks_of_teams(aim / 100.0, questions, seed);
        by_eye += broken_among(picks.by_eye, picks.most_wrong);
        guaranteed += broken_among(picks.guaranteed, picks.most_wrong);
        given += static_cast<int>(picks.guaranteed.size());
      }
      EXPECT_LE(guaranteed, stats::kGuaranteeRisk * kSeeds * kTeams) << aim << " " << questions;
      if (questions <= 200)
        EXPECT_GT(by_eye, 2 * stats::kGuaranteeRisk * kSeeds * kTeams) << aim << " " << questions;
      if (questions == 1000 && aim >= 40)
        EXPECT_GT(given, kSeeds * kTeams / 2) << "it does not hold by giving none";
    }
  }
}

}  // namespace
}  // namespace demur::ui
