// What a reader has answered in the lessons, which the tab keeps over a reload.
// Event: `coursework`. Effect: `keep_coursework`. See web/page/coursework.js.
#pragma once

#include "ui/lessons/lesson.hpp"

namespace demur::host {

void keep_coursework(const ui::Coursework& work);

}  // namespace demur::host
