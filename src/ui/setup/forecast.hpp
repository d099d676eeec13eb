// What the form's run would use, in words for beside the Start button.
#pragma once

#include <cstddef>
#include <string>

#include "data/recipes/recipe.hpp"
#include "ui/models/device.hpp"
#include "ui/setup/form.hpp"

namespace demur::ui {

struct Forecast {
  std::string finding;
  std::string note;
};

Forecast forecast_of(const Form& form, const Device& device = {});

// The same for an experiment that has the form's dataset.
Forecast forecast_of(const Form& form, const run::Experiment& experiment, const Device& device);

// A sentence on how long its local models would take. Empty where there is none, or that is not known.
std::string run_time_ahead(const Form& form, const run::Experiment& experiment, const Device& device);

// Some items of a dataset that ships with the page, for their length. None where it must be downloaded.
const std::vector<data::Item>& examples_of(const data::Recipe& recipe);

// Its own count, or that of its parts together. 0 where it is not known before loading.
std::size_t count_of(const data::Recipe& recipe);

}  // namespace demur::ui
