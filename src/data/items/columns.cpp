#include "data/items/columns.hpp"

#include <set>

#include "base/text.hpp"
#include "data/tables/encoding.hpp"

namespace demur::data {

std::string column_key(std::string_view name) {
  std::string key = replace_all(ascii_lower(trim_pasted(name)), "\u00A0", "");
  std::erase_if(key, [](char letter) { return std::string_view(" \t\n_-.:?*").contains(letter); });
  return key.empty() ? std::string(name) : key;
}

bool is_known_column(std::string_view name) {
  static const std::set<std::string> known = [] {
    const ColumnNames others = {"response", "answered_correct", "answered_wrong", "refused_correct",
                                "refused_wrong"};
    std::set<std::string> keys;
    for (const ColumnNames names : {kIdColumn, kQuestionColumn, kAnswerColumn, kAliasColumn, kContextColumn,
                                    kAbstainColumn, kSubsetColumn, others}) {
      for (const std::string_view one : names) keys.insert(column_key(one));
    }
    return keys;
  }();
  return known.contains(column_key(name));
}

}  // namespace demur::data
