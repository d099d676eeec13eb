#include "ui/benchmarks/abstention/leaderboard_panel.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "base/text.hpp"

namespace demur::ui {
namespace {

// Any other ranking is a published model's name.
constexpr const char* kOfRun = "/run";
constexpr const char* kAsPublished = "/published";
constexpr const char* kCommon = "/common";

std::string digest_of(const report::Report& report) {
  std::string digest =
      fmt("{} {} {} {}", report.dataset.sha256, report.items, report.grader, report.complete);
  for (const report::ModelResult& result : report.results) {
    const stats::Estimate& f1 = result.score.metrics.front().estimate;
    digest += fmt("|{} {} {} {} {} {}", result.model, result.prompt, result.simulated, result.score.n,
                  f1.value.value_or(-1), f1.low);
  }
  return digest;
}

Result<benchmarks::Leaderboard> make_board(std::span<const benchmarks::PublishedModel> models,
                                           const std::string& ranking, const ShownRun* shown) {
  if (ranking == kOfRun && shown) return benchmarks::place_run(models, shown->run, shown->report);
  if (ranking == kCommon) return benchmarks::rank_on(models, benchmarks::common_subsets(models));
  const auto model = std::ranges::find(models, ranking, &benchmarks::PublishedModel::name);
  return model == models.end() ? benchmarks::rank_as_published(models)
                               : benchmarks::rank_on(models, benchmarks::subsets_of(*model));
}

}  // namespace

std::vector<Option> ranking_options(const LeaderboardPanel& panel, const ShownRun* shown) {
  std::vector<Option> options;
  if (shown) options.push_back({kOfRun, "The subsets of this run"});
  options.push_back({kAsPublished, "Each model's own, as published"});
  const std::vector<std::string> common = benchmarks::common_subsets(panel.published);
  if (!common.empty())
    options.push_back({kCommon, fmt("The {} that all have", counted(std::ssize(common), "subset"))});
  std::set<std::vector<std::string>> offered = {common};
  for (const benchmarks::PublishedModel& model : panel.published) {
    if (offered.insert(benchmarks::subsets_of(model)).second)
      options.push_back({model.name, fmt("The {} of {}", model.f1.size(), model.name)});
  }
  return options;
}

std::vector<report::Finding> place_on_board(const LeaderboardPanel& panel, const ShownRun& shown) {
  if (panel.published.empty()) return {};
  const auto board = make_board(panel.published, kOfRun, &shown);
  return board ? std::vector{benchmarks::leaderboard_finding(*board)} : std::vector<report::Finding>();
}

void refresh_board(LeaderboardPanel& panel, const std::string& ranking, const ShownRun* shown) {
  std::string source = ranking == kOfRun && shown ? digest_of(shown->report) : ranking;
  if (source == panel.made_from) return;
  panel.board = make_board(panel.published, ranking, shown);
  panel.made_from = std::move(source);
}

}  // namespace demur::ui
