#pragma once

#include <string>

#include "ui/app.hpp"
#include "ui/models/model_editor.hpp"

namespace demur::ui {

// The choice of grader with its settings. The controls' ids start with `judge.id`.
void grader_view(Ui& ui, App& app, const benchmarks::Benchmark& benchmark, GraderForm& form,
                 const std::string& label, const EditorNames& judge);

// The same for imported replies, which reach a judge only by a regrade.
void keyless_grader_view(Ui& ui, App& app, const benchmarks::Benchmark& benchmark, GraderForm& form,
                         const std::string& id);

// For a page that cannot keep downloads.
std::string why_no_reader(const Device& device);

}  // namespace demur::ui
