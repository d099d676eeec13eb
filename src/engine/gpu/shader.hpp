// Makes a kernel's WGSL from a file of shaders/. Sizes are compiled in as constants, and inner loops are
// written out, since not every WebGPU compiler keeps an indexed array in registers. Lines that start with #:
//   #include NAME             the file NAME.wgsl
//   #if COUNT, #else, #end    the first part unless COUNT is 0
//   #each x COUNT, #end       the lines COUNT times, with 0, 1, … for $x
// COUNT is a digit or a constant; a constant that is not given counts as 0.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace demur::engine {

using ShaderConstants = std::vector<std::pair<std::string_view, std::uint32_t>>;

std::string shader_source(std::string_view name, const ShaderConstants& constants);

}  // namespace demur::engine
