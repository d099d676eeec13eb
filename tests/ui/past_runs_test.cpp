// The titles in the list of past runs.
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "support/runs.hpp"
#include "ui/runs/past_run.hpp"
#include "ui/runs/shown_run.hpp"

namespace demur::ui {
namespace {

using SetUpChange = std::function<void(run::Experiment&)>;
using Endings = std::vector<std::string>;

// A run with the usual set-up, but for `change`.
PastRun stored_with(const SetUpChange& change) {
  ShownRun shown;
  shown.run = simulate(experiment_on({{.provider = "simulated", .model = "m"}}), vault_items(20), shown.log);
  refresh_report(shown);
  change(shown.run.experiment);
  return past_run_of({{"summary", summary_of(shown)}});
}

// What is added to each title.
Endings endings_of(std::vector<PastRun> runs) {
  const std::vector<PastRun> before = runs;
  tell_apart(runs);
  Endings endings;
  for (std::size_t at = 0; at < runs.size(); ++at)
    endings.push_back(runs[at].title.substr(before[at].title.size()));
  return endings;
}

TEST(PastRuns, TitlesGainWhatTellsThemApart) {
  const PastRun usual = stored_with([](auto&) {});
  const PastRun reseeded = stored_with([](auto& experiment) { experiment.seed = 2; });
  const PastRun warm = stored_with([](auto& experiment) { experiment.models[0].temperature = 0.7; });
  const PastRun bold = stored_with([](auto& experiment) { experiment.prompts[0].name = "bold"; });
  EXPECT_EQ(endings_of({usual}), Endings{""});
  EXPECT_EQ(endings_of({usual, warm}), (Endings{" · default temperature", " · temperature 0.7"}));
  EXPECT_EQ(endings_of({bold, reseeded, usual}),
            (Endings{" · prompt bold", " · prompt balanced · seed 2", " · prompt balanced · seed 1"}));
  const auto worded = [](const char* end) {
    return stored_with([=](auto& experiment) {
      experiment.prompts[0].system =
          std::string("You are a helpful assistant, who answers in a few words. ") + end;
    });
  };
  const Endings endings = endings_of({worded("Never guess."), worded("Always guess.")});
  EXPECT_TRUE(endings[0].ends_with("Never guess.”") && endings[1].ends_with("Always guess.”")) << endings[0];
  const auto beside = [](const char* other) {
    return stored_with(
        [=](auto& experiment) { experiment.models.push_back({.provider = "openai", .model = other}); });
  };
  EXPECT_EQ(endings_of({beside("org/a"), beside("org/b")}), (Endings{" · m and a", " · m and b"}));
}

TEST(PastRuns, RunsWithOneSetUpOrNoneStoredAreNumberedFromTheOldest) {
  const PastRun usual = stored_with([](auto&) {});
  const PastRun released = past_run_of({{"summary", {{"title", usual.title}}}});
  EXPECT_EQ(endings_of({usual, usual, released}), (Endings{" · run 3", " · run 2", " · run 1"}));
}

}  // namespace
}  // namespace demur::ui
