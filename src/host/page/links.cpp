#include "host/page/links.hpp"

#include <utility>

#include "base/text.hpp"
#include "host/page/own_file.hpp"
#include "host/page/run_address.hpp"
#include "host/page/runs.hpp"
#include "host/shared/links.hpp"
#include "host/shared/tables.hpp"
#include "run/operations/item_choice.hpp"
#include "ui/share/opened_link.hpp"
#include "ui/share/sharing.hpp"
#include "ui/shell/browser.hpp"
#include "ui/shell/route.hpp"

namespace demur::host {
namespace {

std::string source_of(const report::Address& address) {
  return report::fragment_of({address.screen, address.rest});
}

// The screen, without its mode, a lesson's sliders, or the id that a run gets once it is stored.
std::string place_of(const report::Address& address) {
  if (address.screen == ui::kRunScreen) return address.screen;
  return fmt("{} {} {}", source_of(address), address.has("again"), address.has("mine"));
}

void follow_address(ui::App& app) {
  const report::Address& address = app.route.address;
  const bool offers = address.screen == "run" ||
                      (address.screen == "result" && (address.has("again") || address.has("mine")));
  if (offers && app.opened_link.link)
    ui::put_link_in_form(app, address.has("mine"));
  else
    ui::restore_own_form(app);
}

Task<> read_link(Page& page, report::Address address) {
  ui::OpenedLink& opened = page.app.opened_link;
  const std::string source = opened.source;
  Result<report::Link> link;
  try {
    link = co_await unpack_link(std::move(address));
  } catch (const Error& error) {
    link = std::unexpected(error);
  }
  if (opened.source != source) co_return {};
  if (link)
    opened.link = std::move(*link);
  else
    opened.fault = link.error();
  follow_address(page.app);
  request_frame(page);
  co_return {};
}

void enter(Page& page, report::Address address) {
  ui::App& app = page.app;
  ui::Route& route = app.route;
  ui::OpenedLink& opened = app.opened_link;
  const bool moved = place_of(address) != place_of(route.address);
  route.address = std::move(address);
  request_frame(page);
  if (!moved) return;
  app.error.reset();
  if (route.address.holds_link() && source_of(route.address) != opened.source) {
    ui::restore_own_form(app);
    opened = {source_of(route.address)};
    launch_job(page, read_link(page, route.address), ui::ErrorSpot::top);
  }
  follow_address(app);
}

// A dataset may have changed since the link was made, or the file may be another.
void check_questions(ui::OpenedLink& opened, const report::Link& link, ui::ShownRun& shown) {
  const run::DatasetInfo& dataset = shown.run.dataset;
  const std::string doubt = report::doubt_about(link, dataset.sha256);
  if (doubt.empty())
    shown.senders_result.summary = link.summary;
  else if (std::exchange(opened.warned_of, dataset.sha256) != dataset.sha256)
    throw Error{dataset.name, doubt, "Nothing was asked. Press Run it again to go on all the same."};
}

void give_to_form(ui::App& app, LoadedDataset dataset) {
  app.opened_link.doubt = report::doubt_about(*app.opened_link.link, run::fingerprint_of(dataset.items));
  app.form.file_items = std::move(dataset.items);
  app.form.file_notes = std::move(dataset.provenance.notes);
}

Task<> read_link_file(Page& page, run::Experiment experiment, std::string name, std::string bytes) {
  const ui::OpenedLink& opened = page.app.opened_link;
  const std::string source = opened.source;
  const data::Table table =
      or_throw(co_await read_mapped_table(std::move(bytes), std::move(name), experiment.mapping));
  if (opened.own_form && opened.source == source) give_to_form(page.app, usable_items(table, experiment));
  request_frame(page);
  co_return {};
}

std::vector<ui::Sharing*> sharings_of(ui::App& app) {
  std::vector<ui::Sharing*> all = {&app.sharing};
  if (app.shown) all.push_back(&app.shown->sharing);
  return all;
}

// By the time that an answer comes, the choices may have changed, or the run be gone.
ui::Sharing* holder_of(Page& page, std::uint32_t ticket) {
  request_frame(page);
  for (ui::Sharing* sharing : sharings_of(page.app))
    if (sharing->ticket == ticket) return sharing;
  return nullptr;
}

Task<> pack(Page& page, report::Link link, std::uint32_t ticket) {
  std::vector<std::string> keys;
  for (const auto& [slot, held] : page.app.form.keyring) {
    models::Secrets secrets;
    secrets.headers[slot] = trim(held.typed);
    keys.append_range(models::secret_texts(secrets));
  }
  const report::Address address = co_await pack_link(std::move(link), std::move(keys));
  if (ui::Sharing* sharing = holder_of(page, ticket))
    sharing->url = page.app.route.site + report::fragment_of(address);
  co_return {};
}

const EventHandler kAddress("address", [](Outcome event) {
  Page& page = the_page();
  ui::Route& route = page.app.route;
  const bool is_first = std::exchange(route.site, text_of(member(event.value, "site"))).empty();
  const std::string before = place_of(route.address);
  enter(page, report::read_address(text_of(member(event.value, "fragment"))));
  if (!is_first && before != place_of(route.address)) page.app.reveal = ui::kTopId;
  if (ui::is_at_run(route)) show_run_at_address(page);
});

const EventHandler kBrowser("browser", [](Outcome event) {
  auto& browser = the_page().app.browser;
  browser.works_offline = is_true(member(event.value, "works_offline"));
  browser.update_waits = is_true(member(event.value, "update_waits"));
  browser.from_disk = is_true(member(event.value, "from_disk"));
  request_frame(the_page());
});

}  // namespace

void go_to(Page& page, report::Address address) {
  enter(page, std::move(address));
  perform("set_address", {{"fragment", report::fragment_of(page.app.route.address)}});
}

void go_instead_to(Page& page, report::Address address) {
  enter(page, std::move(address));
  perform("set_address", {{"fragment", report::fragment_of(page.app.route.address)}, {"replace", true}});
}

void go_home(Page& page) {
  const ui::Route& route = page.app.route;
  if (!route.address.screen.empty() && !ui::is_at_run(route)) go_to(page, ui::address_of(route, ""));
}

bool take_link_file(Page& page, Outcome& event) {
  const ui::OpenedLink& opened = page.app.opened_link;
  const std::string id = text_of(member(event.value, "id"));
  const bool awaited =
      opened.own_form && opened.link->items.empty() && !report::is_public(opened.link->experiment);
  if (!awaited || (id != ui::kLinkFileId && id != "dropped")) return false;
  launch_job(page,
             read_link_file(page, opened.link->experiment, text_of(member(event.value, "name")),
                            std::move(event.bytes)),
             ui::ErrorSpot::question_file);
  return true;
}

Task<> start_linked_run(Page& page, report::Link link) {
  ui::OpenedLink& opened = page.app.opened_link;
  co_return co_await start_shown_run(page, page.app.form, or_throw(ui::experiment_for(link, page.app.form)),
                                     [&](ui::ShownRun& shown) { check_questions(opened, link, shown); });
}

Task<> download_link_dataset(Page& page) {
  const ui::OpenedLink& opened = page.app.opened_link;
  const std::string source = opened.source;
  LoadedDataset dataset = co_await load_hub_items(page, opened.link->experiment);
  if (opened.own_form && opened.source == source) give_to_form(page.app, std::move(dataset));
  co_return {};
}

void make_link(Page& page, ui::PackLink action) {
  const std::uint32_t ticket = action.ticket;
  launch(pack(page, std::move(action.link), ticket), [&page, ticket](const Error& error) {
    if (ui::Sharing* holder = holder_of(page, ticket)) holder->url = std::unexpected(error);
  });
}

void copy_link(Page& page, const ui::CopyLink& action) {
  perform("copy_text", action.url, {}, [&page, ticket = action.ticket](const Outcome& outcome) {
    if (ui::Sharing* holder = holder_of(page, ticket))
      holder->copied = outcome.error.empty()
                           ? "Copied."
                           : "The browser would not copy it. Select the link above, and copy that.";
  });
}

}  // namespace demur::host
