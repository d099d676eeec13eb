#include "ui/audit/audit_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "run/grading.hpp"
#include "ui/audit/audit_panel.hpp"
#include "ui/audit/case_view.hpp"
#include "ui/audit/sample_view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/result_parts.hpp"

namespace demur::ui {
namespace {

std::string place_in_round(const AuditPanel& panel) {
  const std::size_t start = panel.next / report::kAuditRound * report::kAuditRound;
  const std::string& doubt = panel.cases[panel.next].doubt;
  return fmt("{} of {} · {}", panel.next - start + 1,
             std::min(report::kAuditRound, panel.cases.size() - start),
             doubt.empty() ? "Not doubtful: a spot check." : "Doubtful: " + doubt);
}

// The buttons come before the reply, so that they stay under the finger from one reply to the next.
void desk_card(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  AuditPanel& panel = audit_panel(shown);
  const bool busy = cannot_check(app);
  const bool has_case = panel.next < std::min(panel.end, panel.cases.size());
  card_title(ui, "Mend the doubtful grades", panel.finding.simulated);
  gap(ui, kSmall);
  text(ui, panel.doubts, kLead.in(&Theme::ink), "audit-doubts");
  text(ui, "Confirm each grade, or give the right one. Each verdict mends its own reply, and no other.",
       kNote);
  gap(ui, kMedium);

  std::optional<grade::Verdict> verdict;
  bool skips = false, undoes = false;
  row(ui, [&] {
    if (has_case) {
      const run::Call& call = panel.cases[panel.next].call;
      if (key_button(ui, "confirm", "Confirm", 'y', {.disabled = busy}))
        verdict = shown.run.exchanges.at(call).grade->verdict;
      if (const auto pressed = verdict_buttons(ui, shown.run, call, busy)) verdict = pressed;
      skips = key_button(ui, "skip", "Skip", 's', {.disabled = busy});
    } else if (panel.next < panel.cases.size() &&
               key_button(ui, "more", "Check more", 'm', {.primary = true})) {
      panel.end = (panel.next / report::kAuditRound + 1) * report::kAuditRound;
    }
    undoes = key_button(ui, "undo", "Undo", 'u', {.disabled = busy || panel.trail.steps.empty()});
  });
  gap(ui, kMedium);
  if (has_case) {
    text(ui, place_in_round(panel), kNote, "audit-place");
    gap(ui, kSmall);
    document(ui, "audit-case", case_markup(shown.run, panel.cases[panel.next].call, false));
  } else if (!panel.cases.empty()) {
    notice(ui, Tone::news,
           panel.next < panel.cases.size() ? "This round is done." : "No grade is left to check.",
           "audit-done");
  }
  if (verdict || skips) decide(app, verdict);
  if (undoes) undo_decision(app);
}

}  // namespace

void audit_view(Ui& ui, App& app) {
  // The runner counts on the grades staying as they are.
  if (app.shown->activity != Activity::idle)
    return card(ui, [&] { text(ui, "Grades can be checked once the run has finished or is paused."); });
  if (app.shown->sample.open) return sample_desk(ui, app);
  sample_offer(ui, app);
  gap(ui, kMedium);
  card(ui, [&] { desk_card(ui, app); });
  const report::Finding& finding = audit_panel(*app.shown).finding;
  if (finding.tables.empty()) return;
  gap(ui, kMedium);
  finding_cards(ui, app, "audit-finding", finding);
}

bool offers_audit(App& app) { return run::can_be_audited(app.shown->run.experiment); }

}  // namespace demur::ui
