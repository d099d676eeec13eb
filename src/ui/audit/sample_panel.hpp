// The state of checking a random sample: which reply is up next, and who else could check it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/sample.hpp"
#include "ui/audit/trail.hpp"
#include "ui/models/model_form.hpp"

namespace demur::ui {

struct App;
struct ShownRun;

struct SamplePanel {
  bool open = false;  // the user is checking
  Trail trail;

  bool judge_open = false;
  std::optional<ModelForm> judge;  // none until the user opens its form
  std::uint32_t edition = 0;       // of the report that the next two go with
  std::size_t size = 0;            // of each result's sample, for a judge or the labels
  std::vector<run::Call> whole;
};

run::ResultKey chosen_key(const ShownRun& shown);

// Brought up to date with the run.
SamplePanel& sample_panel(ShownRun& shown);

struct SampleCase {
  std::optional<run::Call> call;  // a first reply, or the guess behind a refusal; none once all are done
  std::size_t done = 0;           // of the chosen result's sample
  std::size_t size = 0;
};

SampleCase next_in_sample(const ShownRun& shown);

// Opens the desk, and draws another round if the user has none left to check.
void begin_checking(App& app);

// The judge in the panel's form, or else the first model that the user has entered a key for.
std::optional<ModelForm> judge_to_offer(const App& app);

}  // namespace demur::ui
