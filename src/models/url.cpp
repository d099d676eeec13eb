#include "models/url.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace demur::models {

std::optional<std::string> origin_of(std::string_view url) {
  const std::string lower = ascii_lower(url);
  const bool secure = lower.starts_with("https://");
  if (!secure && !lower.starts_with("http://")) return std::nullopt;
  const std::size_t start = secure ? 8 : 7;
  std::string origin = lower.substr(0, lower.find_first_of("/?#", start));
  const bool plain =
      origin.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:[]", start) == std::string::npos;
  if (!plain || origin.size() == start || origin[start] == ':') return std::nullopt;
  if (origin.ends_with(secure ? ":443" : ":80")) origin.erase(origin.rfind(':'));
  return origin;
}

std::string join_url(std::string_view base, std::string_view path) {
  while (base.ends_with('/')) base.remove_suffix(1);
  return fmt("{}/{}", base, path);
}

std::string host_of(std::string_view url) {
  const std::string origin = origin_of(url).value_or("");
  return origin.substr(origin.rfind('/') + 1);
}

std::string_view without_query(std::string_view url) { return url.substr(0, url.find('?')); }

std::string_view query_of(std::string_view url) {
  return url.substr(std::min(url.size(), without_query(url).size() + 1));
}

}  // namespace demur::models
