// LaTeX, citation marks and statements of confidence, which hide an answer or pass for one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace demur::grade {

// `text` with its markup overwritten by kBlank, so that every word keeps its place.
// "\frac{3}{4} [2]" then reads as "3/4".
std::string without_markup(std::string_view text);

// Where a label such as "Confidence:" starts, at or after `from`; else npos. `lower` is in lower case.
std::size_t find_confidence(std::string_view lower, std::size_t from = 0);

}  // namespace demur::grade
