// JSON in and out. Use these, not Json::parse and Json::dump: they bound nesting, survive bad UTF-8,
// and keep the parser and the printer from being compiled into every file.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "base/json_fwd.hpp"
#include "base/result.hpp"

namespace demur {

inline constexpr int kMaxJsonDepth = 200;

// An error names `file` and the line, counting from `first_line`.
Result<Json> parse_json(std::string_view text, std::string_view file = "JSON", std::size_t first_line = 1);

// The same for what another program wrote, which may be JSON only by that program's standards. Half a
// character and a byte that is not UTF-8 read as U+FFFD, and NaN and the infinities as null.
Result<Json> parse_foreign_json(std::string_view text, std::string_view file = "JSON",
                                std::size_t first_line = 1);

// On one line, unless `indent` is given.
std::string to_text(const Json& value, int indent = -1);

// Lenient look-ups, for data whose shape is not ours: what is missing or of another type reads as
// null, "", or the fallback.
const Json& member(const Json& object, std::string_view name);
const Json& element(const Json& array, std::size_t index);
std::string text_of(const Json& value);
double number_of(const Json& value, double fallback = 0);
bool is_true(const Json& value);

}  // namespace demur
