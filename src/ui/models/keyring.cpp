#include "ui/models/keyring.hpp"

#include "base/text.hpp"
#include "models/url.hpp"

namespace demur::ui {

std::string header_slot(std::string_view origin, std::string_view header) {
  return fmt("{} {}", origin, header);
}

std::string_view origin_in(std::string_view slot) { return slot.substr(0, slot.find(' ')); }

std::string describe_slot(std::string_view slot) {
  return slot.contains(' ') ? fmt("the header {} at {}", slot.substr(slot.find(' ') + 1), origin_in(slot))
                            : std::string(slot);
}

std::vector<std::string> slots_of(const models::ModelSpec& spec) {
  const auto origin = models::origin_of(spec.base_url);
  if (!origin) return {};
  std::vector<std::string> slots = {*origin};
  for (const auto& [name, variable] : spec.header_env) slots.push_back(header_slot(*origin, name));
  return slots;
}

bool holds(const Keyring& keyring, const std::string& slot) {
  const auto found = keyring.find(slot);
  return found != keyring.end() && !trim(found->second.typed).empty();
}

models::Secrets secrets_for(const Keyring& keyring, const models::ModelSpec& spec) {
  models::Secrets secrets = key_for(keyring, spec.base_url);
  for (const std::string& slot : slots_of(spec))
    if (slot.contains(' ') && holds(keyring, slot))
      secrets.headers[slot.substr(slot.find(' ') + 1)] = trim(keyring.at(slot).typed);
  return secrets;
}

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
