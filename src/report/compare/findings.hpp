// A comparison, for people and for scripts.
#pragma once

#include "base/json_fwd.hpp"
#include "report/compare/compare.hpp"
#include "report/finding.hpp"

namespace demur::report {

// "too close to call", "better"
std::string_view name_of(Ruling ruling);

// Whether it is beyond chance.
bool is_called(const Difference& difference);

// With the caution first, where grades are neither reliable nor corrected.
std::string with_caution(const Comparison& comparison, std::string reading);

// The pair must have a `break_even`, and for the first its cost: "10.8 refusals (95% interval 6.9 to 25.0)".
std::string describe_cost(const ComparedPair& pair);
std::string read_break_even(const Comparison& comparison, const ComparedPair& pair);

// "b against a"
std::string title_of(const Comparison& comparison, const ComparedPair& pair);

// "correct → wrong"
std::string title_of(const Shift& shift);

std::size_t changed_count(const ComparedPair& pair);

// Even on both sides of zero, which is what the eye compares with.
Chart difference_chart(std::string title, const std::vector<NamedEstimate>& rows, bool is_rate);

// Every pair's headline figure, for a comparison of several pairs.
Finding overview_finding(const Comparison& comparison);

// Every figure of one pair.
Finding pair_finding(const Comparison& comparison, const ComparedPair& pair);

// In json.cpp. It lists at most `most_changed` trials of each shift.
Json comparison_to_json(const Comparison& comparison, std::span<const NamedRun> runs,
                        std::size_t most_changed);

}  // namespace demur::report
