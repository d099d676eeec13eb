// What must reach its own server, and never a file, a link or an error.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json_fwd.hpp"
#include "models/model.hpp"

namespace demur::models {

struct Secrets {
  Secrets() = default;
  Secrets(std::string its_key) : key(std::move(its_key)) {}
  Secrets(const char* its_key) : key(its_key) {}

  std::string key;  // goes in the header that the wire format has for it
  Headers headers;

  bool empty() const { return key.empty() && headers.empty(); }
  bool operator==(const Secrets&) const = default;
};

// Each text that must not be repeated: of "Bearer abc", also "abc".
std::vector<std::string> secret_texts(const Secrets& secrets);

// `remove_key`, for each of those.
void remove_secrets(std::string& text, const Secrets& secrets);

// Whether a header, a field or a query's parameter of this name holds a secret, beyond reasonable doubt.
bool names_a_secret(std::string_view name);

// The name of such a parameter in `url`, or of such a field at any depth of `json`, if there is one.
std::optional<std::string> secret_in_query(std::string_view url);
std::optional<std::string> secret_in_body(const Json& json);

}  // namespace demur::models
