// Which hosts may be contacted, and what has gone to each.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "models/http.hpp"

namespace demur::run {

// Every request that went to one origin for one purpose.
struct Contact {
  std::string origin;
  std::string purpose;
  std::int64_t requests = 0;
  std::int64_t bytes = 0;  // of their bodies
  bool with_key = false;
};

struct Contacts {
  std::set<std::string> allowed;  // origins that the user chose
  std::vector<Contact> made;      // in order of the first request
};

void allow(Contacts& contacts, std::string_view url);

// The one place that decides whether a request may leave. Gives its origin. No error quotes a header.
Result<std::string> admit(const Contacts& contacts, const models::HttpRequest& request);

// By its headers too, so that a wire format which forgets to say so is still safe.
bool has_key(const models::HttpRequest& request);

// Never with a key, whatever the request asks for.
inline bool may_follow_redirects(const models::HttpRequest& request) {
  return request.follow_redirects && !has_key(request);
}

void record_contact(Contacts& contacts, const std::string& origin, const models::HttpRequest& request);

}  // namespace demur::run
