#include "run/schedule/contacts.hpp"

#include <algorithm>

#include "models/url.hpp"

namespace demur::run {
namespace {

// fetch() would refuse the rest, with a message that quotes the value.
bool fits_a_header(std::string_view value) {
  return std::ranges::all_of(value, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

}  // namespace

void allow(Contacts& contacts, std::string_view url) {
  if (auto origin = models::origin_of(url)) contacts.allowed.insert(std::move(*origin));
}

Result<std::string> admit(const Contacts& contacts, const models::HttpRequest& request) {
  auto origin = models::origin_of(request.url);
  if (!origin) {
    return fail("", "the address is not a plain http:// or https:// one",
                "Write it with no user name or password.");
  }
  if (!contacts.allowed.contains(*origin))
    return fail(*origin, "you have not chosen this host, so nothing was sent",
                "Name it as a model's address.");
  if (!std::ranges::all_of(request.headers,
                           [](const auto& header) { return fits_a_header(header.second); })) {
    return fail("", "the key holds a line break or another character that no key has, so nothing was sent",
                "Copy it again from the provider.");
  }
  return std::move(*origin);
}

bool has_key(const models::HttpRequest& request) {
  return request.carries_key || std::ranges::any_of(request.headers, [](const auto& header) {
           return header.first == "authorization" || header.first.ends_with("api-key");
         });
}

void record_contact(Contacts& contacts, const std::string& origin, const models::HttpRequest& request) {
  auto found = std::ranges::find_if(contacts.made, [&](const Contact& contact) {
    return contact.origin == origin && contact.purpose == request.purpose;
  });
  if (found == contacts.made.end()) found = contacts.made.insert(found, {origin, request.purpose});
  found->requests += 1;
  found->bytes += std::ssize(request.body);
  found->with_key |= has_key(request);
}

}  // namespace demur::run
