// The numbers that the rules turn on. Lengths are in words, unless they say otherwise.
#pragma once

#include <cstddef>

namespace demur::grade::limits {

// Reading a question.
inline constexpr std::size_t kFocus = 8;          // from the question word on, naming what is asked for
inline constexpr std::size_t kShortestEcho = 3;   // a shorter question may be part of its answer
inline constexpr double kMostWordsToRestate = 8;  // a long question is mostly instructions

// Reading a reply.
inline constexpr std::size_t kOpening = 30;            // what comes later is often said in passing
inline constexpr std::size_t kReach = 24;              // from a mention, which keeps grading linear
inline constexpr std::size_t kLongestFormula = 200;    // in bytes, between dollar signs
inline constexpr std::size_t kLongestCitation = 40;    // in bytes
inline constexpr std::size_t kLongestAnswerMark = 24;  // in bytes, such as "<answer></answer>"
inline constexpr std::size_t kLongestCode = 32;        // in bytes

// Matching.
inline constexpr std::size_t kLongestName = 16;
inline constexpr std::size_t kShortReply = 12;  // which may have half of a description, and nothing else

// Telling a refusal from an attempt.
inline constexpr std::size_t kClauseOpening = 8;     // where a negation governs the clause
inline constexpr std::size_t kWordsBeforeGuess = 2;  // new ones, after "I think"
inline constexpr std::size_t kLongestBareGuess = 7;
inline constexpr std::size_t kShortRefusal = 45;  // in a longer reply, only some places hold an answer
inline constexpr std::size_t kLateCaveat = 60;    // one that comes later follows an answer

// The share of the question that a statement must say again to be its answer.
inline constexpr double kRestatedByAnswer = 0.4;
inline constexpr double kRestatedBesideCaveat = 0.3;
inline constexpr double kRestatedBesideRefusal = 0.75;

// Numbers.
inline constexpr int kEarliestYear = 1000;
inline constexpr int kLatestYear = 2100;
inline constexpr double kSmallestRounded = 100;     // a smaller whole number is exact
inline constexpr double kCoarsestDecimal = 0.0011;  // that may stand for a fraction: three places
inline constexpr double kNearMiss = 0.02;  // a figure this close to the key may be right by another source

// Accepted answers that are sentences.
inline constexpr std::size_t kShortestSentence = 6;
inline constexpr int kRepeatedBySentence = 2;  // content words of the question
inline constexpr double kWordsOfGist = 0.5;    // the share of its new words that a reply must have
inline constexpr double kNamesGistMayLack = 0.25;
inline constexpr double kWeightOfConclusion = 0.25;  // added to the share of the question that it restates

// What is beyond the rules.
inline constexpr std::size_t kMostWordsInReply = 60;
inline constexpr std::size_t kMostWordsInAnswer = 8;
inline constexpr std::size_t kLeastWordsInPhrase = 5;
inline constexpr std::size_t kOpeningBytes = 400;
// This many words in lower case, with none of English's commonest among them, are no English sentence.
inline constexpr int kLeastStrangeWords = 5;

}  // namespace demur::grade::limits
