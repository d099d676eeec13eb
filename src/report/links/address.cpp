#include "report/links/address.hpp"

#include <algorithm>
#include <utility>

#include "base/base64.hpp"
#include "base/text.hpp"

namespace demur::report {
namespace {

std::string tidied(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kEscapes[] = {
      {"%2F", "/"}, {"%2f", "/"}, {"&amp;", "&"}, {"%26", "&"}, {"%3D", "="}, {"%3d", "="},
      {"%20", ""},  {"%0A", ""},  {"%0D", ""},    {"%3E", ""},  {"%09", ""},  {"%C2%A0", ""}};
  std::string plain(text);
  std::erase_if(plain,
                [](char letter) { return static_cast<unsigned char>(letter) <= ' ' || letter == '>'; });
  for (const auto& [escape, letter] : kEscapes) plain = replace_all(plain, escape, letter);
  plain.erase(plain.find_last_not_of(".,;:!?)]\"'") + 1);
  return plain;
}

}  // namespace

Address read_address(std::string_view text) {
  const std::size_t mark = text.find('#');
  if (mark == std::string_view::npos) return {};
  const std::string plain = tidied(text.substr(mark + 1));
  Address address;
  bool is_first = true;
  for (const std::string_view part : split(plain, '&')) {
    const std::size_t cut = std::min(part.find(is_first ? '/' : '='), part.size());
    std::string name(part.substr(0, cut)), value(part.substr(std::min(cut + 1, part.size())));
    if (std::exchange(is_first, false))
      address = {std::move(name), std::move(value)};
    else if (!name.empty())
      address.settings[std::move(name)] = std::move(value);
  }
  return address;
}

std::string fragment_of(const Address& address) {
  std::string text = fmt("#{}{}{}", address.screen, address.rest.empty() ? "" : "/", address.rest);
  for (const auto& [name, value] : address.settings)
    text += fmt("&{}{}{}", name, value.empty() ? "" : "=", value);
  return text;
}

Result<Address> address_holding(std::string screen, const PackedLink& packed) {
  Address address{std::move(screen),
                  fmt("{}/{}{}", std::to_underlying(packed.format), base64_url(packed.bytes), kLinkEnd)};
  if (address.rest.size() <= kMostLinkLength) return address;
  return fail("The link",
              fmt("it would have {} characters, and a link holds {}", with_commas(std::ssize(address.rest)),
                  with_commas(kMostLinkLength)),
              "Leave the questions out and send their file, or use fewer.");
}

Result<PackedLink> packed_in(const Address& address) {
  const std::string_view rest = address.rest;
  const std::size_t slash = rest.find('/');
  const double version = parse_number(rest.substr(0, slash)).value_or(0);
  if (version > std::to_underlying(LinkFormat::brief))
    return fail("This link", fmt("a newer Demur made it (version {})", version),
                "Close Demur's other tabs and reload, or update your copy.");
  if (rest.size() > kMostLinkLength) return std::unexpected(oversized_link());
  if ((version != 1 && version != 2) || slash == std::string_view::npos || !rest.ends_with(kLinkEnd))
    return std::unexpected(damaged_link());
  auto packed = from_base64_url(rest.substr(slash + 1, rest.size() - slash - 2));
  if (!packed) return std::unexpected(damaged_link());
  return PackedLink{version == 1 ? LinkFormat::plain : LinkFormat::brief, std::move(*packed)};
}

Error damaged_link() {
  return {"This link", "it was cut off or changed on its way",
          "Copy the whole of it into the address bar, or ask for it again."};
}

Error oversized_link() {
  return {"This link", "it holds more than any link that Demur makes",
          "Ask for the experiment or the run as a file."};
}

}  // namespace demur::report
