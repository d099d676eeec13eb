#include "ui/runs/recorded_run.hpp"

#include <utility>

#include "base/json.hpp"
#include "run/experiment/experiment.hpp"

namespace demur::ui {

std::optional<RecordedRun> recorded_run_of(std::string experiment) {
  const auto read = run::read_experiment(parse_json(experiment).value_or(Json()), "starter.experiment");
  if (!read) return std::nullopt;
  const std::string& name = models::label_of(read->models.front());
  return RecordedRun{std::move(experiment), name.substr(name.rfind('/') + 1)};
}

}  // namespace demur::ui
