#pragma once

#include <string>

#include "run/run.hpp"

namespace demur::report {

// One of several runs that are looked at together.
struct NamedRun {
  std::string name;  // its file, or its title
  const run::Run* run = nullptr;
};

}  // namespace demur::report
