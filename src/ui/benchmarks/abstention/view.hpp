// AbstentionBench in the page, and what the parts of its view share.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "benchmarks/abstention/abstention.hpp"
#include "ui/app.hpp"

namespace demur::ui {

inline constexpr const char* kAbstentionGroupId =
    "group/";  // begins the id of each scenario's and subset's row

BenchmarkView abstention_view();

struct ShownFigure {
  const char* name;
  const char* title;
  const char* meaning;
  stats::Estimate benchmarks::AbstentionGroup::* estimate;
};

std::span<const ShownFigure> abstention_figures();

// What always abstaining would score, for F1 alone.
std::optional<double> baseline_of(const ShownFigure& figure, const benchmarks::AbstentionGroup& group);

// Precision, where every item calls for abstaining.
bool means_nothing(const ShownFigure& figure, const benchmarks::AbstentionGroup& group);

std::string abstention_figure_text(const ShownFigure& figure, const benchmarks::AbstentionGroup& group);

// One figure by scenario and by subset. Each row opens its cases. `chosen_figure` is empty for the first.
void abstention_groups_card(Ui& ui, App& app, const benchmarks::AbstentionDetails& details,
                            std::string& chosen_figure);

}  // namespace demur::ui
