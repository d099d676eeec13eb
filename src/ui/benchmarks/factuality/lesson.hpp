// The lesson on choosing a threshold.
#pragma once

#include "ui/lessons/lesson.hpp"

namespace demur::ui {

Lesson threshold_lesson();

}  // namespace demur::ui
