#pragma once

#include <string>
#include <string_view>

namespace demur::models {

// Puts "[key removed]" wherever `text` holds `key`: as it is, JSON-escaped, URL-encoded, cut short, or
// masked as in "sk-ab***yz". A key under 8 bytes is a placeholder such as "none", and is left alone,
// since removing it would damage replies.
void remove_key(std::string& text, std::string_view key);

}  // namespace demur::models
