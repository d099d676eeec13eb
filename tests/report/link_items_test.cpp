// Any set-up, through a link, asks the same items.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "data/items/item.hpp"
#include "report/links/link.hpp"
#include "run/operations/item_choice.hpp"
#include "support/runs.hpp"

namespace demur::report {
namespace {

// Uneven subsets, and families of three that lie across them.
std::vector<data::Item> own_dataset(const benchmarks::Benchmark& benchmark, Random& random) {
  std::vector<data::Item> items = vault_items(110 + static_cast<int>(random.below(60)));
  const bool has_families = random.below(2) == 0;
  for (std::size_t at = 0; at < items.size(); ++at) {
    data::Item& item = items[at];
    item.subset = fmt("subset {}", std::min<std::size_t>(random.below(5), 2));
    item.should_abstain = at % 4 == 0;
    if (has_families) item.family = fmt("family {}", at / 3);
    if (benchmark.check_item(item)) continue;
    item.evidence = {{"e1", "The register", fmt("Its code is {}.", item.answers.front())}};
    item.expected = {data::Action::answer, {"e1"}};
    item.category = "clean";
  }
  return items;
}

run::Experiment any_experiment(const benchmarks::Benchmark& benchmark, bool built_in, Random& random) {
  run::Experiment draft{.benchmark = std::string(benchmark.name),
                        .dataset = built_in ? std::string(benchmark.default_dataset) : "folder/mine.jsonl",
                        .seed = random.below(1000),
                        .repeats = random.below(4) == 0 ? 2U : 1U,
                        .models = {{.provider = "simulated"}},
                        .even_subsets = random.below(2) == 0};
  if (random.below(3) > 0) draft.limit = random.below(2) == 0 ? 1 + random.below(40) : 101 + random.below(40);
  if (random.below(2) == 0) draft.until = random.below(2) == 0 ? 0.4 : 0.01;
  draft.settings.shuffle_evidence = random.below(2) == 0;
  return or_throw(run::resolve_experiment(draft));
}

// Each item whole and in order, with what a model is sent for it.
std::vector<std::string> asked_in(const run::Run& run) {
  std::vector<std::string> asked;
  for (std::uint32_t item = 0; item < run.items.size(); ++item) {
    for (std::uint32_t repeat = 0; repeat < run.experiment.repeats; ++repeat) {
      const Chat chat = run::chat_for(run, {.item = item, .repeat = repeat});
      asked.push_back(to_text(data::item_to_json(run.items[item])) + chat.system + chat.user);
    }
  }
  return asked;
}

TEST(LinkItems, AnySetUpAsksTheSameItemsThroughALink) {
  Random random{18};
  int stopped_early = 0;
  for (int round = 0; round < 48; ++round) {
    const benchmarks::Benchmark& benchmark =
        *benchmarks::all_benchmarks()[round % benchmarks::all_benchmarks().size()];
    // A recipe's items come by its name, so these stand in for them on both sides.
    const bool built_in = random.below(4) == 0;
    const run::Experiment experiment = any_experiment(benchmark, built_in, random);
    const std::vector<data::Item> dataset = own_dataset(benchmark, random);
    const bool with_questions = random.below(4) > 0;
    SCOPED_TRACE(fmt("round {}: {}", round, to_text(run::experiment_to_json(experiment))));

    std::string log;
    const run::Run begun = or_throw(run::start_run(experiment, dataset, log));
    const run::Run sent = simulate(experiment, dataset, log);
    stopped_early += sent.held_back.empty() ? 0 : 1;
    for (const Link& made : {link_to(experiment, dataset, with_questions), link_to(begun, with_questions),
                             link_to(sent, with_questions),
                             link_to(sent, with_questions, summarise(make_report(sent), experiment))}) {
      const Link link = link_from_text(link_to_text(made)).value();
      ASSERT_EQ(link.items.empty(), built_in || !with_questions);
      const run::Run got = simulate(link.experiment, link.items.empty() ? dataset : link.items, log);
      ASSERT_TRUE(asked_in(got) == asked_in(sent));
      EXPECT_EQ(doubt_about(link, got.dataset.sha256), "");
      if (link.items.empty()) EXPECT_NE(doubt_about(link, run::fingerprint_of(vault_items(9))), "");
    }
  }
  EXPECT_GE(stopped_early, 5) << "too few set-ups stop at a margin to test that";
}

TEST(LinkItems, AFileThatCannotBeCheckedIsInDoubt) {
  run::Experiment experiment = experiment_on({{.provider = "simulated"}});
  const std::string hash = run::fingerprint_of(vault_items(9));
  EXPECT_TRUE(doubt_about(link_to(experiment, {}, false), hash).contains("no way to check"));
  experiment.dataset = "starter";
  EXPECT_EQ(doubt_about(link_to(experiment, {}, false), hash), "");
}

}  // namespace
}  // namespace demur::report
