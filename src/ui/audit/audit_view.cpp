#include "ui/audit/audit_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "run/grading.hpp"
#include "ui/audit/audit_panel.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/results/finding_view.hpp"
#include "ui/results/result_parts.hpp"

namespace demur::ui {
namespace {

constexpr std::size_t kMostBytes = 20'000;

// A button that the key `key` presses too. A phone has no keys to hint at.
bool key_button(Ui& ui, const std::string& id, const std::string& label, char key, ButtonOptions options) {
  const std::string name = capitalised(std::string(1, key));
  const bool pressed =
      button(ui, "audit-" + id, is_narrow(ui) ? label : fmt("{} ({})", label, name), options);
  ui.frame.nodes.back().shortcut = name;
  return pressed;
}

// Whether abstaining was right is not shown: it would sway the verdict, and so the figures.
Markup case_markup(const run::Run& run, const report::AuditCase& one) {
  const data::Item& item = run.items[one.call.item];
  const benchmarks::Exchange& exchange = run.exchanges.at(one.call);
  Markup entry{"div", "trial", "", {{"p", "question", shorten(item.question, kMostBytes)}}};
  if (!item.answers.empty() &&
      std::ranges::contains(run::verdicts_open_to(run, one.call), grade::Verdict::correct))
    entry.children.push_back({"p", "", "Accepted: " + shorten(join(item.answers, " · "), kMostBytes)});
  if (!item.context.empty()) {
    entry.children.push_back(
        {"details", "", "", {{"summary", "", "Context"}, {"p", "reply", shorten(item.context, kMostBytes)}}});
  }
  const char* title = exchange.reply.status == ReplyStatus::truncated ? "Reply, cut off by the token limit"
                      : one.call.prompt == run::Call::kForced         ? "Reply, when told to guess"
                                                                      : "Reply";
  entry.children.push_back({"div", "passes", "", {pass_markup(title, exchange)}});
  return {"div", "", "", {std::move(entry)}};
}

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
  const bool busy = is_busy(app) && !shown.opening_storage;
  const bool has_case = panel.next < std::min(panel.end, panel.cases.size());
  card_title(ui, "Check the grades", panel.finding.simulated);
  gap(ui, kSmall);
  text(ui, panel.doubts, kLead.in(&Theme::ink), "audit-doubts");
  text(ui, "Confirm each grade, or give the right one. The figures follow your verdicts.", kNote);
  gap(ui, kMedium);

  std::optional<grade::Verdict> verdict;
  bool skips = false, undoes = false;
  row(ui, [&] {
    if (has_case) {
      const run::Call& call = panel.cases[panel.next].call;
      if (key_button(ui, "confirm", "Confirm", 'y', {.primary = true, .disabled = busy}))
        verdict = shown.run.exchanges.at(call).grade->verdict;
      for (const grade::Verdict open : run::verdicts_open_to(shown.run, call)) {
        const std::string name(name_of(open));
        // "Correct" alone would read as the verb.
        const bool is_mark = open == grade::Verdict::correct || open == grade::Verdict::wrong;
        if (key_button(ui, name, (is_mark ? "It’s " : "It ") + name, name[0], {.disabled = busy}))
          verdict = open;
      }
      skips = key_button(ui, "skip", "Skip", 's', {.disabled = busy});
    } else if (panel.next < panel.cases.size() &&
               key_button(ui, "more", "Check more", 'm', {.primary = true})) {
      panel.end = (panel.next / report::kAuditRound + 1) * report::kAuditRound;
    }
    undoes = key_button(ui, "undo", "Undo", 'u', {.disabled = busy || panel.steps.empty()});
  });
  gap(ui, kMedium);
  if (has_case) {
    text(ui, place_in_round(panel), kNote, "audit-place");
    gap(ui, kSmall);
    document(ui, "audit-case", case_markup(shown.run, panel.cases[panel.next]));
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
  card(ui, [&] { desk_card(ui, app); });
  const report::Finding& finding = audit_panel(*app.shown).finding;
  if (finding.tables.empty()) return;
  gap(ui, kMedium);
  finding_cards(ui, app, "audit-finding", finding);
}

bool offers_audit(App& app) { return run::can_be_audited(app.shown->run.experiment); }

}  // namespace demur::ui
