// A table with a reply in each row, as a list of imported replies.
#pragma once

#include <string>
#include <vector>

#include "data/items/rows.hpp"
#include "run/import/imported_replies.hpp"

namespace demur::run {

struct ReplyRows : data::RowAccount {
  std::vector<ImportedReply> replies;
};

// `mapping`, with a guess for each role that it leaves open and that this benchmark reads. Throws Error.
data::Mapping reply_mapping(const data::Table& table, const data::Mapping& mapping,
                            const benchmarks::Benchmark& benchmark);

// `model` names the model of rows that name none.
Result<ReplyRows> read_reply_rows(const data::Table& table, const data::Mapping& mapping,
                                  const benchmarks::Benchmark& benchmark, const std::string& model);

}  // namespace demur::run
