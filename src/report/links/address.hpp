// The fragment of the page's address: "#SCREEN/REST&SETTING=VALUE&SWITCH". docs/reference.md describes it.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "base/embedded.hpp"
#include "base/result.hpp"

namespace demur::report {

// By their version numbers. Any copy of Demur, and any zlib, reads the first. The second is shorter: it
// gives rates as counts, and is compressed with a dictionary of Demur's own names and sentences.
enum class LinkFormat { plain = 1, brief = 2 };

// schemas/link-2-dictionary.txt, compiled in. To change a byte of it is to add a format.
std::span<const EmbeddedFile> link_dictionary();

inline constexpr std::size_t kUsualLinkLength = 2000;     // that mail and chat programs all carry
inline constexpr std::size_t kMostLinkLength = 60'000;    // of its packed part
inline constexpr std::size_t kMostLinkBytes = 2'000'000;  // when unpacked

// Programs that find links in text drop a last "-" or "_". This also shows at once that a link is whole.
inline constexpr char kLinkEnd = 'z';

struct Address {
  std::string screen;  // such as "run", "result" or "lessons", or empty for the first screen
  std::string rest;
  std::map<std::string, std::string, std::less<>> settings;  // a switch has an empty value

  bool has(std::string_view name) const { return settings.contains(name); }
  bool holds_link() const { return screen == "run" || screen == "result"; }
};

// A whole URL or its fragment. It forgives what mail programs do: line breaks, escapes and a full stop.
Address read_address(std::string_view text);

// With its "#".
std::string fragment_of(const Address& address);

// A link's JSON, compressed.
struct PackedLink {
  LinkFormat format = LinkFormat::plain;
  std::string bytes;
};

Result<Address> address_holding(std::string screen, const PackedLink& packed);
Result<PackedLink> packed_in(const Address& address);

Error damaged_link();
Error oversized_link();

}  // namespace demur::report
