// Saving exports and charts. Event: `version`. Effect: `save_file {name, rasterise}`, which takes bytes.
#pragma once

#include "host/page/page.hpp"

namespace demur::host {

Task<> save_export(ui::App& app, const report::ExportFormat& format);
Task<> save_chart(const ui::SaveChart& chart);

}  // namespace demur::host
