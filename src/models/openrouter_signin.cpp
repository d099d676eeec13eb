#include "models/openrouter_signin.hpp"

#include "base/base64.hpp"
#include "base/json.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"

namespace demur::models {
namespace {

std::string bytes_of_hex(std::string_view hex) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string bytes;
  for (std::size_t i = 0; i + 1 < hex.size(); i += 2)
    bytes += static_cast<char>(kDigits.find(hex[i]) * 16 + kDigits.find(hex[i + 1]));
  return bytes;
}

std::string query_value(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    const unsigned byte = static_cast<unsigned char>(letter);
    encoded +=
        kBase64Letters.contains(letter) || letter == '.' ? std::string(1, letter) : fmt("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace

std::string pkce_verifier(std::string_view random_bytes) { return base64_url(random_bytes); }

std::string sign_in_url(std::string_view callback_url, std::string_view verifier) {
  return fmt("{}/auth?callback_url={}&code_challenge={}&code_challenge_method=S256&key_label=Demur",
             kOpenRouterOrigin, query_value(callback_url), base64_url(bytes_of_hex(sha256_hex(verifier))));
}

HttpRequest key_request(const std::string& code, const std::string& verifier) {
  const Json body = {{"code", code}, {"code_verifier", verifier}, {"code_challenge_method", "S256"}};
  return {.method = "POST",
          .url = fmt("{}/api/v1/auth/keys", kOpenRouterOrigin),
          .headers = {{"content-type", "application/json"}},
          .body = to_text(body),
          .timeout_ms = 30'000,
          .purpose = "a sign-in code, to exchange for a key"};
}

// No error quotes the body, which might hold the key.
Result<std::string> read_key_response(const HttpResponse& response) {
  std::string key = text_of(member(parse_json(response.body).value_or(Json()), "key"));
  if (response.status == 200 && !key.empty()) return key;
  return fail("OpenRouter",
              response.status == 0 ? "it could not be reached to finish the sign-in"
                                   : fmt("it gave no key for this sign-in (HTTP {})", response.status),
              "Sign in again, or paste a key.");
}

}  // namespace demur::models
