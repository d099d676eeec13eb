// One pair of a comparison: its figures, and what could make them mislead.
#pragma once

#include "report/compare/compare.hpp"
#include "report/compare/shared_items.hpp"

namespace demur::report {

struct Sides {
  const Contender& before;
  const Contender& after;
  const run::Run& before_run;
  const run::Run& after_run;
};

struct WantedFigure {
  std::size_t position = 0;  // in Pairing::figures
  double level = 0;
};

// Fills in the counts, differences and shifts.
void measure_pair(ComparedPair& pair, const Sides& sides, const SharedItems& shared,
                  std::span<const WantedFigure> figures);

// In warnings.cpp.
std::vector<std::string> pair_warnings(const ComparedPair& pair, const Sides& sides,
                                       const SharedItems& shared);

}  // namespace demur::report
