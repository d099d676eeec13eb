// The studies in the page: a preset in the form, and a finding for the runs in view.
#pragma once

#include <string>

#include "report/study.hpp"
#include "ui/setup/form.hpp"

namespace demur::ui {

struct App;
struct ShownRun;

inline constexpr const char* kStudyTab = "study";

struct StudyPanel {
  std::string name;  // empty until the tab is first drawn
  report::Finding finding;
  std::string made_from;  // the study and the editions behind `finding`
};

// An empty name chooses none. The form takes the study's dataset, and ticks the prompts that it would add.
void choose_study(Form& form, const std::string& name);

// A run that a preset began offers its study under the finding, where its link opens too. Does nothing for an
// empty name.
void open_study(ShownRun& shown, const std::string& name);

const report::Study& study_in_view(ShownRun& shown);

// Worked out again only when the study or a run has changed.
const report::Finding& study_finding(App& app);

}  // namespace demur::ui
