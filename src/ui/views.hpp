// The parts of the page, one to a file. They draw what is in the state and compute no statistics.
#pragma once

#include "ui/app.hpp"

namespace demur::ui {

inline constexpr const char* kSetupId = "setup";

// Above and below every screen.
void header_view(Ui& ui, App& app);
void footer_view(Ui& ui, App& app);

void setup_view(Ui& ui, App& app);
void benchmark_choice_view(Ui& ui, App& app);
void models_view(Ui& ui, App& app);
void questions_view(Ui& ui, App& app);
void size_view(Ui& ui, App& app);

// For the settings of a simulated model.
void share_slider(Ui& ui, const std::string& id, const std::string& label, double& share);
void stand_in_note(Ui& ui, std::string_view purpose);

void privacy_view(Ui& ui, App& app);
void error_view(Ui& ui, const App& app, ErrorSpot spot);

// A picker, with directions, for each of the recipe's files that the user may have to supply.
void supplied_files_view(Ui& ui, const Form& form, const data::Recipe& recipe, const std::string& id_prefix);

// Progress and buttons, then the chosen result.
void run_view(Ui& ui, App& app);

// More questions, another grader, another budget.
void run_tools_view(Ui& ui, App& app);

void share_view(Ui& ui, App& app);

void resume_offer_view(Ui& ui, App& app);
void past_runs_view(Ui& ui, App& app);

// Every model and prompt of a run, to choose from.
void result_choice_view(Ui& ui, ShownRun& shown);

// The same under the sentence that they add up to, once the run is idle.
void run_finding_view(Ui& ui, App& app);

// One model under one prompt, in its benchmark's view.
void result_view(Ui& ui, App& app);

}  // namespace demur::ui
