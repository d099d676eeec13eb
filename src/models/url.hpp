#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace demur::models {

// "https://host" or "http://host:8080", in lower case and without a default port.
// None for anything but a plain http(s) URL: no user name, and nothing that parsers read differently.
std::optional<std::string> origin_of(std::string_view url);

// `base` and `path` with one slash between them.
std::string join_url(std::string_view base, std::string_view path);

// With its port. Empty where it has no origin.
std::string host_of(std::string_view url);

// What comes before the "?", and what comes after it.
std::string_view without_query(std::string_view url);
std::string_view query_of(std::string_view url);

}  // namespace demur::models
