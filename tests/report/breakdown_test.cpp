#include "report/breakdown/breakdown.hpp"

#include <gtest/gtest.h>

#include "benchmarks/recipes.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"
#include "data/recipes/recipe.hpp"
#include "support/runs.hpp"

namespace demur::report {
namespace {

const models::ModelSpec kSimulated{.provider = "simulated", .model = "simulated"};

std::vector<data::Item> with_column(int count, const std::function<std::string(int)>& value) {
  std::vector<data::Item> items = vault_items(count);
  for (int i = 0; i < count; ++i) items[i].columns.emplace_back("topic", value(i));
  return items;
}

Breakdown by(const run::Run& run, const std::string& column, const std::string& metric = "") {
  const Report report = make_report(run);
  return or_throw(
      break_down(run, report, report.results[0], or_throw(group_items(run.items, column)), metric));
}

TEST(Grouping, PoolsRareValuesAndKeepsBlanks) {
  const auto items = with_column(60, [](int i) {
    return i < 20 ? "b" : i < 45 ? "a" : i < 55 ? "" : fmt("r{}", i);
  });
  const Grouping grouping = or_throw(group_items(items, "Topic"));
  EXPECT_EQ(grouping.names, (std::vector<std::string>{"a", "b", "(blank)", "(5 others)"}));
  EXPECT_EQ(std::ranges::count(grouping.of_item, 3), 5);
  EXPECT_EQ(or_throw(group_items(items, "topic", 1)).names.size(), 8);
  EXPECT_EQ(group_items(items, "topik").error().remedy, "Did you mean \"topic\"?");
}

TEST(Grouping, BoundsTheGroupsOfAColumnWithManyValues) {
  const auto many = with_column(1000, [](int i) { return fmt("v{}", i / 10); });
  EXPECT_EQ(or_throw(group_items(many, "topic")).names.size(), kMostGroups);
  EXPECT_TRUE(useful_columns(with_column(100, [](int i) { return fmt("v{}", i); })).empty());
  const auto years = with_column(100, [](int i) { return std::to_string(950 + i); });
  EXPECT_EQ(
      or_throw(group_items(years, "topic")).names,
      (std::vector<std::string>{"950 to 969", "970 to 989", "990 to 1009", "1010 to 1029", "1030 to 1049"}));
}

TEST(Grouping, LooksInsideADictionary) {
  const auto items =
      with_column(40, [](int i) { return fmt("{{'field': 'f{}', 'urls': ['u{}']}}", i % 2, i); });
  EXPECT_EQ(useful_columns(items), std::vector<std::string>{"field"});
}

TEST(Grouping, TakesSpellingsOfOneValueAsOneGroup) {
  const auto groups_of = [](const std::vector<std::string>& values) {
    const auto count = static_cast<int>(values.size());
    return or_throw(group_items(with_column(10 * count, [&](int i) { return values[i % count]; }), "topic"));
  };
  using Names = std::vector<std::string>;
  const Grouping grouping =
      groups_of({"geo", "Geo", " Geo ", "GEO\u00A0", "\uFEFFge\u200Bo", "Art", " ", ""});
  EXPECT_EQ(grouping.names, (Names{"Geo", "Art", "(blank)"}));
  EXPECT_EQ(std::ranges::count(grouping.of_item, 0), 50);
  EXPECT_EQ(std::ranges::count(grouping.of_item, 2), 20);
  EXPECT_EQ(grouping.values, 2);
  for (const Names& same :
       {Names{"World history", "world  history", "world_history", "World-History"},
        Names{"Économie", "économie"}, Names{"География", "ГЕОГРАФИЯ"}, Names{"Łódź", "łÓDŹ"}})
    EXPECT_EQ(groups_of(same).names.size(), 1) << same[0];
  const Names different = {"C", "C++", "C#", "A-", "A", "1.1", "1.10", "-1", "1", "1-2", "1 2", "año", "ano"};
  EXPECT_EQ(groups_of(different).names.size(), different.size());
  EXPECT_TRUE(useful_columns(with_column(40, [](int i) { return i % 2 == 0 ? "Geo" : "geo"; })).empty());
}

TEST(Grouping, OffersTheMostUsefulColumnFirst) {
  std::vector<data::Item> items = vault_items(120);
  for (int i = 0; i < 120; ++i)
    items[i].columns = {{"Unnamed: 0", fmt("{}", 37 * i)},
                        {"ticket", fmt("{}", 5000 + i)},
                        {"subj_id", fmt("{}", 91 * (i / 2))},
                        {"notes", i % 3 == 0 ? fmt("see page {}", i) : ""},
                        {"source", "wiki"},
                        {"docId", fmt("d{}", i % 4)},
                        {"instructions", fmt("{}{}", std::string(80, 'x'), i % 2)},
                        {"checked", i < 3 ? "no" : "yes"},
                        {"latency", fmt("{}", 0.37 * i)},
                        {"team", fmt("t{}", i % 3)},
                        {"Topic", fmt("t{}", i % 5)}};
  EXPECT_EQ(useful_columns(items),
            (std::vector<std::string>{"Topic", "team", "latency", "checked", "docId", "instructions"}));
  EXPECT_EQ(or_throw(group_items(items, "ticket")).names.size(), 5) << "any column can be asked for by name";
}

TEST(Breakdown, ScoresEachGroupAsARunOfItsOwnWould) {
  const auto items = with_column(300, [](int i) { return i < 200 ? "big" : "small"; });
  const run::Experiment experiment = experiment_on({kSimulated});
  std::string log;
  const Breakdown breakdown = by(simulate(experiment, items, log), "topic");
  const Report alone = make_report(simulate(experiment, {items.begin() + 200, items.end()}, log));
  EXPECT_EQ(std::any_cast<benchmarks::RefusalDetails>(breakdown.groups.at(1).score.details).counts,
            std::any_cast<benchmarks::RefusalDetails>(alone.results[0].score.details).counts);
  EXPECT_FALSE(breakdown.clear_gap);
  EXPECT_TRUE(breakdown.finding.simulated);
}

TEST(Breakdown, FindsAPlantedGap) {
  std::string log;
  demur::run::Run run =
      simulate(experiment_on({kSimulated}), with_column(600, [](int i) { return fmt("t{}", i % 6); }), log);
  for (auto& [call, exchange] : run.exchanges) {
    if (run.items[call.item].columns[0].second == "t4") exchange.grade->verdict = grade::Verdict::correct;
  }
  const Breakdown breakdown = by(run, "topic", "accuracy");
  EXPECT_EQ(breakdown.groups[breakdown.clear_gap.value().higher].name, "t4");
  EXPECT_TRUE(breakdown.finding.warnings.at(0).contains("26%"));
  EXPECT_TRUE(by(run, "topic").finding.warnings.at(1).contains("undefined in 1 group"));
}

TEST(Breakdown, CoversEveryTrialOfTheOtherBenchmarks) {
  for (const auto& [benchmark, dataset, column] :
       {std::tuple{"evidence-flip", "evidence-flip", "category"}, {"abstention", "context", "topic"}}) {
    std::string log;
    const run::Experiment experiment = or_throw(run::resolve_experiment(
        {.benchmark = benchmark, .dataset = dataset, .limit = 140, .models = {kSimulated}}));
    const Breakdown breakdown =
        by(simulate(experiment, or_throw(benchmarks::read_recipe(*data::find_recipe(dataset), {})), log),
           column);
    std::int64_t n = 0;
    for (const GroupScore& group : breakdown.groups) n += group.score.n;
    EXPECT_GT(breakdown.groups.size(), 1);
    EXPECT_EQ(n, 140);
  }
}

}  // namespace
}  // namespace demur::report
