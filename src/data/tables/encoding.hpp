// The bytes of a saved file as plain text.
#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"

namespace demur::data {

// From UTF-8, UTF-16 or Windows-1252 to valid UTF-8, with "\n" line ends and no byte-order marks.
Result<std::string> decode_text(std::string_view bytes, const std::string& file);

// `trim`, and also the no-break and zero-width spaces that come with text pasted from a web page.
std::string_view trim_pasted(std::string_view text);

std::string place_of_line(const std::string& file, std::size_t line);

}  // namespace demur::data
