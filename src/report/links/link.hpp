// What a link carries. It comes from a stranger, so reading one trusts nothing in it.
#pragma once

#include <string>
#include <vector>

#include "report/summary.hpp"

namespace demur::report {

struct Link {
  // Only what shapes the replies: no key's variable, price, budget, pace or folder of the sender's.
  run::Experiment experiment;
  std::string fingerprint;         // the start of the dataset's hash, where the sender had loaded it
  std::vector<data::Item> items;   // the sender's own questions, if they chose to include them
  std::optional<Summary> summary;  // in a result link
};

// `dataset` is null before a run. `included` are the questions that it asks, or none.
Link link_to(run::Experiment experiment, const run::DatasetInfo* dataset,
             std::span<const data::Item> included);

// Whether a receiver can get its dataset by name.
bool is_public(const run::Experiment& experiment);

// The screen that opens it: "run" or "result".
inline const char* screen_of(const Link& link) { return link.summary ? "result" : "run"; }

std::string link_to_text(const Link& link);
Result<Link> link_from_text(std::string_view text);

// All that it holds, a sentence for each kind of thing, for the sender to check.
std::vector<std::string> contents_of(const Link& link);

// "200 questions from SimpleQA, with seed 1"
std::string describe_questions(const Link& link);

// link_figures.cpp. The second throws Error.
Json summary_to_json(const Summary& summary);
Summary summary_from_json(const Json& object, const run::Experiment& experiment);

// Its own headers and body, a line for each.
std::vector<std::string> request_extras(const models::ModelSpec& spec);

}  // namespace demur::report
