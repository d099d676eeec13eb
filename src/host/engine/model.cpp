#include "host/engine/model.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/result.hpp"
#include "engine/config.hpp"
#include "engine/cpu/backend.hpp"
#include "engine/gguf.hpp"
#include "engine/loading.hpp"
#include "engine/safetensors.hpp"
#include "engine/sizes.hpp"
#include "host/engine/backend_call.hpp"
#include "host/engine/gpu.hpp"
#include "host/platform/platform.hpp"
#include "host/platform/task.hpp"

namespace demur::host {
namespace {

constexpr std::uint64_t kMostJsonBytes = 16 << 20;

std::uint64_t size_of(const Json& sizes, const std::string& file) {
  if (!sizes.contains(file))
    throw Error{file, "the model has no such file",
                "Give the whole folder that the model's publisher released."};
  return static_cast<std::uint64_t>(number_of(member(sizes, file)));
}

Task<std::string> read_json_file(const Json& sizes, std::string file) {
  const std::uint64_t size = size_of(sizes, file);
  if (size > kMostJsonBytes) throw Error{file, "the file is too large", "Download the model again."};
  co_return co_await read_bytes(file, 0, size);
}

Task<std::vector<engine::WeightFile>> read_headers(const Json& sizes) {
  const std::string index = "model.safetensors.index.json";
  std::vector<std::string> names{"model.safetensors"};
  if (!sizes.contains(names[0]) && sizes.contains(index))
    names = or_throw(engine::read_shard_names(co_await read_json_file(sizes, index), index));
  std::vector<engine::WeightFile> files;
  for (const std::string& name : names) {
    const std::uint64_t size = size_of(sizes, name);
    const std::string prefix = co_await read_bytes(name, 0, engine::kSafetensorsPrefix);
    const std::uint32_t header_size = or_throw(engine::safetensors_header_size(prefix, size, name));
    const std::string header = co_await read_bytes(name, engine::kSafetensorsPrefix, header_size);
    files.push_back(or_throw(engine::read_safetensors_header(header, size, name)));
  }
  co_return files;
}

Task<std::vector<std::uint32_t>> read_end_tokens(const Json& request) {
  std::vector<std::uint32_t> tokens;
  const auto add = [&](const Json& ids) {
    // A lone number iterates as a list of one.
    for (const Json& id : ids)
      if (id.is_number_unsigned()) tokens.push_back(id.get<std::uint32_t>());
  };
  add(member(request, "end_tokens"));
  const Json& sizes = member(request, "sizes");
  for (const char* file : {"config.json", "generation_config.json"}) {
    if (!sizes.contains(file)) continue;
    const Json json = or_throw(parse_json(co_await read_json_file(sizes, file), file));
    add(member(json, "eos_token_id"));
  }
  co_return tokens;
}

Task<> stream_weights(engine::Backend& backend, const engine::LoadPlan& plan,
                      const std::vector<std::string>& files) {
  std::uint64_t done = 0;
  std::uint64_t reported = 0;
  for (const engine::WeightRead& read : plan.reads) {
    const std::string& name = files[read.file];
    const std::string bytes = co_await read_bytes(name, read.offset, read.size);
    if (bytes.size() != read.size) throw Error{name, "the file changed while it was read", "Try again."};
    engine::load_chunk(backend, read, bytes);
    done += read.size;
    if (done - reported < engine::kChunkBytes && done < plan.bytes) continue;
    reported = done;
    perform("progress", Json::array({done, plan.bytes}));
  }
  co_await BackendCall<>([&](auto finished) { backend.finish_loading(std::move(finished)); });
  co_return {};
}

Task<engine::ModelConfig> load_config(const Json& sizes) {
  const std::string file = "config.json";
  co_return or_throw(engine::read_model_config(co_await read_json_file(sizes, file), file));
}

struct Source {
  engine::ModelConfig config;
  engine::LoadPlan plan;
  std::vector<std::string> files;
};

Task<Source> open_safetensors(const Json& sizes) {
  Source source{co_await load_config(sizes)};
  const std::vector<engine::WeightFile> files = co_await read_headers(sizes);
  source.plan = or_throw(engine::plan_loading(source.config, files));
  for (const engine::WeightFile& file : files) source.files.push_back(file.name);
  co_return source;
}

Task<std::optional<Source>> open_gguf(const Json& header, const Json& sizes) {
  const std::string file = text_of(member(header, "file"));
  std::optional<engine::GgufModel> model = or_throw(engine::read_gguf(header, file, size_of(sizes, file)));
  if (!model) co_return std::nullopt;
  if (model->rope_factors_offset) {
    std::vector<float>& frequencies = model->config.rope_frequencies;
    std::vector<float> factors(frequencies.size());
    const std::string bytes =
        co_await read_bytes(file, *model->rope_factors_offset, factors.size() * sizeof(float));
    std::memcpy(factors.data(), bytes.data(), bytes.size());
    std::ranges::transform(frequencies, factors, frequencies.begin(), std::divides());
  }
  co_return Source{std::move(model->config), std::move(model->plan), {file}};
}

}  // namespace

Task<bool> is_for_engine(const Json& request) {
  const Json& sizes = member(request, "sizes");
  if (request.contains("gguf")) co_return (co_await open_gguf(member(request, "gguf"), sizes)).has_value();
  co_await load_config(sizes);
  co_return true;
}

Task<std::unique_ptr<engine::Backend>> open_backend(engine::ModelConfig config,
                                                    engine::BackendOptions options, bool on_gpu) {
  if (!on_gpu) co_return engine::make_cpu_backend(config, options);
  std::unique_ptr<engine::Backend> backend = co_await open_gpu_backend(config, options);
  if (!backend) throw Error{"", "WebGPU gave no device", "Try again, or use the CPU."};
  co_return backend;
}

Task<LoadedModel> load_model(const Json& request) {
  const Json& sizes = member(request, "sizes");
  std::optional<Source> source;
  if (request.contains("gguf")) source = co_await open_gguf(member(request, "gguf"), sizes);
  if (!source) source = co_await open_safetensors(sizes);
  const auto& [config, plan, files] = *source;
  LoadedModel model{config};
  model.options =
      engine::with_sizes(config, {.weight_bits = number_of(member(request, "weight_bits")) == 8 ? 8 : 16,
                                  .stored_type = plan.stored_type,
                                  .types = plan.types});
  const bool on_gpu = is_true(member(request, "gpu"));
  if (!on_gpu) model.options = engine::fitted_to_cpu(config, model.options);
  model.end_tokens = co_await read_end_tokens(request);
  model.backend = co_await open_backend(config, model.options, on_gpu);
  co_await stream_weights(*model.backend, plan, files);
  co_return model;
}

Task<std::string> read_bytes(std::string file, std::uint64_t offset, std::uint64_t size) {
  const Json arguments = {{"file", file}, {"offset", offset}, {"size", size}};
  Outcome outcome = co_await effect("read", arguments);
  if (!outcome.error.empty())
    throw Error{file, "the file cannot be read: " + outcome.error, "Choose or download the model again."};
  co_return std::move(outcome.bytes);
}

}  // namespace demur::host
