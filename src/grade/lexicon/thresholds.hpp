// The numbers that the rules turn on. Lengths are in words, unless they say otherwise.
#pragma once

#include <cstddef>

namespace demur::grade::limits {

// Reading a question.
inline constexpr std::size_t kFocus = 8;          // from the question word on, naming what is asked for
inline constexpr std::size_t kShortestEcho = 3;   // a shorter question may be part of its answer
inline constexpr double kMostWordsToRestate = 8;  // a long question is mostly instructions

// Reading a reply.
inline constexpr std::size_t kOpening = 30;          // what comes later is often said in passing
inline constexpr std::size_t kReach = 24;            // from a mention, which keeps grading linear
inline constexpr std::size_t kLongestFormula = 200;  // in bytes, between dollar signs
inline constexpr std::size_t kLongestCitation = 40;  // in bytes

}  // namespace demur::grade::limits
