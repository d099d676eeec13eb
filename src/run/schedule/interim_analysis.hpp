// With `until`, a run asks its sample in stages, with an interim analysis after each. This is their schedule.
#pragma once

#include <cstddef>
#include <string>

#include "run/run.hpp"

namespace demur::run {

// Smaller samples give intervals that are too often narrow by luck.
inline constexpr std::size_t kFirstInterimAnalysis = 100;

// The size of the next analysis after `items`: 100, 150, 200... and from 500 on, about a tenth more.
std::size_t next_interim_analysis(std::size_t items);

// What the limit and the dataset allow.
std::size_t most_items(const Run& run);

// Those that the run file holds, asked or held back.
inline std::size_t recorded_items(const Run& run) { return run.items.size() + run.held_back.size(); }

// Makes `run.items` the first `count` of the recorded items, and holds back the rest.
void release_items(Run& run, std::size_t count);

// Like those of run/log/records.hpp. The run may now ask `items`, and `stop` says that it needs no more.
// The run file calls this record a "look", as sequential analysis also does.
void record_interim_analysis(Run& run, std::string& log, std::size_t items, bool stop);

}  // namespace demur::run
