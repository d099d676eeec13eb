// A chat to an HTTP request, and the response to a reply.
#pragma once

#include <expected>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/chat.hpp"
#include "base/json_fwd.hpp"
#include "models/http.hpp"
#include "models/model.hpp"
#include "models/secrets.hpp"

namespace demur::models {

enum class FaultKind {
  unreachable,   // no response: try again
  transient,     // the server stumbled: try again
  rate_limited,  // try again, with fewer at once
  bad_request,   // this request will never work, though others may
  bad_key,       // this and the rest: no request to this model will work until the user acts
  unknown_model,
  quota_spent,
  engine_failed,  // a local model's; the message gives the cause and the way out
};

struct Fault {
  FaultKind kind = FaultKind::transient;
  std::string message;
  std::optional<double> retry_after_s;
  std::string remedy;  // where the usual one for its kind would mislead
  // Set where the server may have charged for it: what came as `text`, and any counts that it gave.
  std::optional<Reply> billed;
};

// What a model has made us change, by rejecting a setting. Each entry is the name of one change.
using Adjustments = std::set<std::string>;

HttpRequest make_request(const ModelSpec& spec, const Secrets& secrets, const Chat& chat,
                         const Adjustments& adjustments = {});

// False for an endpoint whose body has no blank for it. A system prompt then goes before the question.
bool takes_system_prompt(const ModelSpec& spec);

// The change that would get round a `bad_request` fault, if it was about a setting that was sent.
std::optional<std::string> adjustment_for(const ModelSpec& spec, const Adjustments& adjustments,
                                          const Fault& fault);

// The settings that `make_request` really sends, in the provider's own names: the body less model and chat.
Json settings_sent(const ModelSpec& spec, const Adjustments& adjustments);

// Warnings for the report. A change that cannot affect replies, such as a field's other name, has none.
std::vector<std::string> describe_adjustments(const ModelSpec& spec, const Adjustments& adjustments);

// The reasoning effort that is sent: the nearest to the model's own that it may take, or else empty.
std::string_view effort_sent(const ModelSpec& spec, const Adjustments& adjustments);

// Wherever the server echoed a secret, the result holds "[key removed]".
std::expected<Reply, Fault> read_response(const ModelSpec& spec, const Secrets& secrets,
                                          const HttpResponse& response);

}  // namespace demur::models
