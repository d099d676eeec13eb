// Replies that the rules were not made for. A few do no harm, but many make a whole result untrustworthy.
#pragma once

#include <cstdint>
#include <string_view>

#include "grade/grade.hpp"

namespace demur::grade {

// For an attempt that is sure to be one, and whose answer only a judge could check.
inline constexpr std::string_view kUncheckedDoubt = "The accepted answer is too long for the rules to check.";

enum class Language : std::uint8_t { english, other, unknown };

// By its opening. A bare name or number is in no known language.
Language language_of(std::string_view reply);

// Sets `grade.beyond`. A reply in another language that found no match may be a refusal, so it is doubtful
// too.
void mark_if_beyond_rules(Grade& grade, std::string_view reply);

// Every accepted answer is a sentence or more, which a reply can put in endless ways.
bool has_only_long_answers(const data::Item& item);

// It has words enough for a refusal, and no name or number that could be an answer.
bool could_be_a_stock_phrase(std::string_view reply);

}  // namespace demur::grade
