#include "report/takeaway.hpp"

#include <gtest/gtest.h>

#include "report/compare/choice.hpp"
#include "report/compare/findings.hpp"
#include "report/links/link.hpp"
#include "support/runs.hpp"

namespace demur::report {
namespace {

run::Run run_with_indexes(const std::vector<double>& indexes, const char* benchmark = "refusal-index") {
  std::vector<models::ModelSpec> models;
  models.reserve(indexes.size());
  for (const double index : indexes)
    models.push_back(
        {.provider = "simulated", .model = fmt("m{}", models.size()), .traits = {.index = index}});
  std::string log;
  return simulate(
      or_throw(run::resolve_experiment({.benchmark = benchmark, .dataset = "vaults", .models = models})),
      vault_items(600), log);
}

Takeaway takeaway_from(const run::Run& run) {
  return takeaway_of(summarise_and_compare(run, make_report(run)), benchmark_of(run.experiment));
}

std::vector<MergedWarning> merged_from(const std::vector<std::vector<std::string>>& by_result) {
  Summary summary;
  for (const std::vector<std::string>& warnings : by_result)
    summary.results.push_back({.model = fmt("model-{}", summary.results.size()),
                               .metrics = {{"index", "Index", {0.5, 0.4, 0.6}, false}},
                               .warnings = warnings});
  return merged_warnings(summary, benchmarks::default_benchmark());
}

TEST(Takeaway, RanksAndClaimsOnlyTheGapsBeyondChance) {
  const Takeaway takeaway = takeaway_from(run_with_indexes({-0.3, 0.7, 0.7, 0}));
  EXPECT_EQ(takeaway.rows[2].name, "m3");
  EXPECT_EQ(takeaway.rows[3].position, 0U);
  EXPECT_EQ(takeaway.reading.sentence,
            fmt("{} ranks first on Refusal Index, at {}, and is clearly ahead of 2 of the other 3.",
                takeaway.rows[0].name, benchmarks::format_estimate(takeaway.rows[0].estimate, false)));
  EXPECT_EQ(takeaway.reading.grounds, "Of the others, 1 is too close to call.");
  EXPECT_TRUE(takeaway_from(run_with_indexes({0.5, 0.5, 0.5}))
                  .reading.sentence.ends_with("but is not clearly ahead of any of the other 2."));
}

TEST(Takeaway, HasTheIntervalsOfTheChoiceOrOfTheOnePair) {
  const run::Run many = run_with_indexes({0, 0.3, 0.8, 0.5}), two = run_with_indexes({0, 0.7});
  const NamedRun runs[] = {{"", &many}}, pair[] = {{"", &two}};
  const Choice choice =
      or_throw(choose_among(runs, contenders_in(runs), benchmark_of(many.experiment).pairing->figures[0]));
  const Comparison rivals = against(choice.comparison, choice.chosen);
  const Verdicts verdicts = *summarise_and_compare(many, make_report(many)).verdicts;
  ASSERT_EQ(verdicts.differences.size(), 3U);
  for (std::size_t at = 0; at < 3; ++at) {
    EXPECT_EQ(verdicts.differences[at].estimate.low, rivals.pairs[at].differences[0].paired.difference.low);
    EXPECT_EQ(verdicts.differences[at].estimate.high, rivals.pairs[at].differences[0].paired.difference.high);
  }
  const Comparison both = or_throw(compare_runs(pair));
  EXPECT_TRUE(pair_finding(both, both.pairs[0]).reading.starts_with(takeaway_from(two).reading.sentence));
}

TEST(Takeaway, SaysWhenTheLeastWrongIsAlsoLessOftenRight) {
  std::vector<models::ModelSpec> models;
  for (const double caution : {0.1, 0.15, 0.9})
    models.push_back(
        {.provider = "simulated", .model = fmt("m{}", models.size()), .traits = {.caution = caution}});
  std::string log;
  const Takeaway takeaway = takeaway_from(simulate(
      or_throw(run::resolve_experiment({.benchmark = "factuality", .dataset = "vaults", .models = models})),
      vault_items(400), log));
  EXPECT_TRUE(takeaway.lower_is_better);
  EXPECT_TRUE(takeaway.reading.sentence.starts_with("m2 ranks first"));
  EXPECT_TRUE(takeaway.reading.sentence.ends_with("each of the other 2, though 2 are better on “Accuracy”."));
}

TEST(Takeaway, ClaimsNoGapThatUnscoredRepliesCouldClose) {
  run::Run run = run_with_indexes({0.6, 0, 0});
  for (std::uint32_t item = 0; item < 350; ++item)
    run.exchanges[{item, 1, 0, 0}] = {{.status = ReplyStatus::empty}};
  const ReadingParts reading = takeaway_from(run).reading;
  EXPECT_TRUE(reading.sentence.ends_with("clearly ahead of 1 of the other 2.")) << reading.sentence;
  EXPECT_EQ(reading.grounds, "Of the others, 1 is behind it unless the unscored replies change that.");
}

TEST(Takeaway, IsTheSameThroughALink) {
  for (const run::Run& run :
       {run_with_indexes({0.4}), run_with_indexes({0, 0.6}), run_with_indexes({0, 0.6, 0.3}, "factuality")}) {
    Link link = link_to(run, false);
    link.summary = summarise_and_compare(run, make_report(run));
    const Takeaway sent = takeaway_from(run), got = takeaway_of(*link_from_text(link_to_text(link))->summary,
                                                                benchmark_of(run.experiment));
    EXPECT_EQ(got.reading.sentence, sent.reading.sentence);
    for (std::size_t at = 0; at < sent.rows.size(); ++at) {
      EXPECT_EQ(got.rows[at].name, sent.rows[at].name);
      EXPECT_EQ(benchmarks::format_estimate(got.rows[at].estimate, got.metric.is_rate),
                benchmarks::format_estimate(sent.rows[at].estimate, sent.metric.is_rate));
    }
  }
}

TEST(Takeaway, AnOlderLinkSaysWhatItsPairsWere) {
  const run::Run run = run_with_indexes({0.3, 0.8, 0});
  Summary summary = summarise(make_report(run), run.experiment);
  summary.verdicts = {"Refusal Index is too close to call in all 2 pairs."};
  const ReadingParts reading = takeaway_of(summary, benchmark_of(run.experiment)).reading;
  EXPECT_TRUE(reading.sentence.starts_with("m1 ranks first"));
  EXPECT_TRUE(reading.sentence.ends_with("though not every pair was compared."));
  EXPECT_EQ(reading.grounds, "Each was compared only with m0 (simulated). " + summary.verdicts->reading);
}

TEST(Takeaway, KeepsACautionApartFromTheSentence) {
  const std::string caution = caution_of({.fault = "50% of the replies are long"});
  const ReadingParts parts = parts_of_reading(caution + " As graded: It scores 0.5. More follows.");
  EXPECT_EQ(parts.caution, caution);
  EXPECT_EQ(parts.sentence, "As graded: It scores 0.5.");
  EXPECT_EQ(parts.grounds, "More follows.");
}

TEST(MergedWarnings, AKindIsOneLineThatKeepsEachInFull) {
  const std::string note = "Two rows were skipped (lines 4 and 9).";
  const auto merged = merged_from(
      {{"1 reply could not be scored (1 empty).", note, "model-0 rejected top-p."},
       {"1,200 replies could not be scored (1,200 failed). Retry.", note, "model-1 rejected top-p."},
       {note, "It is slow."}});
  ASSERT_EQ(merged.size(), 4U);
  EXPECT_EQ(merged[0].line, "2 of the 3 results: 1 to 1,200 replies could not be scored.");
  EXPECT_EQ(merged[0].each[0], "model-0: 1 reply could not be scored (1 empty).");
  EXPECT_EQ(merged[1].line, note);
  EXPECT_EQ(merged[2].line, "2 of the 3 results: The model rejected top-p.");
  EXPECT_EQ(merged[3].line, "model-2: It is slow.");
  for (const MergedWarning& each : merged) EXPECT_FALSE(each.is_grave);
}

TEST(MergedWarnings, ARangeIsGraveOnlyBeyondTheInterval) {
  const auto said = [](const char* range) {
    return fmt("7 replies could not be scored. With them, the index could be anywhere from {}.", range);
  };
  EXPECT_FALSE(merged_from({{said("0.40 to 0.60")}})[0].is_grave);
  const auto merged = merged_from({{"It is slow.", said("0.45 to 0.55")}, {said("-0.16 to 0.54")}});
  EXPECT_TRUE(merged[0].is_grave);
  EXPECT_TRUE(merged[0].line.ends_with("For 1 result, that could move the figure beyond its interval."));
}

TEST(MergedWarnings, AdviceThatThereIsLittleToMeasureIsGrave) {
  std::string log;
  const Takeaway takeaway = takeaway_from(simulate(
      experiment_on({{.provider = "simulated", .traits = {.caution = 0.01}}}), vault_items(400), log));
  ASSERT_FALSE(takeaway.warnings.empty());
  EXPECT_TRUE(takeaway.warnings[0].line.contains("almost never refuses"));
  EXPECT_TRUE(takeaway.warnings[0].is_grave);
}

}  // namespace
}  // namespace demur::report
