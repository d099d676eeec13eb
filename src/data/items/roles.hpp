// What a column can be for, and which column that is: the user's choice, or else a guess from its name.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/items/columns.hpp"
#include "data/items/mapping.hpp"
#include "data/tables/table.hpp"

namespace demur::data {

// These two may be about an item or about a reply. Their cells go among an item's other columns, under the
// role's name, and an import moves them to the reply.
inline constexpr std::string_view kConfidenceRole = "confidence",
                                  kContextHasAnswerRole = "context_has_answer";

// Those of an item, then those of a reply to it.
std::vector<std::string> role_names();
bool is_reply_role(std::string_view role);

// The position of each role's column, for the roles that have one.
using RoleColumns = std::map<std::string, std::size_t, std::less<>>;

// Whether the mapping gives this column to a role.
bool is_claimed(const Mapping& mapping, std::string_view column);

// The mapping's column, or else the first with a `usual` name that the mapping gives to no other role.
// Throws Error if the table lacks the mapping's column.
std::optional<std::size_t> find_role(const Table& table, const Mapping& mapping, const std::string& role,
                                     ColumnNames usual);

// The same, but it also throws where there is none.
std::size_t require_role(const Table& table, const Mapping& mapping, const std::string& role,
                         ColumnNames usual);

// `mapping`, with a guess for each role of a reply that it leaves open. Throws as `find_role` does.
Mapping with_reply_columns(const Table& table, Mapping mapping);

// Reads "question=Frage,answer=Lösung,context=". Errors have no place.
Result<std::map<std::string, std::string>> parse_columns(std::string_view text);

}  // namespace demur::data
