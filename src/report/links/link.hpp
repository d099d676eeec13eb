// What a link carries. It comes from a stranger, so reading one trusts nothing in it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/links/address.hpp"
#include "report/summary.hpp"

namespace demur::report {

struct Link {
  // Only what shapes the replies: no key's variable, price, budget, pace or folder of the sender's.
  run::Experiment experiment;
  std::string fingerprint;         // the start of the dataset's hash, where the sender had loaded it
  std::vector<data::Item> items;   // the sender's own questions, if included, in the order of asking
  std::optional<Summary> summary;  // in a result link
};

// Before a run. `dataset` is the whole of the sender's own file, or empty where that is not at hand.
Link link_to(const run::Experiment& experiment, const std::vector<data::Item>& dataset, bool with_questions);

// To a run's set-up, and with a `summary` to its results.
Link link_to(const run::Run& run, bool with_questions, std::optional<Summary> summary = {});

// Whether a receiver can get its dataset by name.
bool is_public(const run::Experiment& experiment);

// Whether the receiver must get the questions from the sender, as a file.
bool needs_file(const Link& link);

// Why the dataset with this hash may not be the sender's, or nothing where there is no such doubt.
std::string doubt_about(const Link& link, std::string_view sha256);

// The screen that opens it: "run" or "result".
inline const char* screen_of(const Link& link) { return link.summary ? "result" : "run"; }

std::string link_to_text(const Link& link, LinkFormat format = LinkFormat::plain);
Result<Link> link_from_text(std::string_view text);

// All that it holds, a sentence for each kind of thing, for the sender to check.
std::vector<std::string> contents_of(const Link& link);

// "200 questions from SimpleQA, with seed 1"
std::string describe_questions(const Link& link);

// link_figures.cpp

// The link, and then with one figure fewer each time, from the last. Each of those has a warning that says
// so.
std::vector<Link> ever_shorter(const Link& link);

// The second throws Error.
Json summary_to_json(const Summary& summary, LinkFormat format = LinkFormat::plain);
Summary summary_from_json(const Json& object, const run::Experiment& experiment);

// Its own headers and body, a line for each.
std::vector<std::string> request_extras(const models::ModelSpec& spec);

}  // namespace demur::report
