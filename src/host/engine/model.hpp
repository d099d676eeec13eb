// Loads a model from the worker's files into a back end, a few megabytes at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "host/platform/task.hpp"

namespace demur::host {

struct LoadedModel {
  engine::ModelConfig config;
  engine::BackendOptions options;
  std::vector<std::uint32_t> end_tokens;
  std::unique_ptr<engine::Backend> backend;
};

// Whether the engine runs this model, and llama.cpp need not. Throws an Error where neither can.
Task<bool> is_for_engine(const Json& request);

// On WebGPU or the CPU. Throws Error.
Task<std::unique_ptr<engine::Backend>> open_backend(engine::ModelConfig config,
                                                    engine::BackendOptions options, bool on_gpu);

// `request` has `sizes` (each file's, by name), `weight_bits`, `gpu`, `end_tokens` and, for a GGUF file,
// `gguf`: its header and its name as `file`. See web/engine/model.js.
Task<LoadedModel> load_model(const Json& request);

// Of one of the worker's files. Gives fewer bytes where it ends.
Task<std::string> read_bytes(std::string file, std::uint64_t offset, std::uint64_t size);

}  // namespace demur::host
