// The tiny models in tests/fixtures/models, on the CPU, with what transformers computed for them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"
#include "engine/backend.hpp"
#include "engine/config.hpp"
#include "engine/cpu/backend.hpp"
#include "engine/loading.hpp"
#include "engine/safetensors.hpp"
#include "support/files.hpp"

namespace demur::engine {

struct ReferenceCase {
  std::vector<std::uint32_t> prompt_ids;
  std::vector<float> logits;
  std::vector<std::uint32_t> greedy_ids;
};

struct ReferenceModel {
  ModelConfig config;
  std::unique_ptr<Backend> backend;
  std::vector<ReferenceCase> cases;
};

inline ReferenceModel load_reference_model(const std::string& name, int weight_bits = 16) {
  const std::string folder = "tests/fixtures/models/" + name;
  ReferenceModel model{or_throw(read_model_config(read_test_file(folder + "/config.json").value(), name))};

  std::vector<std::string> contents;
  std::vector<WeightFile> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".safetensors") continue;
    const std::string_view bytes = contents.emplace_back(read_test_file(entry.path()).value());
    const auto size = or_throw(safetensors_header_size(bytes, bytes.size(), name));
    files.push_back(
        or_throw(read_safetensors_header(bytes.substr(kSafetensorsPrefix, size), bytes.size(), name)));
  }
  // Small chunks, so that the larger tensors arrive in several.
  const LoadPlan plan = or_throw(plan_loading(model.config, files, 4096));
  model.backend = make_cpu_backend(model.config, {weight_bits, plan.stored_type, 512, 512, 16});
  for (const WeightRead& read : plan.reads)
    load_chunk(*model.backend, read, std::string_view(contents[read.file]).substr(read.offset, read.size));
  model.backend->finish_loading([](const Result<>& done) { or_throw(done); });

  const Json expected = or_throw(parse_json(read_test_file(folder + "/expected.json").value()));
  for (const Json& each : expected.at("cases")) {
    model.cases.push_back({each.at("prompt_ids").get<std::vector<std::uint32_t>>(),
                           each.at("logits").get<std::vector<float>>(),
                           each.at("greedy_ids").get<std::vector<std::uint32_t>>()});
  }
  return model;
}

}  // namespace demur::engine
