// The fragment of the page's address: "#SCREEN/REST&SETTING=VALUE&SWITCH". docs/reference.md describes it.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace demur::report {

inline constexpr int kLinkVersion = 1;
inline constexpr std::size_t kUsualLinkLength = 2000;     // that mail and chat programs all carry
inline constexpr std::size_t kMostLinkLength = 60'000;    // of its packed part
inline constexpr std::size_t kMostLinkBytes = 2'000'000;  // when unpacked

struct Address {
  std::string screen;  // "run", "result", "lessons", "lesson", or empty for the first screen
  std::string rest;
  std::map<std::string, std::string, std::less<>> settings;  // a switch has an empty value

  bool has(std::string_view name) const { return settings.contains(name); }
  bool holds_link() const { return screen == "run" || screen == "result"; }
};

// A whole URL or its fragment. It forgives what mail programs do: line breaks, escapes and a full stop.
Address read_address(std::string_view text);

// With its "#".
std::string fragment_of(const Address& address);

// `packed` is a link's JSON, compressed.
Result<Address> address_holding(std::string screen, std::string_view packed);
Result<std::string> packed_in(const Address& address);

Error damaged_link();
Error oversized_link();

}  // namespace demur::report
