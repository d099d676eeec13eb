// A model's family and size: as the experiment gives them, or else as its name suggests.
#pragma once

#include <optional>
#include <string>

#include "models/model.hpp"

namespace demur::benchmarks {

struct Lineage {
  std::string family;  // empty where it is unknown
  std::optional<double> billions;
  bool guessed = false;  // one of them comes from the name
};

// "Qwen/Qwen2.5-7B-Instruct" is of the family "Qwen", with 7 billion parameters.
Lineage lineage_of(const models::ModelSpec& spec);

}  // namespace demur::benchmarks
