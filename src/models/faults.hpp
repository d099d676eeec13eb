// What an error means. Providers disagree on statuses, and a page cannot read their headers, so the
// body counts for more than either.
#pragma once

#include <expected>
#include <string>

#include "models/wire.hpp"

namespace demur::models {

// Why a response has no body worth reading, if so.
std::optional<Fault> network_fault(const HttpResponse& response);

// `body` holds an error, perhaps inside a 200. Some errors are really replies: a policy block, or a
// token limit that reasoning used up.
std::expected<Reply, Fault> read_error(const Json& body, const HttpResponse& response);

// Without the secrets, and of a length fit to show.
void make_presentable(std::string& message, const Secrets& secrets);

}  // namespace demur::models
