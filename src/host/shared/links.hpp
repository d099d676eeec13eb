// Links, packed and unpacked. Effects: `deflate` and `inflate {most}`, which take and give bytes in zlib's
// format.
#pragma once

#include <string>
#include <vector>

#include "host/platform/task.hpp"
#include "report/links/address.hpp"
#include "report/links/link.hpp"

namespace demur::host {

// Each throws Error. The first also does if the link would hold one of `keys`, as a prompt or an address
// might.
Task<report::Address> pack_link(report::Link link, std::vector<std::string> keys);
Task<report::Link> unpack_link(report::Address address);

// The one of `link_readings` that unpacks, or else the longest, whose fault is the one to tell.
Task<report::Address> whole_reading(std::vector<report::Address> readings);

}  // namespace demur::host
