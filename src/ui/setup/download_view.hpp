// A dataset's download: cancelling it, and going on without the parts that failed.
#pragma once

#include <string>

#include "ui/app.hpp"

namespace demur::ui {

void download_view(Ui& ui, App& app, const std::string& id = "cancel-download");

// `start` begins the run again.
void failed_parts_view(Ui& ui, App& app, PageAction start);

// Says which parts are left out, and can take them back.
void parts_left_out_view(Ui& ui, Form& form);

}  // namespace demur::ui
