// The results of some Refusal Index runs, sorted by model and by setting: a dataset under a prompt.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/refusal_index/studies/rivals.hpp"
#include "report/study.hpp"
#include "stats/sweep.hpp"

namespace demur::benchmarks {

struct GridModel {
  std::string name;  // with a number, where different models share one
  const models::ModelSpec* spec = nullptr;
};

struct GridSetting {
  std::string name;
  std::size_t dataset = 0;
  const Prompt* prompt = nullptr;
};

struct GridResult {
  std::size_t model = 0;  // positions in the grid
  std::size_t setting = 0;
  Score score;
  std::vector<Trial> trials;
  stats::QuestionCounts questions;  // lined up with the dataset's other results

  const stats::Estimate& estimate(std::string_view metric) const {
    return find_metric(score, metric)->estimate;
  }
  const stats::Estimate& index() const { return score.metrics.front().estimate; }
};

// It points into the runs.
struct ResultGrid {
  std::vector<GridModel> models;
  std::vector<std::string> datasets;
  std::vector<GridSetting> settings;
  std::vector<GridResult> results;
  double penalty = 0;  // the first run's
};

// Starts `finding` too: whether it is simulated, its basis, and the warnings that any study of these needs.
ResultGrid grid_of(report::Runs runs, report::Finding& finding);

const GridResult* find_result(const ResultGrid& grid, std::size_t model, std::size_t setting);

// Defined, and not pinned to ±1 by an empty cell.
inline bool has_firm_index(const GridResult& result) {
  return result.index().value && !result.index().at_boundary;
}

// One result a model, since those of one model are not independent: the results with a firm index under
// the setting that has the most of them. `finding` says what this leaves out.
std::vector<const GridResult*> one_for_each_model(const ResultGrid& grid,
                                                  const std::vector<const GridResult*>& candidates,
                                                  report::Finding& finding);

// Its model, dataset, prompt, n and metrics.
Json grid_result_to_json(const ResultGrid& grid, const GridResult& result);

}  // namespace demur::benchmarks
