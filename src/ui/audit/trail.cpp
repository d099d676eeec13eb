#include "ui/audit/trail.hpp"

#include "ui/app.hpp"

namespace demur::ui {

void take_step(App& app, Trail& trail, const run::Call& call, std::optional<grade::Verdict> verdict) {
  trail.steps.push_back(call);
  if (verdict) return enqueue(app, AuditReply{call, verdict});
  trail.skipped.insert(call);
}

void undo_step(App& app, Trail& trail) {
  const run::Call call = trail.steps.back();
  trail.steps.pop_back();
  if (trail.skipped.erase(call) == 0) enqueue(app, AuditReply{call, std::nullopt});
}

bool cannot_check(const App& app) { return is_busy(app) && !app.shown->opening_storage; }

}  // namespace demur::ui
