// A WASM module that lets JavaScript drive a Backend directly, since WebGPU exists only there.
// Each event is answered by the effect "reply". See tests/e2e/support/probe.js.
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "base/json.hpp"
#include "engine/cpu/backend.hpp"
#include "host/engine/gpu.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {
namespace {

std::map<std::string, std::unique_ptr<engine::Backend>> backends;

std::unique_ptr<engine::Backend>& backend_of(const Json& value) {
  return backends[text_of(member(value, "name"))];
}
std::uint32_t whole(const Json& value) { return static_cast<std::uint32_t>(number_of(value)); }
std::uint32_t whole(const Json& value, const char* name) { return whole(member(value, name)); }
float real(const Json& value, const char* name, double fallback = 0) {
  return static_cast<float>(number_of(member(value, name), fallback));
}

void reply_error(const Error& error) { perform("reply", {{"error", describe(error)}}); }

Task<> open(Json value) {
  const engine::ModelConfig config =
      or_throw(engine::read_model_config(to_text(member(value, "config")), "config.json"));
  const engine::BackendOptions options{
      .weight_bits = static_cast<int>(whole(value, "weight_bits")),
      .stored_type = static_cast<engine::NumberType>(whole(value, "stored_type")),
      .slots = whole(value, "slots"),
      .most_step_tokens = whole(value, "most_step_tokens"),
      .most_step_samples = whole(value, "most_step_samples"),
      .half_cache = is_true(member(value, "half_cache"))};
  std::unique_ptr<engine::Backend>& backend = backend_of(value);
  if (text_of(member(value, "device")) == "cpu") {
    backend = engine::make_cpu_backend(config, options);
  } else {
    backend = co_await open_gpu_backend(config, options);
  }
  perform("reply", {{"description", backend ? backend->description() : ""}});
  co_return {};
}

const EventHandler on_open("open", [](Outcome event) { launch(open(std::move(event.value)), reply_error); });

const EventHandler on_close("close", [](Outcome event) { backend_of(event.value).reset(); });

const EventHandler on_load("load", [](Outcome event) {
  const Json& value = event.value;
  backend_of(value)->load(
      {.role = static_cast<engine::TensorRole>(whole(value, "role")),
       .layer = whole(value, "layer"),
       .first_row = whole(value, "first_row"),
       .rows = whole(value, "rows"),
       .columns = whole(value, "columns"),
       .type = static_cast<engine::NumberType>(whole(value, "type")),
       .bytes = {reinterpret_cast<const std::uint8_t*>(event.bytes.data()), event.bytes.size()}});
});

const EventHandler on_finish("finish", [](Outcome event) {
  backend_of(event.value)->finish_loading([](const Result<>& loaded) {
    loaded ? perform("reply", Json::object()) : reply_error(loaded.error());
  });
});

const EventHandler on_resize("resize", [](Outcome event) {
  backend_of(event.value)->resize_cache(whole(event.value, "slots"), [](const Result<bool>& grown) {
    grown ? perform("reply", {{"grown", *grown}}) : reply_error(grown.error());
  });
});

const EventHandler on_run("run", [](Outcome event) {
  engine::Step step{.want_logits = is_true(member(event.value, "want_logits")), .want_logprobs = true};
  for (const Json& token : member(event.value, "tokens")) {
    step.tokens.push_back({whole(token, "id"), whole(token, "position"), whole(token, "first_slot")});
  }
  for (const Json& slot : member(event.value, "slots")) step.slots.push_back(whole(slot));
  for (const Json& sample : member(event.value, "draws")) {
    step.samples.push_back({whole(sample, "token"), real(sample, "temperature"), real(sample, "top_p", 1),
                            real(sample, "uniform")});
  }
  backend_of(event.value)->run(step, [](const Result<engine::StepOutput>& output) {
    if (!output) return reply_error(output.error());
    perform("reply", {{"drawn", output->sampled}, {"logprobs", output->logprobs}},
            {reinterpret_cast<const char*>(output->logits.data()), output->logits.size() * sizeof(float)});
  });
});

}  // namespace
}  // namespace demur::host
