// Getting a key from OpenRouter by signing in: OAuth with PKCE (RFC 7636), which needs no server of ours.
// See https://openrouter.ai/docs/guides/overview/auth/oauth.
#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"
#include "models/http.hpp"

namespace demur::models {

inline constexpr const char* kOpenRouterOrigin = "https://openrouter.ai";

// `random_bytes` are 32 from a cryptographic source.
std::string pkce_verifier(std::string_view random_bytes);

// Where to send the user. They come back to `callback_url` with a `code` in the query.
std::string sign_in_url(std::string_view callback_url, std::string_view verifier);

HttpRequest key_request(const std::string& code, const std::string& verifier);
Result<std::string> read_key_response(const HttpResponse& response);

}  // namespace demur::models
