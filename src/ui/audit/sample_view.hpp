// Correcting the chosen result's figures by a random sample of its grades.
#pragma once

#include "ui/app.hpp"

namespace demur::ui {

// Under a result whose figures are not corrected yet: why and how to do that. It has a gap before it.
void check_invitation(Ui& ui, App& app);

// The choice of who checks: the user, a judge or the file's labels.
void sample_offer(Ui& ui, App& app);

// The next reply to check, beside the corrected figure.
void sample_desk(Ui& ui, App& app);

}  // namespace demur::ui
