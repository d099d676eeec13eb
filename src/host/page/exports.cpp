#include "host/page/exports.hpp"

#include "base/text.hpp"
#include "host/page/runs.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/version.hpp"
#include "report/exports/export.hpp"

namespace demur::host {
namespace {

Task<> save_files(std::vector<report::ExportFile> files) {
  for (report::ExportFile& file : files) {
    const Json request = {{"name", "demur-" + file.name}, {"rasterise", file.needs_raster}};
    const Outcome saved = co_await effect("save_file", request, std::move(file.bytes));
    if (!saved.error.empty())
      throw Error{file.name, fmt("the browser could not save it ({})", saved.error),
                  "Save the run, and use `demur export`."};
  }
  co_return {};
}

const EventHandler kVersion("version", [](Outcome event) { demur_version() = text_of(event.value); });

}  // namespace

Task<> save_export(ui::App& app, const report::ExportFormat& format) {
  co_return co_await save_files(ui::files_in_view(app, format, demur_version()));
}

Task<> save_chart(const ui::SaveChart& chart) { return save_files({{chart.name, chart.svg, chart.as_png}}); }

}  // namespace demur::host
