// A table with a reply in each row, as a list of imported replies.
#pragma once

#include <string>
#include <vector>

#include "data/items/rows.hpp"
#include "run/import/imported_replies.hpp"

namespace demur::run {

struct ReplyRows {
  std::vector<ImportedReply> replies;
  std::vector<Error> unusable;  // one for each of the other rows
};

// `model` names the model of rows that name none.
Result<ReplyRows> read_reply_rows(const data::Table& table, const data::Mapping& mapping,
                                  const benchmarks::Benchmark& benchmark, const std::string& model);

}  // namespace demur::run
