#include "models/formats/events.hpp"

#include <utility>

#include "base/text.hpp"

namespace demur::models {

std::vector<Json> events_in(std::string_view body) {
  std::vector<Json> events;
  std::string data;  // an event's data may take several lines
  const auto take = [&](std::string_view text) {
    if (auto event = parse_foreign_json(text); event && event->is_object())
      events.push_back(std::move(*event));
  };
  const bool is_json_lines = trim(body).starts_with('{');
  for (const std::string_view line : split(body, '\n')) {
    if (is_json_lines && line.starts_with('{')) take(line);
    if (line.starts_with("data:")) data.append(line.substr(5)).push_back('\n');
    if (trim(line).empty() && !data.empty()) take(std::exchange(data, {}));
  }
  if (!data.empty()) take(data);
  return events;
}

void append_text(Json& whole, const Json& piece) {
  if (!piece.is_string()) return;
  if (!whole.is_string()) whole = "";
  whole.get_ref<std::string&>() += piece.get_ref<const std::string&>();
}

void append_list(Json& whole, const Json& piece) {
  if (!piece.is_array()) return;
  if (!whole.is_array()) whole = Json::array();
  for (const Json& each : piece) whole.push_back(each);
}

void take_latest(Json& whole, const Json& later, std::string_view except) {
  if (!later.is_object()) return;
  if (!whole.is_object()) whole = Json::object();
  for (const auto& [name, value] : later.get_ref<const Json::object_t&>())
    if (name != except && !value.is_null() && !(value.is_string() && text_of(value).empty()))
      whole[name] = value;
}

}  // namespace demur::models
