// Factuality in the page, and what the parts of its view share.
#pragma once

#include "benchmarks/factuality/operating_point.hpp"
#include "ui/app.hpp"

namespace demur::ui {

BenchmarkView factuality_view();

// One bar in three colours, with its words beneath, which have the id `id`.
void shares_bar(Ui& ui, const std::string& id, double right, double wrong, double declined);

// The user's aim, and the threshold that they are looking at.
struct ThresholdPanel {
  std::string kind = "wrong";  // or "cost"
  std::string most_wrong = "10";
  std::string wrong_cost = "5";
  bool was_used = false;  // an export then holds it

  std::string made_from;
  Result<benchmarks::OperatingPoint> point;
  std::vector<stats::Cut> stops;  // of the slider, from the lowest threshold
  double stop = 0;
};

Result<benchmarks::Aim> aim_of(const ThresholdPanel& panel);

void threshold_cards(Ui& ui, App& app, ThresholdPanel& panel);

}  // namespace demur::ui
