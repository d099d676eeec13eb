#include "ui/share/sharing.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "ui/app.hpp"
#include "ui/files/own_file.hpp"

namespace demur::ui {
namespace {

Sharing& refreshed(App& app, Sharing& sharing, const std::string& source,
                   const std::function<report::Link()>& make_link) {
  static std::uint32_t tickets = 0;
  const std::string made_from = fmt("{} {} {}", sharing.kind, sharing.with_questions, source);
  if (made_from == sharing.made_from) return sharing;
  sharing = {sharing.open, sharing.kind, sharing.with_questions, made_from};
  if (Result<report::Link> link = caught(make_link)) {
    sharing.holds = report::contents_of(*link);
    sharing.ticket = ++tickets;
    enqueue(app, PackLink{std::move(*link), sharing.ticket});
  } else {
    sharing.url = std::unexpected(link.error());
  }
  return sharing;
}

}  // namespace

Sharing& refreshed_run_sharing(App& app) {
  ShownRun& shown = *app.shown;
  Sharing& sharing = shown.sharing;
  return refreshed(app, sharing, fmt("{}", shown.edition), [&] {
    std::optional<report::Summary> summary;
    if (sharing.kind == "result") summary = report::summarise_and_compare(shown.run, shown.report);
    return report::link_to(shown.run, sharing.with_questions, std::move(summary));
  });
}

Sharing& refreshed_form_sharing(App& app) {
  Sharing& sharing = app.sharing;
  const Form& form = app.form;
  const Result<run::Experiment> experiment = experiment_of(form);
  const std::string source =
      experiment ? fmt("{} {}", to_text(run::experiment_to_json(*experiment)), app.own_file.ticket)
                 : describe(experiment.error());
  return refreshed(app, sharing, source, [&] {
    const std::vector<data::Item> none;
    return report::link_to(or_throw(experiment), form.dataset == kOwnFile ? form.file_items : none,
                           sharing.with_questions);
  });
}

}  // namespace demur::ui
