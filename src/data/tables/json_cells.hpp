// JSON as cells. A JSON library would turn the answer 1.10 into 1.1, reject 007, and not say on which
// line an object starts. This also reads the lists and dictionaries that Python prints into CSV cells.
#pragma once

#include <functional>

#include "data/tables/table.hpp"

namespace demur::data {

struct Member {
  std::string name;  // empty in a list
  Cell value;
  bool is_string = false;
  std::size_t line = 0;  // where the value starts
};

// The values that follow one another in `text`, as in JSON Lines.
Result<std::vector<Member>> json_values(std::string_view text, const std::string& file);

// The same, one at a time, with a list's values in place of the list. `is_alone` says that the value is
// the whole of `text`. Throws Error, but for a line of JSON Lines that cannot be read.
void for_each_json_row(std::string_view text, const std::string& file, std::size_t line,
                       const std::function<void(const Member& value, bool is_alone)>& visit,
                       const std::function<void(const Error& fault, std::size_t line)>& on_bad_line);

// What is directly inside the one list or object that is the whole of `text`.
Result<std::vector<Member>> json_members(std::string_view text, const std::string& file,
                                         std::size_t line = 1);

}  // namespace demur::data
