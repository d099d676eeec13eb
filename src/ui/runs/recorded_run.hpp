// The run that ships with the site, made by the command on a local model.
#pragma once

#include <optional>
#include <string>

namespace demur::ui {

inline constexpr const char* kRecordedCommand =
    "demur run datasets/recorded/starter.experiment --out datasets/recorded/starter.run";

struct RecordedRun {
  std::string experiment;  // the file's text
  std::string model;
  bool experiment_open = false;
};

// None unless `experiment` names a model.
std::optional<RecordedRun> recorded_run_of(std::string experiment);

}  // namespace demur::ui
