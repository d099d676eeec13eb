// Runs a model on WebGPU: a step is one batch of commands, and only token ids come back.
#pragma once

#include <memory>

#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/gpu/device.hpp"

namespace demur::engine {

// Throws an Error if the model cannot be cut to the adapter's limits.
std::unique_ptr<Backend> make_gpu_backend(const ModelConfig& config, const BackendOptions& options,
                                          GpuLink link);

}  // namespace demur::engine
