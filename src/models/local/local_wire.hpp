// A chat to a request for a local engine, and its answer to a reply. The bodies are those of
// `generate` in web/engine/client.js, so the runner treats the engine as one more server.
#pragma once

#include <cstdint>
#include <expected>
#include <string>

#include "models/local/engine_used.hpp"
#include "models/wire.hpp"

namespace demur::models {

bool wants_thinking(const ModelSpec& spec);

// Models that differ only in their settings for a request share one engine.
std::string engine_name(const ModelSpec& spec);

// Greedy, unless `spec` has a temperature.
Json local_settings(const ModelSpec& spec);

HttpRequest make_local_request(const ModelSpec& spec, const Chat& chat, std::uint64_t seed);

// The body is the engine's result with the fields of EngineUsed added, or `{error, fatal}`.
std::expected<Reply, Fault> read_local_response(const HttpResponse& response);
EngineUsed engine_that_ran(const HttpResponse& response);

}  // namespace demur::models
