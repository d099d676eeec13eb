// The keys that the user has entered. A key belongs to an origin, not to a model, so no change of
// address or provider, and no run file, can take it anywhere else.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "models/secrets.hpp"

namespace demur::ui {

struct HeldKey {
  std::string typed;
  bool remember = false;
};

// By slot: an origin for its key, or an origin, a space and a name for a secret header.
using Keyring = std::map<std::string, HeldKey>;

std::string header_slot(std::string_view origin, std::string_view header);
std::string_view origin_in(std::string_view slot);
// "https://example.com", or "the header x-key at https://example.com".
std::string describe_slot(std::string_view slot);

// Its key's, then those of its secret headers. None for a model at no server.
std::vector<std::string> slots_of(const models::ModelSpec& spec);
bool holds(const Keyring& keyring, const std::string& slot);

models::Secrets secrets_for(const Keyring& keyring, const models::ModelSpec& spec);

// Empty where none is held for the origin of `url`.
std::string key_for(const Keyring& keyring, std::string_view url);

// What should be in the device's storage, by slot.
std::map<std::string, std::string> keys_to_remember(const Keyring& keyring);

}  // namespace demur::ui
