// Changes to an experiment that several studies need.
#pragma once

#include "run/experiment/experiment.hpp"

namespace demur::benchmarks {

// All the built-in prompts, unless it has several. A single prompt of the user's own stays beside them.
void use_several_prompts(run::Experiment& experiment);

// A lone simulated model becomes three families around its index, each in two sizes or three. The index
// goes with the family and accuracy with the size. Any other list of models stays.
void use_simulated_cast(run::Experiment& experiment, bool with_middle_size);

}  // namespace demur::benchmarks
