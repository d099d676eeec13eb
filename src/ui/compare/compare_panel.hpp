// The Compare tab's choices, and everything that it shows, worked out beforehand.
#pragma once

#include <optional>

#include "report/compare/compare.hpp"
#include "report/finding.hpp"

namespace demur::ui {

struct App;

struct ComparePanel {
  report::CompareOptions options;
  std::size_t pair = 0;   // the one in view
  std::size_t shift = 0;  // of that pair's
  std::size_t page = 0;

  std::optional<std::uint32_t> shown_edition, others_edition;  // behind `contenders`
  bool stale = true;                                           // set it after a change to `options` or `pair`
  std::vector<report::Contender> contenders;
  Result<report::Comparison> comparison;
  report::Finding overview;
  report::Finding finding;  // of the pair in view
  std::optional<Result<std::vector<report::Finding>>> choice;
};

// Does nothing unless a run or a choice has changed.
ComparePanel& refreshed_compare_panel(App& app);

// The first is the choice among all the results in view.
const Result<std::vector<report::Finding>>& choice_in_view(App& app);

}  // namespace demur::ui
