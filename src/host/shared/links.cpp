#include "host/shared/links.hpp"

#include <utility>

#include "base/text.hpp"
#include "host/platform/platform.hpp"

namespace demur::host {
namespace {

Json zlib_options(report::LinkFormat format) {
  const std::string_view dictionary = report::link_dictionary().front().bytes;
  return {{"most", report::kMostLinkBytes},
          {"dictionary", format == report::LinkFormat::brief ? dictionary : ""}};
}

Task<report::PackedLink> deflated(std::string text, report::LinkFormat format) {
  Outcome outcome = co_await effect("deflate", zlib_options(format), std::move(text));
  if (!outcome.error.empty())
    throw Error{"The link", fmt("it cannot be compressed ({})", outcome.error), "Reload, and try again."};
  co_return report::PackedLink{format, std::move(outcome.bytes)};
}

bool fits_mail(const report::PackedLink& packed) {
  constexpr std::size_t kRoomForSite = 100;
  return packed.bytes.size() * 4 / 3 + kRoomForSite <= report::kUsualLinkLength;
}

// Older copies of Demur read only the first format, so a link keeps it, and all its figures, unless giving
// them up is what gets it through mail.
Task<report::PackedLink> packed_for_mail(report::Link link) {
  constexpr auto kPlain = report::LinkFormat::plain, kBrief = report::LinkFormat::brief;
  report::PackedLink plain = co_await deflated(report::link_to_text(link), kPlain);
  if (fits_mail(plain) || plain.bytes.size() > 4 * report::kUsualLinkLength) co_return plain;
  for (const report::Link& shorter : report::ever_shorter(link)) {
    report::PackedLink brief = co_await deflated(report::link_to_text(shorter, kBrief), kBrief);
    if (fits_mail(brief)) co_return brief;
  }
  co_return plain;
}

Task<std::string> text_in(report::PackedLink packed) {
  Outcome inflated = co_await effect("inflate", zlib_options(packed.format), std::move(packed.bytes));
  if (!inflated.error.empty()) throw report::damaged_link();
  if (is_true(member(inflated.value, "too_large"))) throw report::oversized_link();
  co_return std::move(inflated.bytes);
}

}  // namespace

Task<report::Address> pack_link(report::Link link, std::vector<std::string> keys) {
  constexpr std::size_t kShortestKey = 8;  // shorter ones are placeholders
  const std::string text = report::link_to_text(link);
  for (const std::string& key : keys) {
    if (key.size() >= kShortestKey && text.contains(key))
      throw Error{"The link", "one of your keys is part of an address, a name, a prompt or a question",
                  "Take it out of there."};
  }
  if (text.size() > report::kMostLinkBytes)
    throw Error{"The link", "its questions are too many for a link",
                "Leave them out and send their file, or use fewer."};
  or_throw(report::link_from_text(text));  // never hand out one that would not open
  const report::PackedLink packed = co_await packed_for_mail(link);
  co_return or_throw(report::address_holding(report::screen_of(link), packed));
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
