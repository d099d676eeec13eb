#include "ui/audit/audit_panel.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "ui/app.hpp"

namespace demur::ui {
namespace {

void find_next(AuditPanel& panel, const run::Run& run) {
  const auto is_open = [&](const report::AuditCase& one) {
    return !run.exchanges.at(one.call).user_verdict && !panel.skipped.contains(one.call);
  };
  panel.next = static_cast<std::size_t>(std::ranges::find_if(panel.cases, is_open) - panel.cases.begin());
  if (panel.steps.empty() || panel.next + report::kAuditRound < panel.end)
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
  const run::Call call = panel.cases[panel.next].call;
  panel.steps.push_back(call);
  if (verdict) return enqueue(app, AuditReply{call, verdict});
  panel.skipped.insert(call);
  find_next(panel, shown.run);
}

void undo_decision(App& app) {
  ShownRun& shown = *app.shown;
  AuditPanel& panel = audit_panel(shown);
  const run::Call call = panel.steps.back();
  panel.steps.pop_back();
  if (panel.skipped.erase(call) == 0) return enqueue(app, AuditReply{call, std::nullopt});
  find_next(panel, shown.run);
}

}  // namespace demur::ui
