// Lesson 5: cuts a typed snippet into clauses, so that each year stays with the event that it dates.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace demur::ui {

// Its words, in lower case. A date is kPartOfYear and its year, and a question ends in "?".
using Clause = std::vector<std::string>;

inline constexpr const char* kPartOfYear = "(part)";

// These begin a clause of their own, and stay in it.
inline constexpr std::string_view kAsides =
    "after before following with during according because although by but";

std::vector<Clause> clauses_of(std::string_view snippet);

// `list` has a space between its words.
bool is_among(std::string_view word, std::string_view list);

bool is_year(std::string_view word);

}  // namespace demur::ui
