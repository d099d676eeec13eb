// Which items two runs have in common. Ids and positions differ between files, so content decides.
#pragma once

#include <cstdint>
#include <vector>

#include "run/run.hpp"

namespace demur::report {

struct SharedItem {
  std::uint32_t before = 0;  // positions in each run's items
  std::uint32_t after = 0;
  std::uint32_t cluster = 0;  // from 0; the same for copies of one item, and where asked for a family
};

struct SharedItems {
  std::vector<SharedItem> items;  // in the order of `before`
  std::size_t clusters = 0;
  std::size_t relabelled = 0;  // not shared: they ask the same, but expect another reply
};

// Items match when they ask the same and expect the same. Each matches at most one.
SharedItems shared_items(const run::Run& before, const run::Run& after, bool cluster_by_family);

}  // namespace demur::report
