// Small helpers for UTF-8 strings.
#pragma once

#include <cstdint>
#include <format>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace demur {

std::string format_arguments(std::string_view pattern, std::format_args arguments);

// std::format, with its large body compiled once instead of in every file.
template <class... Arguments>
std::string fmt(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  return format_arguments(pattern.get(), std::make_format_args(arguments...));
}

std::string_view trim(std::string_view text);
std::string ascii_lower(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);
std::string listed(std::span<const std::string> parts, std::string_view last = "and");  // "a, b and c"
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// The whole of `text` as a finite number, whatever the locale.
std::optional<double> parse_number(std::string_view text);

std::string with_commas(std::int64_t number);                     // "4,326"
std::string counted(std::int64_t number, std::string_view noun);  // "1 reply", "4,326 replies"

// At most `limit` bytes, cut between characters, with "…" where text was dropped.
std::string shorten(std::string_view text, std::size_t limit);

// The name that `typed` most likely misspells, if any is close.
std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> names);

// `Did you mean "x"?` where a name is close, else `Use one of: a, b.`
std::string suggest_name(std::string_view typed, std::span<const std::string> names);

// Reads the character at `offset` and moves past it. A bad byte reads as U+FFFD.
char32_t next_code_point(std::string_view text, std::size_t& offset);
void append_utf8(std::string& text, char32_t code_point);

}  // namespace demur
