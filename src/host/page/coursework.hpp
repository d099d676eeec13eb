// What a reader has answered in the lessons, which the tab keeps over a reload.
// Event: `kept_coursework`. Effect: `keep_in_tab`. See web/page/tab-store.js.
#pragma once

#include "ui/lessons/lesson.hpp"

namespace demur::host {

void keep_coursework(const ui::Coursework& work);

}  // namespace demur::host
