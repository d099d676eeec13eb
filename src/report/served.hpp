// What the servers said of their own work, and where that is at odds with what was asked.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "run/run.hpp"

namespace demur::report {

// Of one model's or judge's replies.
struct Served {
  std::map<std::string, std::int64_t> models;  // how many replies each gave, of those that were named
  std::int64_t replies = 0;
  std::int64_t reasoned = 0;                     // those that show reasoning, or count tokens of it
  std::optional<std::int64_t> reasoning_tokens;  // where any reply has a count
  std::optional<double> billed_usd;
  std::int64_t billed_input_tokens = 0;
  std::int64_t billed_output_tokens = 0;
  std::vector<bool> reasoned_in_order;  // for each reply, in the order of the questions
};

Served served_in(const run::Run& run, std::uint32_t model, std::uint32_t prompt);
Served served_by_judge(const run::Run& run);

std::vector<std::string> served_warnings(const run::Run& run, std::size_t lane, const Served& served);

// For two results that asked for the same model, perhaps with other settings.
std::vector<std::string> served_differences(const models::ModelSpec& ours, const Served& before,
                                            const models::ModelSpec& theirs, const Served& after);

// "Answered by m-2026-01-15, with 1,200 reasoning tokens." Empty where the server said neither.
std::string describe(const Served& served);

// Null where the server said nothing.
Json served_to_json(const Served& served);

}  // namespace demur::report
