// The state of the Audit tab: which grade is up next, and how to take a step back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/audit/order.hpp"
#include "ui/audit/trail.hpp"

namespace demur::ui {

struct App;
struct ShownRun;

struct AuditPanel {
  std::uint32_t edition = 0;  // of the report that the next three go with
  std::vector<report::AuditCase> cases;
  std::string doubts;
  report::Finding finding;
  report::RulesGrades rules_grades;

  std::size_t next = 0;  // the first case that is neither checked nor skipped
  std::size_t end = 0;   // of the round
  Trail trail;
};

// Brought up to date with the run.
AuditPanel& audit_panel(ShownRun& shown);

// Gives the next case this verdict, or with none skips it.
void decide(App& app, std::optional<grade::Verdict> verdict);

// Takes back the latest step, and returns to its case.
void undo_decision(App& app);

}  // namespace demur::ui
