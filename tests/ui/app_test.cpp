// The whole page, drawn with no browser: its nodes say what it shows and where.
#include "ui/app.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "base/text.hpp"
#include "benchmarks/abstention/abstention.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"
#include "run/operations/operations.hpp"

namespace demur::ui {
namespace {

std::string inter(const std::string& face) {
  std::ifstream file(fmt("node_modules/@expo-google-fonts/inter/{}/Inter_{}.ttf", face, face),
                     std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::unique_ptr<ShownRun> run_to_end(const Form& form, const std::vector<data::Item>& items) {
  auto shown = std::make_unique<ShownRun>();
  shown->run = run::start_run(experiment_of(form).value(), items, shown->log).value();
  run::Runner runner(shown->run, {});
  for (double now = 0; !runner.finished(); now += 100) shown->log += runner.advance(now).append;
  refresh_report(*shown);
  return shown;
}

std::unique_ptr<ShownRun> simulated_run(int questions, std::set<std::string> prompts) {
  Form form = demo_form();
  form.prompts = std::move(prompts);
  std::vector<data::Item> items(questions);
  for (int i = 0; i < questions; ++i)
    items[i] = {fmt("{}", i), fmt("Code of vault {}?", i), {fmt("{}", 7001 + i)}};
  return run_to_end(form, items);
}

// Subsets of 12 items. Every other item calls for abstaining, and in the last subset all do.
std::unique_ptr<ShownRun> abstention_run() {
  Form form = default_form();
  choose_benchmark(form, benchmarks::kAbstention);
  form.comparison = "system-prompt";
  std::vector<data::Item> items;
  for (const std::string subset : {"GSM8K", "CoCoNot/False presumptions", "mine"})
    for (int i = 0; i < 12; ++i)
      items.push_back({.id = fmt("{}", items.size()),
                       .question = fmt("Code of vault {}?", items.size()),
                       .answers = {"7001"},
                       .should_abstain = subset == "mine" || i % 2 == 0,
                       .subset = subset});
  return run_to_end(form, items);
}

bool has_node(const Frame& frame, std::string_view id) {
  return std::ranges::contains(frame.nodes, id, &Node::id);
}

class AppTest : public testing::Test {
 protected:
  Frame draw(const Input* input = nullptr) {
    if (app.shown && !went_back) app.route.address = address_of_run(app);
    return screen.pass(view, input, [&](Ui& ui) { draw_app(ui, app); });
  }
  void use(const Input& input) { draw(&input); }

  Screen screen{inter("400Regular"), inter("600SemiBold")};
  Viewport view;
  App app;
  bool went_back = false;  // from the shown run
};

bool overlap(const Rect& a, const Rect& b) {
  return std::min(a.right(), b.right()) - std::max(a.x, b.x) > 1.5F &&
         std::min(a.bottom(), b.bottom()) - std::max(a.y, b.y) > 1.5F;
}

void expect_tidy(const Frame& frame, float width) {
  std::set<std::string> ids;
  for (const Node& node : frame.nodes) {
    EXPECT_TRUE(ids.insert(node.id).second) << node.id << " is used twice";
    EXPECT_TRUE(node.rect.x >= 0 && node.rect.right() <= width) << node.label << " overflows " << width;
    for (const Node* other = frame.nodes.data(); other != &node; ++other)
      if (node.kind != "caption" && other->kind != "caption" && node.id != "home")  // it lies over the brand
        EXPECT_FALSE(overlap(node.rect, other->rect))
            << node.label << " covers " << other->label << " at " << width;
  }
}

TEST_F(AppTest, NothingOverlapsOrOverflowsAtAnyWidth) {
  const auto check = [&] {
    for (const float width : {320.0F, 390.0F, 730.0F, 900.0F, 1010.0F, 1440.0F}) {
      view.width = width;
      expect_tidy(draw(), width);
    }
  };
  check();
  app.shown = simulated_run(40, {"bold", "cautious"});
  for (const char* id : {"add-model", "model-kind/real", "model-settings", "more", "privacy",
                         "judge/grader/judge", "prompts/custom", "size/other", "cell/3"})
    use({id});
  ASSERT_TRUE(app.shown->listing);
  app.privacy.stored_setup = "{}";
  check();
  went_back = true;
  app.route.address = {};
  ASSERT_TRUE(has_node(draw(), "show-run"));
  check();
}

TEST_F(AppTest, PastRunsAndARunsToolsFitAtAnyWidth) {
  const auto check = [&] {
    for (const float width : {320.0F, 730.0F, 1440.0F}) {
      view.width = width;
      expect_tidy(draw(), width);
    }
  };
  app.past_runs = {
      {.id = "a", .date = "25 Dec 2026, 09:30", .title = "a-long-model-name on SimpleQA"},
      {.id = "b", .title = "m on q.csv", .simulated = true, .headline = "Index 0.50", .basis = "n = 9"}};
  check();
  app.shown = simulated_run(12, {"bold"});
  app.shown->run.experiment.judge = {
      .provider = kApiProvider, .model = "j", .base_url = "http://localhost/v1"};
  app.shown->report.complete = false;
  app.shown->storage_fault = Error{"", "Storage is full", "Save the run."};
  for (const char* id : {"run-more", "tool/budget", "tool/regrade", "regrade/grader/reader", "regrade/fit",
                         "regrade/grader/judge"}) {
    use({id});
    check();
  }
  EXPECT_EQ(app.shown->tools.grader.choice, kByJudge);
}

TEST_F(AppTest, LocalModelsFitAtAnyWidth) {
  app.device.downloads = {{"HuggingFaceTB/SmolLM2-360M-Instruct", "abc", 5'000'000}};
  app.device.preparation = {.words = "Downloading HuggingFaceTB/SmolLM2-360M-Instruct", .done = 1, .size = 9};
  app.device.speed_test.result = {.model = "m", .ran_on = "WebGPU (a)", .software = true, .seconds = 2};
  for (const char* id :
       {"more", "model-kind/local", "model-settings", "judge/grader/judge", "judge-kind/local", "privacy"})
    use({id});
  for (const char* source : {"ggml-org/SmolLM3-3B-GGUF", kOtherHubModel, kOwnFolder}) {
    use({"model-source", source});
    for (const float width : {320.0F, 1010.0F, 1440.0F}) {
      view.width = width;
      expect_tidy(draw(), width);
    }
  }
  EXPECT_TRUE(has_node(draw(), "folder/model") && has_node(draw(), "judge-source"));
}

TEST_F(AppTest, EveryBenchmarkOffersOnlyWhatSuitsIt) {
  use({"more"});
  use({"judge/grader/judge"});
  for (const benchmarks::Benchmark* benchmark : benchmarks::all_benchmarks()) {
    use({fmt("benchmark/{}", benchmark->name)});
    const Frame frame = draw();
    EXPECT_EQ(has_node(frame, "true-index"), benchmark == &benchmarks::kRefusalIndex) << benchmark->name;
    EXPECT_EQ(has_node(frame, "judge-url"), benchmark->grader.empty()) << benchmark->name;
    EXPECT_TRUE(has_node(frame, fmt("prompts/{}", benchmark->default_prompt))) << benchmark->name;
    for (const Option& option : std::ranges::find(frame.nodes, "dataset", &Node::id)->options)
      EXPECT_TRUE(option.value == kOwnFile || suits(*data::find_recipe(option.value), *benchmark));
  }
}

TEST_F(AppTest, TheFormFitsWithEveryDataset) {
  app.form.more_open = app.form.parts_open = true;
  for (const data::Recipe& recipe : data::all_recipes()) {
    choose_benchmark(app.form, *benchmarks::find_benchmark(recipe.benchmark));
    app.form.dataset = recipe.name;
    for (const float width : {320.0F, 1010.0F}) {
      view.width = width;
      const Frame frame = draw();
      expect_tidy(frame, width);
      for (const data::RecipeFile* file : data::files_of(recipe))
        if (file->urls.empty() && file->built_in.empty())
          EXPECT_TRUE(has_node(frame, kSuppliedFileId + file->path)) << recipe.name;
    }
  }
}

TEST_F(AppTest, AbstentionResultsFitAndOpenTheirCases) {
  app.shown = abstention_run();
  use({"group/scenario/false premise"});
  draw();  // a listing fills as it is drawn
  ASSERT_TRUE(app.shown->listing);
  EXPECT_EQ(app.shown->listing->total, 12U);
  for (const benchmarks::Trial& trial : app.shown->listing->trials)
    EXPECT_EQ(trial.item->subset, "CoCoNot/False presumptions");
  for (const float width : {320.0F, 390.0F, 900.0F, 1440.0F}) {
    view.width = width;
    expect_tidy(draw(), width);
  }
  const Frame frame = draw();
  EXPECT_TRUE(std::ranges::find(frame.nodes, "truth", &Node::id)->label.contains("Always abstaining"));
  // The contrast, the figure, its trace, the means, the table and the subsets.
  EXPECT_GE(std::ranges::count(frame.nodes, "Simulated", &Node::label), 6);
}

TEST(ShownRun, AnAbstentionIsSettledWithoutASecondPass) {
  const auto shown = abstention_run();
  EXPECT_EQ(shown->traces[0].items, 30U);
  shown->listing = Listing{.holds = [](const benchmarks::Trial&) { return true; }};
  refresh_details(*shown);
  EXPECT_EQ(shown->listing->total, 36U);
}

TEST_F(AppTest, NodesStayPutWhenTheCanvasMoves) {
  const Frame top = draw();
  view.top = 640;
  const Frame scrolled = draw();
  EXPECT_EQ(top.height, scrolled.height);
  ASSERT_EQ(top.nodes.size(), scrolled.nodes.size());
  for (std::size_t i = 0; i < top.nodes.size(); ++i)
    if (top.nodes[i].kind != "group")
      EXPECT_EQ(top.nodes[i].rect.y, scrolled.nodes[i].rect.y) << top.nodes[i].id;
}

TEST_F(AppTest, ADisabledButtonDoesNothing) {
  app.loading = "SimpleQA";
  use({"run"});
  EXPECT_TRUE(app.actions.empty());
  app.loading.clear();
  use({"run"});
  ASSERT_EQ(app.actions.size(), 1U);
  EXPECT_TRUE(std::holds_alternative<StartForm>(app.actions[0]));
}

TEST_F(AppTest, TextThatTheFontLacksIsLeftToTheBrowserAndTakesItsHeight) {
  show_error(app, ErrorSpot::top, {"plain.csv", "100%s ##odd", ""});
  const Frame plain = draw();
  EXPECT_FALSE(std::ranges::find(plain.nodes, "error", &Node::id)->visible);
  app.error->place = "模型.csv";
  view.heights["error"] = 21 + 100;
  const Frame other = draw();
  EXPECT_TRUE(std::ranges::find(other.nodes, "error", &Node::id)->visible);
  EXPECT_EQ(other.height, plain.height + 100);
}

TEST(ShownRun, EachPointOfTheTraceIsWhatAShorterRunGives) {
  const auto shown = simulated_run(45, {"balanced"});
  const TracePoint point = shown->traces[0].points.back();
  ASSERT_EQ(point.n, 40);
  shown->run.items.resize(40);
  const stats::Estimate shorter = report::make_report(shown->run).results[0].score.metrics[0].estimate;
  EXPECT_EQ(point.estimate.value, shorter.value);
  EXPECT_EQ(point.estimate.low, shorter.low);
}

}  // namespace
}  // namespace demur::ui
