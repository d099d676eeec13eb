// AbstentionBench's figures, from graded trials.
#pragma once

#include "benchmarks/abstention/abstention.hpp"

namespace demur::benchmarks {

// Whether the item counts towards accuracy. The rules can match a short answer, but not a paragraph.
bool can_check_answer(const data::Item& item, bool by_judge);

// Adds a trial that is graded.
void count_trial(AbstentionCounts& counts, const Trial& trial);

Score score_abstention(std::span<const Trial> trials, const BenchmarkSettings& settings);

// In words.cpp.
std::string read_abstention(const AbstentionGroup& overall);
std::vector<std::string> abstention_warnings(const AbstentionDetails& details, const Score& score,
                                             bool by_rules);
void add_abstention_details(const Score& score, Json& result);
std::vector<FigureTable> abstention_tables(const Score& score);

}  // namespace demur::benchmarks
