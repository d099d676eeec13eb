#include "ui/models/keyring.hpp"

#include "base/text.hpp"
#include "models/url.hpp"

namespace demur::ui {

std::string key_for(const Keyring& keyring, std::string_view url) {
  const auto origin = models::origin_of(url);
  const auto found = origin ? keyring.find(*origin) : keyring.end();
  return found == keyring.end() ? std::string() : std::string(trim(found->second.typed));
}

std::map<std::string, std::string> keys_to_remember(const Keyring& keyring) {
  std::map<std::string, std::string> keys;
  for (const auto& [origin, held] : keyring)
    if (held.remember && !trim(held.typed).empty()) keys[origin] = trim(held.typed);
  return keys;
}

}  // namespace demur::ui
