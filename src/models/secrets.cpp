#include "models/secrets.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "models/redact.hpp"
#include "models/url.hpp"

namespace demur::models {

std::vector<std::string> secret_texts(const Secrets& secrets) {
  std::vector<std::string> texts = {secrets.key};
  for (const auto& [name, value] : secrets.headers) {
    texts.push_back(value);
    if (value.contains(' ')) texts.push_back(value.substr(value.rfind(' ') + 1));
  }
  std::erase(texts, "");
  return texts;
}

void remove_secrets(std::string& text, const Secrets& secrets) {
  for (const std::string& secret : secret_texts(secrets)) remove_key(text, secret);
}

bool names_a_secret(std::string_view name) {
  constexpr std::string_view kEnds[] = {"authorization", "cookie",          "apikey",       "secret",
                                        "password",      "accesskey",       "secretkey",    "authkey",
                                        "functionskey",  "subscriptionkey", "accesstoken",  "authtoken",
                                        "apitoken",      "securitytoken",   "sessiontoken", "privatetoken",
                                        "bearertoken",   "credential",      "credentials"};
  std::string letters = ascii_lower(name);
  if (letters.starts_with("x-")) letters.erase(0, 2);
  std::erase_if(letters, [](char letter) { return letter == '-' || letter == '_'; });
  return letters == "token" ||
         std::ranges::any_of(kEnds, [&](std::string_view end) { return letters.ends_with(end); });
}

std::optional<std::string> secret_in_query(std::string_view url) {
  for (const std::string_view parameter : split(query_of(url), '&')) {
    std::string name = ascii_lower(parameter.substr(0, parameter.find('=')));
    // "code" is Azure Functions' key, and "sig" that of a signed address.
    if (names_a_secret(name) || name == "key" || name == "code" || name == "sig" ||
        name.ends_with("signature"))
      return name;
  }
  return std::nullopt;
}

std::optional<std::string> secret_in_body(const Json& json) {
  if (!json.is_structured()) return std::nullopt;
  for (auto entry = json.begin(); entry != json.end(); ++entry) {
    if (json.is_object() && names_a_secret(entry.key()) && !text_of(*entry).empty()) return entry.key();
    if (auto name = secret_in_body(*entry)) return name;
  }
  return std::nullopt;
}

}  // namespace demur::models
