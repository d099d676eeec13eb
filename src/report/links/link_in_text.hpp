// Finding a link in what a user pasted, which mail may have wrapped, quoted and put among other words.
#pragma once

#include <string_view>
#include <vector>

#include "report/links/address.hpp"

namespace demur::report {

// The first link in `text`, or nothing. The words after a wrapped link look like more of it, so there is a
// reading for each place where it might end, the longest first. Only the right one unpacks.
std::vector<Address> link_readings(std::string_view text);

}  // namespace demur::report
