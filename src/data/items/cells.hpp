// The ways in which tables and logs write answers, chats and choices.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/tables/table.hpp"

namespace demur::data {

// The accepted answers in a cell: none if it is empty, several if it is a list.
Result<std::vector<std::string>> answers_in(const Table& table, const Row& row, std::size_t column);

// Likewise, but each text stays whole.
Result<std::vector<std::string>> passages_in(const Table& table, const Row& row, std::size_t column);

// The last thing that `role` says, where a cell is a chat message or a list of them.
std::optional<std::string> said_in(const Cell& cell, std::string_view role);

// "A) iron", a line for each, where a cell lists choices and each answer is the letter of one. Else empty.
std::string choices_in(const Cell& cell, std::span<const std::string> answers);

// Whether a cell lists choices, and the answer is none of them but could be the position of one.
bool is_position_among(const Cell& cell, const std::string& answer);

// Those called answer_0, "Answer 1" and so on. Beside a column of answers, only those that go on from 2,
// since the others are more likely the choices that it picks from.
std::vector<std::size_t> numbered_answer_columns(const Table& table, bool has_answer_column);

}  // namespace demur::data
