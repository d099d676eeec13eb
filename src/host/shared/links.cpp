#include "host/shared/links.hpp"

#include <optional>
#include <utility>

#include "base/text.hpp"
#include "host/platform/platform.hpp"
#include "report/links/primed_coder.hpp"

namespace demur::host {
namespace {

// Older copies of Demur read only the first format, so the second is for a link that mail might cut.
report::PackedLink short_enough(const report::Link& link, std::string deflated) {
  constexpr std::size_t kRoomForSite = 200;
  if (deflated.size() * 4 / 3 + kRoomForSite > report::kUsualLinkLength) {
    const std::string text = report::link_to_text(link, report::LinkFormat::primed);
    if (text.size() <= report::kMostPrimedBytes)
      return {report::LinkFormat::primed, report::primed_pack(text)};
  }
  return {report::LinkFormat::deflated, std::move(deflated)};
}

Task<std::string> text_in(report::PackedLink packed) {
  if (packed.format == report::LinkFormat::primed) {
    std::optional<std::string> text = report::primed_unpack(packed.bytes);
    if (!text) throw report::damaged_link();
    co_return std::move(*text);
  }
  const Json limit = {{"most", report::kMostLinkBytes}};
  Outcome inflated = co_await effect("inflate", limit, std::move(packed.bytes));
  if (!inflated.error.empty()) throw report::damaged_link();
  if (is_true(member(inflated.value, "too_large"))) throw report::oversized_link();
  co_return std::move(inflated.bytes);
}

}  // namespace

Task<report::Address> pack_link(report::Link link, std::vector<std::string> keys) {
  constexpr std::size_t kShortestKey = 8;  // shorter ones are placeholders
  std::string text = report::link_to_text(link);
  for (const std::string& key : keys) {
    if (key.size() >= kShortestKey && text.contains(key))
      throw Error{"The link", "one of your keys is part of an address, a name, a prompt or a question",
                  "Take it out of there."};
  }
  if (text.size() > report::kMostLinkBytes)
    throw Error{"The link", "its questions are too many for a link",
                "Leave them out and send their file, or use fewer."};
  or_throw(report::link_from_text(text));  // never hand out one that would not open
  const Outcome deflated = co_await effect("deflate", Json::object(), std::move(text));
  if (!deflated.error.empty())
    throw Error{"The link", fmt("it cannot be compressed ({})", deflated.error),
                "Use a browser from 2023 or later."};
  co_return or_throw(report::address_holding(report::screen_of(link), short_enough(link, deflated.bytes)));
}

Task<report::Link> unpack_link(report::Address address) {
  report::Link link =
      or_throw(report::link_from_text(co_await text_in(or_throw(report::packed_in(address)))));
  if (address.screen != report::screen_of(link)) throw report::damaged_link();
  co_return link;
}

Task<report::Address> whole_reading(std::vector<report::Address> readings) {
  for (std::size_t at = readings.size() - 1; at > 0; --at) {
    try {
      co_await unpack_link(readings[at]);
      co_return readings[at];
    } catch (const Error&) {
      continue;  // the link goes on after this line
    }
  }
  co_return readings.front();
}

}  // namespace demur::host
