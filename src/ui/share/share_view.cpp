// The Share tab: the ways to take a run elsewhere.
#include "report/exports/export.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/share/link_views.hpp"
#include "ui/views.hpp"

namespace demur::ui {
namespace {

void exports_card(Ui& ui, App& app) {
  heading(ui, 3, "Take the results away");
  text(ui,
       "Files for a paper, a spreadsheet or another tool. To save one chart, press SVG or PNG beneath it.",
       kNote);
  gap(ui, kSmall);
  checkbox(ui, "export/private", "Leave out all questions and replies", app.private_exports);
  gap(ui, kSmall);
  row(ui, [&] {
    for (const report::ExportFormat& format : report::export_formats())
      if (button(ui, "export/" + std::string(format.name), std::string(format.title)))
        enqueue(app, SaveExport{&format});
  });
}

}  // namespace

void share_view(Ui& ui, App& app) {
  if (app.shown->activity != Activity::idle)
    return card(ui, [&] { text(ui, "A run can be shared once it has ended or is paused.", kNote); });
  card(ui, [&] { run_link_view(ui, app); });
  gap(ui, kMedium);
  card(ui, [&] { exports_card(ui, app); });
}

}  // namespace demur::ui
