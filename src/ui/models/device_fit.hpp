// Which local model suits this device, and how long one would take on it.
#pragma once

#include <optional>
#include <string>

#include "models/local/local_list.hpp"
#include "ui/models/device.hpp"

namespace demur::ui {

// One that is downloaded already, or else the best of the short list that the device can hold.
models::ModelSpec model_for_device(const Device& device);

// False only where the browser tells its memory, and that is too little.
bool may_fit(const models::ModelSpec& spec, const Device& device);

// The key in `Device::gauges` for a choice of "auto", "gpu" or "cpu". Empty while there is nothing to time.
std::string path_to_gauge(const Device& device, const std::string& choice);

// None until its path is gauged, or for a model of unknown size.
std::optional<double> seconds_to_compute(const models::ModelSpec& spec, double tokens, const Device& device);

// "under a minute", "about 15 minutes", "about 2.5 hours": no finer than the estimate is.
std::string rough_time(double seconds);

}  // namespace demur::ui
