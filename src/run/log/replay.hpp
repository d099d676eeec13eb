// Applies a run file's records. Each function throws an Error without a place.
#pragma once

#include <string>

#include "base/json_fwd.hpp"
#include "run/run.hpp"

namespace demur::run {

void read_header(Run& run, const Json& record);

// `unread_bytes` is the size of reasoning that was cut out of the record.
void read_record(Run& run, const Json& record, std::size_t unread_bytes);

// After the last record.
void add_missing_doubts(Run& run);

[[noreturn]] void damaged(std::string cause);

}  // namespace demur::run
