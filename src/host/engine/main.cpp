// The engine module's events: "check" and "load" once, then "generate" and "cancel". web/engine/model.js
// sends them.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "base/random.hpp"
#include "base/result.hpp"
#include "engine/backend.hpp"
#include "engine/batcher.hpp"
#include "engine/sizes.hpp"
#include "host/engine/backend_call.hpp"
#include "host/engine/model.hpp"
#include "host/platform/platform.hpp"
#include "host/platform/task.hpp"

namespace demur::host {
namespace {

constexpr int kGatherMs = 2;

struct Engine {
  std::unique_ptr<engine::Backend> backend;
  engine::Batcher batcher;
  std::vector<std::uint32_t> cancelled;  // held until the step in flight ends
  bool stepping = false;
};

std::unique_ptr<Engine> engine;

std::uint32_t whole(const Json& value) {
  return static_cast<std::uint32_t>(std::clamp(number_of(value), 0.0, 4e9));
}

Task<> with_memory_advice(Task<> task) {
  try {
    co_return co_await task;
  } catch (const std::bad_alloc&) {
    throw Error{"", "there is not enough memory for this model",
                "Choose a 4-bit GGUF file, 8-bit weights or a smaller model."};
  }
}

// After an error here, no request can work.
void launch_vital(Task<> task) {
  launch(with_memory_advice(std::move(task)), [](const Error& error) { perform("fail", describe(error)); });
}

Task<> check(Json request) {
  const bool own = co_await is_for_engine(request);
  perform("answer", {{"id", member(request, "id")}, {"own", own}});
  co_return {};
}

Task<> load(Json request) {
  LoadedModel model = co_await load_model(request);
  engine = std::make_unique<Engine>(
      std::move(model.backend), engine::Batcher(model.config, model.options, std::move(model.end_tokens)));
  perform("answer", {{"id", member(request, "id")},
                     {"description", engine->backend->description()},
                     {"memory", engine::model_bytes(model.config, model.options)}});
  co_return {};
}

void send_reply(const engine::TokenReply& reply) {
  const std::string_view logits(reinterpret_cast<const char*>(reply.first_logits.data()),
                                reply.first_logits.size() * sizeof(float));
  Json answer = {{"id", reply.id}, {"tokens", reply.tokens}, {"ended", reply.ended}};
  if (reply.least_logprob) answer["least_logprob"] = *reply.least_logprob;
  perform("answer", answer, logits);
}

Task<> grow_cache(std::uint32_t slots) {
  const bool grown =
      co_await BackendCall<bool>([&](auto done) { engine->backend->resize_cache(slots, std::move(done)); });
  if (grown)
    engine->batcher.on_grown(slots);
  else if (const auto refusal = engine->batcher.on_not_grown())
    perform("answer", {{"id", refusal->id}, {"error", describe(refusal->error)}});
  co_return {};
}

Task<> step_until_idle() {
  engine::Batcher& batcher = engine->batcher;
  // Requests sent together arrive one by one, and should share the first step.
  for (std::size_t seen = 0; seen != batcher.unfinished();) {
    seen = batcher.unfinished();
    co_await effect("pause", kGatherMs);
  }
  while (true) {
    for (const std::uint32_t id : std::exchange(engine->cancelled, {})) batcher.cancel(id);
    if (batcher.unfinished() == 0) break;
    if (const auto slots = batcher.slots_to_grow_to()) {
      co_await grow_cache(*slots);
      continue;
    }
    const engine::Step& step = batcher.plan();
    const engine::StepOutput output = co_await BackendCall<engine::StepOutput>(
        [&](auto done) { engine->backend->run(step, std::move(done)); });
    for (const engine::TokenReply& reply : batcher.advance(output)) send_reply(reply);
    co_await effect("pause", 0);
  }
  engine->stepping = false;
  co_return {};
}

engine::TokenRequest read_request(const Json& json) {
  engine::TokenRequest request{.id = whole(member(json, "id")),
                               .max_tokens = whole(member(json, "max_tokens")),
                               .temperature = static_cast<float>(number_of(member(json, "temperature"))),
                               .top_p = static_cast<float>(number_of(member(json, "top_p"), 1)),
                               .seed = derive_seed(0, text_of(member(json, "seed"))),
                               .want_logits = is_true(member(json, "want_logits")),
                               .want_logprobs = is_true(member(json, "want_logprobs"))};
  for (const Json& token : member(json, "prompt")) request.prompt.push_back(whole(token));
  return request;
}

const EventHandler kCheck("check", [](Outcome event) { launch_vital(check(std::move(event.value))); });
const EventHandler kLoad("load", [](Outcome event) { launch_vital(load(std::move(event.value))); });

const EventHandler kGenerate("generate", [](Outcome event) {
  if (const Result<> added = engine->batcher.add(read_request(event.value)); !added)
    perform("answer", {{"id", member(event.value, "id")}, {"error", describe(added.error())}});
  else if (!std::exchange(engine->stepping, true))
    launch_vital(step_until_idle());
});

const EventHandler kCancel("cancel", [](Outcome event) { engine->cancelled.push_back(whole(event.value)); });

}  // namespace
}  // namespace demur::host
