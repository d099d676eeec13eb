// Users' text, made to stay text in each format.
#pragma once

#include <string>
#include <string_view>

namespace demur::report {

// Quoted where it must be. Text that a spreadsheet would run as a formula gets an apostrophe before it.
std::string csv_text(std::string_view text);

// For HTML and SVG too. What XML cannot hold becomes U+FFFD.
std::string xml_text(std::string_view text);

// These two give one line.
std::string markdown_text(std::string_view text);
std::string latex_text(std::string_view text);

// Lower-case letters, digits and hyphens.
std::string file_stem(std::string_view text);

}  // namespace demur::report
