#include "run/experiment/fields.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace demur::run {

Fields::Fields(const Json& object, std::string file, std::string path, const std::vector<std::string>& known)
    : object_(object), file_(std::move(file)), path_(std::move(path)) {
  if (!object.is_object()) reject("", "this is not a JSON object", "Write it as { \"name\": value, ... }.");
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (std::ranges::contains(known, name)) continue;
    const std::string lower = ascii_lower(name);
    const bool holds_key = lower == "key" || lower == "api_key" || lower == "apikey" || lower == "token";
    reject(shorten(name, 60), "there is no such field",
           holds_key
               ? "Keep keys out of files: put it in an environment variable, and name that in \"key_env\"."
               : suggest_name(name, known));
  }
}

std::string Fields::required_text(std::string_view name, std::string_view example) const {
  std::string value = text(name).value_or("");
  if (trim(value).empty()) reject(name, "this is missing", fmt("Add it, such as \"{}\".", example));
  return value;
}

std::optional<std::string> Fields::text(std::string_view name) const {
  const Json& value = (*this)[name];
  if (value.is_null()) return std::nullopt;
  if (!value.is_string()) reject(name, "this is not text", "Put it in double quotes.");
  return text_of(value);
}

bool Fields::flag(std::string_view name) const {
  const Json& value = (*this)[name];
  if (!value.is_null() && !value.is_boolean())
    reject(name, "this is not true or false", "Write one of them, without quotes.");
  return is_true(value);
}

std::optional<double> Fields::number(std::string_view name, double least, double most) const {
  const Json& value = (*this)[name];
  if (value.is_null()) return std::nullopt;
  const double number = number_of(value, NAN);
  if (!(number >= least && number <= most)) {
    reject(name, value.is_number() ? fmt("{} is out of range", number) : "this is not a number",
           fmt("Give a number from {} to {}, without quotes.", least, most));
  }
  return number;
}

std::optional<std::int64_t> Fields::whole_number(std::string_view name, std::int64_t least,
                                                 std::int64_t most) const {
  const auto value = number(name, static_cast<double>(least), static_cast<double>(most));
  if (!value) return std::nullopt;
  if (*value != std::floor(*value)) reject(name, fmt("{} is not a whole number", *value), "Round it.");
  return static_cast<std::int64_t>(*value);
}

void Fields::reject(std::string_view name, std::string cause, std::string remedy) const {
  const std::string field = fmt("{}{}{}", path_, path_.empty() || name.empty() ? "" : ".", name);
  std::string place = field.empty() ? file_ : fmt("{}{}\"{}\"", file_, file_.empty() ? "" : ", ", field);
  throw Error{std::move(place), std::move(cause), std::move(remedy)};
}

}  // namespace demur::run
