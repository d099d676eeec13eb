// What the list of past runs says of each. It is stored beside the run, so the list reads no run file.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>

#include "base/json_fwd.hpp"
#include "run/run.hpp"

namespace demur::ui {

struct ShownRun;

// The first release stored only that some key was used.
inline constexpr const char* kUnknownSlots = "?";

struct PastRun {
  std::string id;
  double updated_ms = 0;
  std::string date;  // the same, in the reader's time zone

  std::string title;
  std::map<std::string, std::string> traits;  // its settings in words; older releases stored none
  bool simulated = false;                     // some model is
  bool disposable = false;                    // no server was asked, so it costs nothing to make again
  std::set<std::string> used_slots;           // of the keyring
  bool complete = false;
  std::int64_t done = 0;
  std::int64_t total = 0;
  std::string headline;  // with its interval; empty until a reply is scored
  std::string basis;     // its n and grader, and which result it is
};

// "m on SimpleQA"
std::string title_of(const run::Run& run);

Json summary_of(const ShownRun& shown);

// From a row of the browser's storage, which holds a summary.
PastRun past_run_of(const Json& row);

// Adds to equal titles the settings that differ, and where none does, a number: "m on SimpleQA · seed 2".
// The latest run comes first.
void tell_apart(std::span<PastRun> runs);

}  // namespace demur::ui
