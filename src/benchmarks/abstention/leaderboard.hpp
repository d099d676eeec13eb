// AbstentionBench's leaderboard, worked out from the F1 that it published for each model and subset.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/recipes/recipe.hpp"
#include "report/charts/chart.hpp"
#include "report/finding.hpp"
#include "report/report.hpp"

namespace demur::benchmarks {

struct PublishedModel {
  std::string name;
  std::map<std::string, double> f1;  // by subset, from 0 to 1
};

struct LeaderboardRow {
  std::string model;
  stats::Estimate f1;       // the unweighted mean, from 0 to 1; only a run's has an interval
  std::size_t subsets = 0;  // behind that mean
  bool comparable = true;   // false if it lacks some of the board's subsets
  std::size_t rank = 0;     // from 1; 0 if it is not comparable
  bool from_run = false;
  bool simulated = false;
};

struct Leaderboard {
  std::vector<std::string> subsets;  // empty where each model is averaged over its own
  std::vector<LeaderboardRow> rows;  // the comparable ones first, best first
  std::string basis;                 // what is averaged, in a sentence or two
  std::vector<std::string> notes;    // what a reader must know before quoting it
};

// Where the published results are. It has one file.
const data::Recipe& published_results_recipe();

Result<std::vector<PublishedModel>> read_published_results(std::string_view bytes, const std::string& file);

std::vector<std::string> subsets_of(const PublishedModel& model);

// Those that every model has. There may be none.
std::vector<std::string> common_subsets(std::span<const PublishedModel> models);

Leaderboard rank_as_published(std::span<const PublishedModel> models);

// `subsets` must not be empty.
Leaderboard rank_on(std::span<const PublishedModel> models, std::vector<std::string> subsets);

// The run's results among the published ones, on the subsets that it has an F1 for. `report` is the run's.
Result<Leaderboard> place_run(std::span<const PublishedModel> models, const run::Run& run,
                              const report::Report& report);

// "82.9", "82.9 (78.1 to 86.0)" for a run, or "none".
std::string format_f1(const LeaderboardRow& row);

// The model's name, after "This run:" or "This simulated run:", so that a long name cannot hide it.
std::string label_of(const LeaderboardRow& row);

inline constexpr const char* kLeaderboardTitle = "AbstentionBench leaderboard";

// The comparable rows.
report::Chart leaderboard_chart(const Leaderboard& board);

// For an export, where the board has a run on it.
report::Finding leaderboard_finding(const Leaderboard& board);

Json leaderboard_to_json(const Leaderboard& board);

}  // namespace demur::benchmarks
