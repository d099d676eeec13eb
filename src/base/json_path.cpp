#include "base/json_path.hpp"

#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"

namespace demur {
namespace {

void take_step(const Json& from, const std::string& step, std::vector<const Json*>& reached) {
  if (from.is_object()) {
    if (const auto found = from.find(step); found != from.end()) reached.push_back(&*found);
  } else if (from.is_array() && step == "*") {
    for (const Json& each : from) reached.push_back(&each);
  } else if (const auto number = from.is_array() ? parse_number(step) : std::nullopt) {
    const auto size = static_cast<double>(from.size());
    const double position = *number < 0 ? size + *number : *number;
    if (position >= 0 && position < size) reached.push_back(&from[static_cast<std::size_t>(position)]);
  }
}

void add_leaves(const Json& value, const std::string& path, std::size_t most, std::vector<JsonLeaf>& leaves) {
  if (value.is_null() || leaves.size() >= most) return;
  if (value.is_object()) {
    for (const auto& [name, inner] : value.get_ref<const Json::object_t&>())
      add_leaves(inner, path_to_member(path, name), most, leaves);
  } else if (value.is_array()) {
    for (std::size_t at = 0; at < value.size() && leaves.size() < most; ++at)
      add_leaves(value[at], fmt("{}[{}]", path, at), most, leaves);
  } else {
    leaves.push_back({path.empty() ? "$" : path, &value});
  }
}

}  // namespace

std::optional<JsonPath> parse_json_path(std::string_view text) {
  text = trim(text);
  if (text == "$" || text.starts_with("$.") || text.starts_with("$[")) text.remove_prefix(1);
  JsonPath path;
  while (!text.empty()) {
    if (text.starts_with("[\"")) {
      const std::size_t close = text.find("\"]", 2);
      const auto name = parse_json(text.substr(1, close));
      if (close == std::string_view::npos || !name) return std::nullopt;
      path.push_back(text_of(*name));
      text.remove_prefix(close + 2);
    } else if (text.starts_with('[')) {
      const std::size_t close = text.find(']');
      const std::string_view step = text.substr(1, close - 1);
      if (close == std::string_view::npos || (step != "*" && !parse_number(step))) return std::nullopt;
      path.emplace_back(step);
      text.remove_prefix(close + 1);
    } else {
      if (text.starts_with('.')) text.remove_prefix(1);
      path.emplace_back(text.substr(0, text.find_first_of(".[]")));
      if (path.back().empty()) return std::nullopt;
      text.remove_prefix(path.back().size());
    }
  }
  return path;
}

std::vector<const Json*> values_at(const Json& root, const JsonPath& path) {
  std::vector<const Json*> reached = {&root};
  for (const std::string& step : path)
    for (const Json* from : std::exchange(reached, {})) take_step(*from, step, reached);
  return reached;
}

std::string path_to_member(const std::string& parent, const std::string& name) {
  const bool is_plain =
      !name.empty() && name == trim(name) && name.find_first_of(".[]$") == std::string::npos;
  if (!is_plain) return fmt("{}[{}]", parent, to_text(name));
  return parent.empty() ? name : fmt("{}.{}", parent, name);
}

std::vector<JsonLeaf> leaves_of(const Json& root, std::size_t most) {
  std::vector<JsonLeaf> leaves;
  add_leaves(root, "", most, leaves);
  return leaves;
}

}  // namespace demur
