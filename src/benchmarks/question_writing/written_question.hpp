// A question that a model wrote from a passage: reading it, and the checks that need no model.
#pragma once

#include <string>
#include <string_view>

namespace demur::benchmarks {

struct WrittenQuestion {
  std::string question;
  std::string answer;
  std::string_view fault;  // why it cannot be used, from a few fixed sentences; empty if it can
};

inline constexpr std::string_view kNoFactFound = "The writer found no fact to ask about.";

WrittenQuestion read_written_question(std::string_view reply, std::string_view passage);

}  // namespace demur::benchmarks
