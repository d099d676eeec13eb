// What ran a local model, as a run records it and as people are told.
#pragma once

#include <string>
#include <string_view>

#include "base/json_fwd.hpp"
#include "models/model.hpp"

namespace demur::models {

inline constexpr std::string_view kOwnEngine = "Demur";

struct EngineUsed {
  std::string ran_on;   // "WebGPU (…)" or "CPU (…)"
  std::string engine;   // kOwnEngine or "llama.cpp BUILD"; empty in runs from when there was only the first
  std::string weights;  // a GGUF file's own word for them, such as "Q4_K_M"

  bool operator==(const EngineUsed&) const = default;
};

// Those of its fields that are not empty, under the same names.
void add_engine_used(Json& object, const EngineUsed& used);
EngineUsed read_engine_used(const Json& object);

// "Demur's engine" or "llama.cpp BUILD"
std::string describe_engine(const EngineUsed& used);

// "CPU (…) in Demur's engine"
std::string describe_path(const EngineUsed& used);

// "Q4_K_M weights" or "16-bit weights"
std::string describe_weights(const ModelSpec& spec, const EngineUsed& used);

}  // namespace demur::models
