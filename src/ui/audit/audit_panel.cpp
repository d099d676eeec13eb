#include "ui/audit/audit_panel.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "ui/app.hpp"

namespace demur::ui {
namespace {

void find_next(AuditPanel& panel, const run::Run& run) {
  const auto is_open = [&](const report::AuditCase& one) {
    return !run.exchanges.at(one.call).user_verdict && !panel.trail.skipped.contains(one.call);
  };
  panel.next = static_cast<std::size_t>(std::ranges::find_if(panel.cases, is_open) - panel.cases.begin());
  if (panel.trail.steps.empty() || panel.next + report::kAuditRound < panel.end)
    panel.end = (panel.next / report::kAuditRound + 1) * report::kAuditRound;
}

}  // namespace

AuditPanel& audit_panel(ShownRun& shown) {
  AuditPanel& panel = shown.audit;
  if (panel.edition == shown.edition) return panel;
  panel.edition = shown.edition;
  panel.cases = report::audit_order(shown.run, panel.rules_grades);
  panel.doubts = report::describe_doubts(panel.cases);
  Json figures;
  panel.finding = report::audit_finding(shown.run, panel.cases, figures);
  find_next(panel, shown.run);
  return panel;
}

void decide(App& app, std::optional<grade::Verdict> verdict) {
  ShownRun& shown = *app.shown;
  AuditPanel& panel = audit_panel(shown);
  take_step(app, panel.trail, panel.cases[panel.next].call, verdict);
  if (!verdict) find_next(panel, shown.run);
}

void undo_decision(App& app) {
  ShownRun& shown = *app.shown;
  AuditPanel& panel = audit_panel(shown);
  const bool was_skip = panel.trail.skipped.contains(panel.trail.steps.back());
  undo_step(app, panel.trail);
  if (was_skip) find_next(panel, shown.run);
}

}  // namespace demur::ui
