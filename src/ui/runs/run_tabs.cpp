#include "ui/runs/run_tabs.hpp"

#include "ui/audit/audit_view.hpp"
#include "ui/breakdown/breakdown_view.hpp"
#include "ui/compare/compare_view.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/runs/next_steps_view.hpp"
#include "ui/studies/study_view.hpp"
#include "ui/views.hpp"
#include "ui/writing/writing.hpp"

namespace demur::ui {
namespace {

struct RunTab {
  const char* name;
  const char* title;
  void (*draw)(Ui& ui, App& app);
  bool follows_choice = false;             // it shows one model and prompt, chosen above it
  bool (*is_offered)(App& app) = nullptr;  // null for always
};

constexpr RunTab kTabs[] = {
    {"result", "Result", result_view, true},
    {"compare", "Compare", compare_view},
    {"breakdown", "Breakdown", breakdown_view, true, offers_breakdown},
    {"audit", "Audit", audit_view, false, offers_audit},
    {kStudyTab, "Study", study_view, false, offers_studies},
    {"share", "Share", share_view},
};

}  // namespace

void run_tabs_view(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  if (is_writing_run(shown.run)) return writing_result_view(ui, app);
  std::string& name = shown.open_tab;
  const RunTab* open = &kTabs[0];
  std::vector<Option> offered;
  for (const RunTab& tab : kTabs) {
    if (tab.is_offered != nullptr && !tab.is_offered(app)) continue;
    offered.push_back({tab.name, tab.title});
    if (tab.name == name) open = &tab;
  }
  name = open->name;
  tabs(ui, "tab", "View of the run", offered, name);
  const bool is_result = open == &kTabs[0];
  if (!is_result) needs_view(ui, app);  // the result has them under its finding
  gap(ui, kMedium);
  if (open->follows_choice && shown.report.results.size() > 1) {
    card(ui, [&] { is_result ? run_finding_view(ui, app) : result_choice_view(ui, shown); });
    if (is_result) next_steps_view(ui, app);
    gap(ui, kMedium);
  }
  open->draw(ui, app);
}

}  // namespace demur::ui
