// Which items of a dataset an experiment asks. Runs and links both choose here, so they cannot disagree.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/run.hpp"

namespace demur::run {

// The SHA-256 of the items as read.
std::string fingerprint_of(const std::vector<data::Item>& dataset);

struct ChosenItems {
  std::vector<data::Item> items;  // in the order of asking
  std::optional<Note> note;       // on what had to be judged in them
};

ChosenItems choose_items(const Experiment& experiment, std::vector<data::Item> dataset);

}  // namespace demur::run
