#include "models/local/engine_used.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "models/local/gguf_files.hpp"

namespace demur::models {

void add_engine_used(Json& object, const EngineUsed& used) {
  if (!used.ran_on.empty()) object["ran_on"] = used.ran_on;
  if (!used.engine.empty()) object["engine"] = used.engine;
  if (!used.weights.empty()) object["weights"] = used.weights;
}

EngineUsed read_engine_used(const Json& object) {
  return {text_of(member(object, "ran_on")), text_of(member(object, "engine")),
          text_of(member(object, "weights"))};
}

std::string describe_engine(const EngineUsed& used) {
  return used.engine.empty() || used.engine == kOwnEngine ? "Demur's engine" : used.engine;
}

std::string describe_path(const EngineUsed& used) {
  return used.engine.empty() ? used.ran_on : fmt("{} in {}", used.ran_on, describe_engine(used));
}

std::string describe_weights(const ModelSpec& spec, const EngineUsed& used) {
  if (!used.weights.empty()) return used.weights + " weights";
  return is_gguf(spec) ? "GGUF weights" : fmt("{}-bit weights", spec.weight_bits);
}

}  // namespace demur::models
