#include "run/log/reader.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "support/runs.hpp"

namespace demur::run {
namespace {

std::string small_log() {
  std::string log;
  simulate(experiment_on({{.provider = "simulated"}}), vault_items(4), log);
  return log;
}

TEST(Records, AFileCutAnywhereKeepsItsWholeLines) {
  const std::string log = small_log();
  for (std::size_t size = 0; size < log.size(); size += 13) {
    const std::string cut = log.substr(0, size);
    if (is_unbegun_run(cut)) continue;
    const auto read = read_run(cut, "r");
    ASSERT_TRUE(read) << size;
    EXPECT_EQ(read->whole_bytes, log[size] == '\n' ? size : cut.rfind('\n') + 1);
  }
}

TEST(Records, DamageInTheMiddleNamesItsLine) {
  std::string log = small_log();
  log.insert(log.find('\n') + 1, "{\"type\":\n");
  EXPECT_EQ(read_run(log, "r.jsonl").error().place, "r.jsonl, line 2");
}

TEST(Records, ALostItemLineCannotShiftTheReplies) {
  std::string log = small_log();
  const std::size_t second = log.find('\n') + 1;
  log.erase(second, log.find('\n', second) + 1 - second);
  EXPECT_EQ(read_run(log, "r").error().cause, "item 0 should come here");
}

TEST(Records, ChangedBytesGiveARunOrAnErrorWithItsPlace) {
  const std::string log = small_log();
  Random random{1};
  for (int round = 0; round < 150; ++round) {
    std::string changed = log;
    changed[random.below(log.size())] = "09-\"x\n[{"[random.below(8)];
    const auto read = read_run(changed, "r");
    if (!read) EXPECT_TRUE(read.error().place.starts_with("r, line "));
  }
}

TEST(Records, ResumingNamesAChangedDataset) {
  std::string log;
  const Experiment experiment = experiment_on({{.provider = "simulated"}});
  run::Run run = simulate(experiment, vault_items(4), log);
  std::vector<data::Item> edited = vault_items(4);
  EXPECT_TRUE(resume_run(run, experiment, edited, "r", log));
  edited[2].answers = {"1"};
  EXPECT_TRUE(resume_run(run, experiment, edited, "r", log).error().cause.contains("dataset has changed"));
}

}  // namespace
}  // namespace demur::run
