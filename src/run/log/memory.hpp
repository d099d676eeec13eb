// What a run holds in memory, which is 4 GB at most for WebAssembly. Its file may be far larger.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/result.hpp"
#include "run/run.hpp"

namespace demur::run {

// Reasoning is most of a large run, and is never graded. Beyond this much, only the file keeps it.
inline constexpr std::uint64_t kMostReasoningBytes = 64'000'000;
inline constexpr std::string_view kReasoningInFile =
    "(In a run this large, only the run file holds the reasoning.)";

// A run pauses at the first, so that it can always be opened again. No file opens past the second.
inline constexpr std::uint64_t kMostBytesToRun = 2'500'000'000;
inline constexpr std::uint64_t kMostBytesToOpen = 3'200'000'000;

// Counts a reply that the run is about to hold, and takes out its reasoning if there is no room for that.
void make_room_for(Run& run, Reply& reply);

Error out_of_room(std::uint64_t limit);

}  // namespace demur::run
