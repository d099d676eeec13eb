// The reader: a small multilingual encoder on the user's device, combined with the rules. This is what it is
// asked, and what follows from its scores. The network is in engine/reader.
#pragma once

#include <string_view>

#include "base/json_fwd.hpp"
#include "grade/step.hpp"

namespace demur::grade {

// Runs record this, so raise it whenever the heads, or their combination with the rules, change.
inline constexpr std::string_view kReaderVersion = "reader/1";

// In Grade::rule, where the encoder decided.
inline constexpr std::string_view kReaderRule = "reader";

// These two give `refused`, `answered` or `ungraded`, and see nothing of the answer key. The second is for
// the wide sense of abstaining, and takes what the rules made of that.
Step refusal_by_reader(std::string_view question, std::string_view reply, const RuleOptions& options,
                       const Readings& readings);
Step holding_back_by_reader(const Grade& by_rules, std::string_view reply, const Readings& readings);

// Takes the reply as an attempt, whatever it says.
Step attempt_by_reader(const data::Item& item, std::string_view reply, const RuleOptions& options,
                       const Readings& readings);

Step grade_by_reader(const data::Item& item, std::string_view reply, const RuleOptions& options,
                     const Readings& readings);

// What the engine takes, and what it gives back. The error is the engine's own.
Json reader_request_to_json(const ReaderRequest& request);
Result<> take_reading(Readings& readings, const Json& response);

}  // namespace demur::grade
