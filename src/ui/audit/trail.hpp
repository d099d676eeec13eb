// The verdicts and skips that the user has made at a desk, so that each can be taken back.
#pragma once

#include <optional>
#include <unordered_set>
#include <vector>

#include "run/run.hpp"

namespace demur::ui {

struct App;

struct Trail {
  std::vector<run::Call> steps;  // the latest last
  std::unordered_set<run::Call, run::CallHash> skipped;
};

// Gives the reply this verdict, or with none skips it.
void take_step(App& app, Trail& trail, const run::Call& call, std::optional<grade::Verdict> verdict);
void undo_step(App& app, Trail& trail);

// Whether no verdict can be given just now.
bool cannot_check(const App& app);

}  // namespace demur::ui
