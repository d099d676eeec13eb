#pragma once

#include "ui/app.hpp"
#include "ui/benchmarks/abstention/leaderboard_panel.hpp"

namespace demur::ui {

// AbstentionBench's published models, and the shown run among them if it is of that benchmark.
void leaderboard_view(Ui& ui, App& app, LeaderboardPanel& panel);

}  // namespace demur::ui
