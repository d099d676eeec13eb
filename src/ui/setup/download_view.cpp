#include "ui/setup/download_view.hpp"

#include <utility>

#include "base/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"

namespace demur::ui {

void download_view(Ui& ui, App& app, const std::string& id) {
  if (!app.downloading) return;
  gap(ui, kSmall);
  if (button(ui, id, "Cancel the download")) enqueue(app, CancelRequests{});
}

void failed_parts_view(Ui& ui, App& app, PageAction start) {
  Form& form = app.form;
  const auto& [dataset, parts] = app.failed_parts;
  if (!app.error || app.error_spot != ErrorSpot::run_button || parts.empty() || dataset != form.dataset)
    return;
  gap(ui, kSmall);
  text(ui, fmt("The run can go on without {}, and its result will say so.", data::titles_of(parts)),
       kNote.in(&Theme::ink), "failed-parts");
  gap(ui, kSmall);
  if (!button(ui, "go-without",
              parts.size() == 1 ? "Go on without this subset" : "Go on without these subsets",
              {.disabled = is_busy(app)}))
    return;
  form.without = {dataset, parts_left_out(form)};
  form.without.parts.append_range(parts);
  enqueue(app, std::move(start));
}

void parts_left_out_view(Ui& ui, Form& form) {
  const std::vector<std::string> parts = parts_left_out(form);
  if (parts.empty()) return;
  gap(ui, kSmall);
  text(ui, fmt("Without {}.", data::titles_of(parts)), kNote.in(&Theme::ink), "without");
  gap(ui, kSmall);
  if (button(ui, "with-all", "Use every subset")) form.without = {};
}

}  // namespace demur::ui
