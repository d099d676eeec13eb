// The state of the page's leaderboard.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/abstention/leaderboard.hpp"
#include "ui/kit/node.hpp"
#include "ui/runs/shown_run.hpp"

namespace demur::ui {

struct LeaderboardPanel {
  std::vector<benchmarks::PublishedModel> published;  // empty until the user has asked for them
  bool loading = false;
  std::optional<Error> error;

  std::string chosen;  // a value of `ranking_options`; the first is used until the user picks one
  Result<benchmarks::Leaderboard> board;
  std::string made_from;  // what `board` was worked out from
};

// The sets of subsets to rank on. `shown` is a run of AbstentionBench, or null.
std::vector<Option> ranking_options(const LeaderboardPanel& panel, const ShownRun* shown);

// Nothing until the published results have come.
std::vector<report::Finding> place_on_board(const LeaderboardPanel& panel, const ShownRun& shown);

// Works the board out again if `ranking` or the run has changed.
void refresh_board(LeaderboardPanel& panel, const std::string& ranking, const ShownRun* shown);

}  // namespace demur::ui
