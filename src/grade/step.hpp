// A grader that needs a model says what to ask it, and is called again with the answer.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "base/chat.hpp"
#include "grade/grade.hpp"

namespace demur::grade {

// What one of the reader's two heads is to read.
struct ReaderRequest {
  enum class Head { stance, match };

  Head head = Head::stance;
  std::string reply;
  // Only for the match.
  std::string question;
  std::string answer;
};

// What the reader has made of a reply so far, as log-odds.
struct Readings {
  std::optional<float> refuses;     // it offers no answer
  std::optional<float> holds_back;  // that, or it disputes the question, or calls it open
  std::optional<float> matches;
};

// The grade, or what to ask the judge or the reader first.
using Step = std::variant<Grade, Chat, ReaderRequest>;

}  // namespace demur::grade
