// The WebGPU back end, joined to the effects of web/engine/gpu.js.
#pragma once

#include <memory>

#include "engine/backend.hpp"
#include "host/platform/task.hpp"

namespace demur::host {

// Null where there is no WebGPU. Throws an Error where there is, but the model cannot run on it.
Task<std::unique_ptr<engine::Backend>> open_gpu_backend(engine::ModelConfig config,
                                                        engine::BackendOptions options);

}  // namespace demur::host
