// What a result must say when its replies were collected elsewhere.
#pragma once

#include "report/report.hpp"

namespace demur::report {

void note_import(const run::Run& run, ModelResult& result);

}  // namespace demur::report
