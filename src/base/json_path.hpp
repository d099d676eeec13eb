// Places in a JSON value, written like data.answers[0].text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.hpp"

namespace demur {

// One step: a member's name or, in a list, a position. A negative one counts from the end, and "*" is all.
using JsonPath = std::vector<std::string>;

// It may start with "$", which alone is the whole value. A name that is not plain goes in ["quotes"].
std::optional<JsonPath> parse_json_path(std::string_view text);

// None where the path leads nowhere. They point into `root`.
std::vector<const Json*> values_at(const Json& root, const JsonPath& path);

// The path of a member of what is at `parent`.
std::string path_to_member(const std::string& parent, const std::string& name);

struct JsonLeaf {
  std::string path;
  const Json* value = nullptr;  // text, a number or a truth value
};

// The first `most`, in the order of the text.
std::vector<JsonLeaf> leaves_of(const Json& root, std::size_t most);

}  // namespace demur
