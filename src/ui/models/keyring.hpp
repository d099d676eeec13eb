// The keys that the user has entered. A key belongs to an origin, not to a model, so no change of
// address or provider, and no run file, can take it anywhere else.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace demur::ui {

struct HeldKey {
  std::string typed;
  bool remember = false;
};

using Keyring = std::map<std::string, HeldKey>;  // by origin

// Empty where none is held for the origin of `url`.
std::string key_for(const Keyring& keyring, std::string_view url);

// What should be in the device's storage, by origin.
std::map<std::string, std::string> keys_to_remember(const Keyring& keyring);

}  // namespace demur::ui
