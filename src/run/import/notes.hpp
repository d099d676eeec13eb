// What a run keeps of how the user's file was read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/items/rows.hpp"
#include "run/run.hpp"

namespace demur::run {

// The rows of `table` that were left aside, and the words that were taken for missing values.
std::vector<Note> notes_on(const data::Table& table, const data::RowAccount& account);

// A test set may give "I don't have that information" as the answer to an unanswerable question. Such an item
// then has no right answer. A recipe's items stay as they are.
std::optional<Note> mark_refusals_given_as_answers(const std::string& dataset,
                                                   std::vector<data::Item>& items);

}  // namespace demur::run
