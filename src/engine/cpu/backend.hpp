// The back end for where there is no WebGPU. It calls every `done` at once.
#pragma once

#include <memory>

#include "engine/backend.hpp"
#include "engine/config.hpp"

namespace demur::engine {

// With a smaller cache to begin with, where that lets the model fit.
BackendOptions fitted_to_cpu(const ModelConfig& config, BackendOptions options);

// Throws an Error if the model does not fit in memory.
std::unique_ptr<Backend> make_cpu_backend(const ModelConfig& config, const BackendOptions& options);

}  // namespace demur::engine
