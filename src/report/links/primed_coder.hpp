// The compression of links of format 2. Deflate starts from nothing, and spends over 4 bits on a digit, which
// leaves a link of ten results too long for mail. This coder has first read schemas/link-2-primer.txt, so
// that Demur's own field names and sentences cost almost nothing. Any other text still comes back exactly.
//
// The primer and every constant of the coder are part of the format. To change either is to add a format.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/embedded.hpp"

namespace demur::report {

inline constexpr std::size_t kMostPrimedBytes = 65'535;

// `text` has at most kMostPrimedBytes.
std::string primed_pack(std::string_view text);

// None if the bytes were cut off or changed.
std::optional<std::string> primed_unpack(std::string_view packed);

// Compiled in.
std::span<const EmbeddedFile> link_primer();

}  // namespace demur::report
