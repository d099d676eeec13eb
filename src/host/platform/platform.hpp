// The one door from C++ to JavaScript. An effect has a name, JSON arguments and bytes; web/core.js
// hands it to the host's function of that name, and brings back a JSON value and bytes.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "host/platform/task.hpp"

// Marks a function that JavaScript calls, as `module._name`.
#ifdef __EMSCRIPTEN__
#define DEMUR_EXPORT(name) extern "C" __attribute__((used, export_name(#name)))
#else
#define DEMUR_EXPORT(name) extern "C"
#endif

namespace demur::host {

struct Outcome {
  Json value;
  std::string bytes;
  std::string error;  // what the host's function threw; empty on success
};

// `done` is called later, never from inside `perform`. Without it, the outcome is dropped.
void perform(const std::string& name, const Json& arguments, std::string_view bytes = {},
             std::function<void(Outcome)> done = {});

// The same, to await.
Task<Outcome> effect(std::string name, Json arguments, std::string bytes = {});

// For what is too large to hold: repeats an effect until it gives no bytes, and hands each lot to `take`. Its
// argument "from" is the value that it gave last, or at first 0. Gives the last outcome.
Task<Outcome> effect_in_parts(std::string name, Json arguments, std::function<void(std::string_view)> take);

// A message that JavaScript sends unasked, with `core.send(name, value, bytes)`.
// Registers its handler when defined as a constant at file level.
struct EventHandler {
  EventHandler(std::string_view name, void (*handle)(Outcome event));
};

double now_ms();

}  // namespace demur::host
