// Which values of a column are one value, typed in different ways.
#pragma once

#include <string>
#include <string_view>

namespace demur::report {

// Equal for values that differ only in case, in spacing, in invisible characters, or in having "_" or "-" for
// the space between two words. It is empty for a blank. Accents, digits and signs can change a meaning, as in
// "1.1" and "1.10" or "C" and "C++", so they count.
std::string spelling_key(std::string_view value);

}  // namespace demur::report
