// When a verdict of the rules deserves a second look. Each function gives one sentence, or nothing where the
// rules are sure. None of them bears on the verdict itself.
#pragma once

#include <span>
#include <string>

#include "grade/match/answer_key.hpp"
#include "grade/match/gist.hpp"
#include "grade/refusal/refusal.hpp"

namespace demur::grade {

// For `correct`, where `mention` was taken for `key`.
std::string doubt_about_match(Tokens reply, Range mention, const AnswerKey& key, const Question& question);

// For `wrong`, where no accepted answer was found.
std::string doubt_about_miss(Tokens reply, std::span<const AnswerKey> keys, const Question& question);

// For either, where the reply was read as a yes or a no.
std::string doubt_about_polarity(const Polarity& said, bool agrees, const AnswerKey& key);

// For `refused`. Like the refusal finder, it never sees the right answer.
std::string doubt_about_refusal(const Refusal& refusal);

// For `correct` or `wrong`: whether the reply is an attempt at all.
std::string doubt_about_attempting(Tokens reply, bool is_correct);

// For a grader that only decides whether a reply abstains. Neither sees whether abstaining was right.
std::string doubt_about_reservation(Range reservation);
std::string doubt_about_answering(Tokens reply);

}  // namespace demur::grade
