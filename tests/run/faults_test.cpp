// Seeded schedules of every fault that a run must outlive.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"
#include "run/log/reader.hpp"
#include "run/world.hpp"

namespace demur::run {
namespace {

constexpr int kItems = 6;

// Sanitizers make the native build too slow for all of them.
#ifdef __EMSCRIPTEN__
constexpr int kSchedules = 1000;
#else
constexpr int kSchedules = 40;
#endif

Experiment experiment_for(int schedule) {
  Experiment experiment = experiment_on({served("a")}, {{"bold"}, {"cautious"}});
  if (schedule % 2 == 1) experiment.models.push_back(served("b"));
  if (schedule % 3 == 1) experiment.judge = served("judge");
  experiment.repeats = schedule % 7 == 1 ? 2 : 1;
  experiment.concurrency = 1 + schedule % 11;
  return experiment;
}

// Each trial's cell, or -1, in order.
std::vector<int> cells_of(const Run& run) {
  std::vector<int> cells;
  for (std::uint32_t model = 0; model < run.experiment.models.size(); ++model) {
    for (std::uint32_t prompt = 0; prompt < run.experiment.prompts.size(); ++prompt) {
      for (const benchmarks::Trial& trial : trials_of(run, model, prompt)) {
        cells.push_back(benchmarks::cell_of(trial) ? std::to_underlying(*benchmarks::cell_of(trial)) : -1);
      }
    }
  }
  return cells;
}

Delivery with_faults(const models::HttpRequest& request, double fault_share, Random& random) {
  Delivery delivery{sound_response(request), 2000 * random.uniform()};  // the spread reorders replies
  if (random.uniform() > fault_share) return delivery;
  std::string& body = delivery.response.body;
  switch (random.below(8)) {
    case 0: delivery.response = {429, R"({"error":{"message":"Slow down"}})"}; break;
    case 1: delivery.response = {.status = 429, .retry_after_s = 3}; break;
    case 2: delivery.response = {random.below(2) == 0 ? 500 : 503, "<html>Bad gateway</html>"}; break;
    case 3: delivery.response = {.network_error = "socket hang up"}; break;
    case 4: delivery.delay_ms = 1e9; break;
    case 5: body.resize(random.below(body.size())); break;
    case 6: body = R"({"choices":[]})"; break;
    default: body = R"({"error":{"code":502,"message":"Upstream failed"}})"; break;
  }
  return delivery;
}

TEST(Faults, EveryScheduleEndsWithTheCountsOfACleanRun) {
  int crashes = 0;
  std::int64_t extra_requests = 0;
  for (int schedule = 0; schedule < kSchedules; ++schedule) {
    SCOPED_TRACE(schedule);
    const Experiment experiment = experiment_for(schedule);
    World clean;
    auto expected = clean.begin(experiment, kItems);
    clean.drive(expected);
    ASSERT_FALSE(std::ranges::contains(cells_of(expected), -1));

    Random random{static_cast<std::uint64_t>(schedule)};
    const double fault_share = 0.3 * random.uniform();
    World world{
        [&](const models::HttpRequest& request) { return with_faults(request, fault_share, random); }};
    auto run = world.begin(experiment, kItems);
    for (std::size_t left = random.below(4); left > 0; --left, ++crashes) {
      // The file is cut at any byte: in the header, among the items, or in any later record.
      const std::size_t cut = random.below(clean.file.size());
      world.drive(run, Scope::everything, [&] { return world.file.size() > cut; });
      world.file.resize(std::min(cut, world.file.size()));
      if (is_unbegun_run(world.file)) {
        world.file.clear();
        run = world.begin(experiment, kItems);
        continue;
      }
      ReadRun read = or_throw(read_run(world.file, "run"));
      world.file.resize(read.whole_bytes);
      if (!world.file.ends_with('\n')) world.file += '\n';
      run = std::move(read.run);
      or_throw(resume_run(run, experiment, vault_items(kItems), "run", world.file));
    }
    world.drive(run);

    ASSERT_EQ(cells_of(run), cells_of(expected));
    ASSERT_EQ(cells_of(or_throw(read_run(world.file, "run")).run), cells_of(expected));
    const auto is_attempt = [](std::string_view line) { return line.starts_with(R"({"type":"attempt")"); };
    ASSERT_EQ(
        std::ranges::count(world.file, '\n') - std::ranges::count_if(split(world.file, '\n'), is_attempt),
        std::ranges::count(clean.file, '\n'))
        << "a reply was stored twice";
    ASSERT_LE(world.peak, experiment.concurrency);
    extra_requests += world.requests - clean.requests;
  }
  EXPECT_GT(crashes, kSchedules);
  EXPECT_GT(extra_requests, 5 * kSchedules);
}

}  // namespace
}  // namespace demur::run
