#include "host/shared/links.hpp"

#include "base/text.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {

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
  const Outcome packed = co_await effect("deflate", Json::object(), std::move(text));
  if (!packed.error.empty())
    throw Error{"The link", fmt("it cannot be compressed ({})", packed.error),
                "Use a browser from 2023 or later."};
  co_return or_throw(report::address_holding(report::screen_of(link), packed.bytes));
}

Task<report::Link> unpack_link(report::Address address) {
  const Json limit = {{"most", report::kMostLinkBytes}};
  const Outcome unpacked = co_await effect("inflate", limit, or_throw(report::packed_in(address)));
  if (!unpacked.error.empty()) throw report::damaged_link();
  if (is_true(member(unpacked.value, "too_large"))) throw report::oversized_link();
  report::Link link = or_throw(report::link_from_text(unpacked.bytes));
  if (address.screen != report::screen_of(link)) throw report::damaged_link();
  co_return link;
}

}  // namespace demur::host
