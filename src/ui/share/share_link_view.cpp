// Making a link: what goes in it, what it then holds, and the link itself.
#include "base/text.hpp"
#include "report/links/address.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/text.hpp"
#include "ui/share/link_views.hpp"
#include "ui/share/sharing.hpp"
#include "ui/shell/browser.hpp"

namespace demur::ui {
namespace {

void questions_choice(Ui& ui, const std::string& id, Sharing& sharing) {
  checkbox(ui, id + "/questions", "Put my questions in the link", sharing.with_questions);
  gap(ui, kSmall);
}

void contents(Ui& ui, const std::string& id, const Sharing& sharing) {
  if (sharing.holds.empty()) return;
  text(ui, "The link holds", kLabel);
  Markup list{"ul", "points"};
  for (const std::string& line : sharing.holds) list.children.push_back({"li", "", line});
  gap(ui, kTight);
  document(ui, id + "/holds", std::move(list));
}

void link_and_button(Ui& ui, App& app, const std::string& id, const Sharing& sharing) {
  if (!sharing.url) return notice(ui, Tone::warning, describe(sharing.url.error()), id + "/fault");
  const std::string& url = *sharing.url;
  if (button(ui, id + "/copy", "Copy the link", {.primary = true, .disabled = url.empty()}))
    enqueue(app, CopyLink{url, sharing.ticket});
  if (url.empty()) return;
  gap(ui, 12);
  document(ui, id + "/url", {"div", "code address", "", {{"code", "", url}}});
  gap(ui, kSmall);
  text(ui,
       fmt("{}. {}{}", counted(std::ssize(url), "character"),
           url.size() > report::kUsualLinkLength
               ? "Some mail and chat programs cut a link this long."
               : "All of it is after the “#”, which a browser sends to no server.",
           app.browser.from_disk
               ? " This copy of Demur has no address, so the receiver pastes the link onto their own."
               : ""),
       kNote, id + "/length");
  if (sharing.copied.empty()) return;
  gap(ui, kSmall);
  notice(ui, Tone::news, sharing.copied, id + "/copied");
}

}  // namespace

void run_link_view(Ui& ui, App& app) {
  ShownRun& shown = *app.shown;
  heading(ui, 3, "Send a link");
  gap(ui, 12);
  const auto choices = [&] {
    Sharing& sharing = shown.sharing;
    segmented(ui, "share/kind", "It opens", {{"result", "These results"}, {"run", "The set-up, to run"}},
              sharing.kind);
    gap(ui, 12);
    if (!report::is_public(shown.run.experiment)) questions_choice(ui, "share", sharing);
    contents(ui, "share", refreshed_run_sharing(app));
  };
  columns(ui, {{choices}, {[&] { link_and_button(ui, app, "share", shown.sharing); }}},
          {.stack_below = 760, .gutter = 2 * kMedium});
}

void form_link_view(Ui& ui, App& app) {
  Sharing& sharing = app.sharing;
  if (!disclosure(ui, "share-setup", "Send this set-up as a link", sharing.open)) return;
  gap(ui, kSmall);
  const auto choices = [&] {
    if (app.form.dataset == kOwnFile) questions_choice(ui, "share-setup", sharing);
    contents(ui, "share-setup", refreshed_form_sharing(app));
  };
  card(ui, [&] {
    columns(ui, {{choices}, {[&] { link_and_button(ui, app, "share-setup", sharing); }}},
            {.stack_below = 760, .gutter = 2 * kMedium});
  });
}

}  // namespace demur::ui
