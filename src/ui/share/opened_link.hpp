// A link that the user has opened. While it is in view, the form holds its models in place of the user's own.
#pragma once

#include "base/json_fwd.hpp"
#include "report/finding.hpp"
#include "report/links/link.hpp"
#include "report/takeaway.hpp"
#include "ui/setup/form.hpp"

namespace demur::ui {

struct App;
struct ShownRun;

inline constexpr const char* kLinkFileId = "link/file";

struct OpenedLink {
  std::string source;                // the part of the address that it came from
  std::optional<report::Link> link;  // neither of these while it is being read
  std::optional<Error> fault;
  std::optional<Form> own_form;  // set aside

  std::string doubt;      // about the questions in the form, from `report::doubt_about`
  std::string warned_of;  // the hash of those that Run it last stopped at
};

struct LinkScreen {
  std::string source;
  report::Finding finding;
  bool contents_open = false;
  report::Takeaway takeaway;
  bool differences_open = false;
};

// For a run that a result link began.
struct SendersResult {
  std::optional<report::Summary> summary;
};

// It is kept in the summary that the browser stores beside the run.
void add_senders_result(Json& stored, const SendersResult& result);
SendersResult senders_result_in(const Json& stored, const run::Experiment& experiment);

// With `own_models`, the user's models stay, and only the questions, prompts and grader are the link's.
void put_link_in_form(App& app, bool own_models);

// Keys that were entered meanwhile stay.
void restore_own_form(App& app);

// Whether the link in the form, not the user, chose the host of `url`.
bool came_with_link(App& app, std::string_view url);

// The link's experiment, on the form's models and judge.
Result<run::Experiment> experiment_for(const report::Link& link, const Form& form);

// "Contacts api.example.com. 200 to 400 requests, 12,000 to 64,000 tokens."
std::string terms_of(const run::Experiment& experiment, const App& app);

// The shown run's results below the sender's.
report::Summary beside_senders(const report::Summary& senders, const ShownRun& shown);

}  // namespace demur::ui
