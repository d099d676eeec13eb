#include "host/platform/platform.hpp"

#include <chrono>
#include <map>
#include <unordered_map>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// clang-format off
EM_JS(void, demur_perform, (unsigned id, const char* head, size_t head_size, const char* body, size_t body_size), {
  Module["perform"](id, head, head_size, body, body_size);
});
// clang-format on
#else
extern "C" void demur_perform(unsigned id, const char* head, size_t head_size, const char* body,
                              size_t body_size);
#endif

namespace demur::host {
namespace {

std::unordered_map<unsigned, std::function<void(Outcome)>> waiting;
unsigned last_id = 0;

// JavaScript writes a message's envelope and bytes straight into these.
std::string inbox[2];

std::map<std::string, void (*)(Outcome), std::less<>>& event_handlers() {
  static std::map<std::string, void (*)(Outcome), std::less<>> handlers;
  return handlers;
}

}  // namespace

void perform(const std::string& name, const Json& arguments, std::string_view bytes,
             std::function<void(Outcome)> done) {
  const unsigned id = done ? ++last_id : 0;
  if (done) waiting.emplace(id, std::move(done));
  const std::string head = "[\"" + name + "\"," + to_text(arguments) + "]";
  demur_perform(id, head.data(), head.size(), bytes.data(), bytes.size());
}

Task<Outcome> effect(std::string name, Json arguments, std::string bytes) {
  co_return co_await Callback<Outcome>([&](auto done) { perform(name, arguments, bytes, std::move(done)); });
}

Task<Outcome> effect_in_parts(std::string name, Json arguments, std::function<void(std::string_view)> take) {
  for (arguments["from"] = 0;;) {
    Outcome part = co_await effect(name, arguments);
    if (!part.error.empty() || part.bytes.empty()) co_return part;
    take(part.bytes);
    arguments["from"] = part.value;
  }
}

EventHandler::EventHandler(std::string_view name, void (*handle)(Outcome)) {
  event_handlers().emplace(name, handle);
}

double now_ms() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

// Null where there is no room.
DEMUR_EXPORT(demur_reserve) char* demur_reserve(int slot, std::size_t size) {
  try {
    inbox[slot].resize(size);
  } catch (const std::exception&) {
    return nullptr;
  }
  return inbox[slot].data();
}

DEMUR_EXPORT(demur_deliver) void demur_deliver() {
  Json envelope = parse_json(inbox[0]).value_or(Json::object());
  Outcome outcome;
  outcome.error = text_of(member(envelope, "error"));
  outcome.bytes = std::exchange(inbox[1], {});
  outcome.value = std::move(envelope["value"]);
  if (const auto handler = event_handlers().find(text_of(member(envelope, "event")));
      handler != event_handlers().end()) {
    handler->second(std::move(outcome));
  } else if (auto entry = waiting.extract(static_cast<unsigned>(number_of(member(envelope, "id"))))) {
    entry.mapped()(std::move(outcome));
  }
}

}  // namespace demur::host
