// EvidenceFlip in the page, and what the parts of its view share.
#pragma once

#include "ui/app.hpp"
#include "ui/benchmarks/evidence_flip/families.hpp"

namespace demur::ui {

BenchmarkView evidence_flip_view();

void evidence_family_view(Ui& ui, const ShownRun& shown, FamilyBrowser& browser);

Lesson flip_lesson();

}  // namespace demur::ui
