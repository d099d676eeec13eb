#include "host/page/own_file.hpp"

#include <utility>

#include "base/text.hpp"
#include "data/tables/nested.hpp"
#include "host/page/local.hpp"
#include "host/page/runs.hpp"
#include "host/shared/hub_tables.hpp"
#include "host/shared/tables.hpp"
#include "run/import/labels.hpp"
#include "run/import/notes.hpp"
#include "run/import/reply_table.hpp"
#include "run/log/records.hpp"
#include "ui/files/own_file.hpp"

namespace demur::host {
namespace {

// Nothing, if another file has come meanwhile.
Task<std::optional<data::Table>> read_latest(Page& page, std::string name, std::string bytes,
                                             data::Mapping mapping) {
  ui::OwnFile& own = page.app.own_file;
  const std::uint32_t ticket = ++own.ticket;
  own.being_read = name;
  request_frame(page);
  Result<data::Table> table =
      co_await read_mapped_table(std::move(bytes), std::move(name), std::move(mapping));
  if (ticket != own.ticket) co_return std::nullopt;
  own.being_read.clear();
  request_frame(page);
  co_return or_throw(std::move(table));
}

models::Hub hub_for(const ui::App& app) {
  return {ui::hub_of(app.device), ui::key_for(app.form.keyring, ui::hub_of(app.device))};
}

// The rules or the labels have graded it. `grader` may name the reader to follow them.
Task<> show_imported(Page& page, run::ImportedRun imported, run::Grader grader) {
  ui::App& app = page.app;
  const std::string notes = join(imported.notes, "\n");
  {
    const Loading loading(page, "the replies");
    if (!co_await may_replace_run(app)) co_return {};
    auto shown = std::make_unique<ui::ShownRun>();
    shown->run = std::move(imported.run);
    shown->log = std::move(imported.log);
    co_await show_run(page, std::move(shown));
    co_await drive_shown_run(page, run::Scope::only_grades);
    app.shown->warning = notes;
  }
  // The rules' result stands if the reader's download fails or is cancelled.
  if (grader.by_reader) {
    co_await regrade_by(page, grader);
    if (app.shown->warning.empty()) app.shown->warning = notes;
  }
  co_return {};
}

}  // namespace

Task<> open_own_file(Page& page, std::string name, std::string bytes, bool unasked) {
  ui::App& app = page.app;
  ui::OwnFile& own = app.own_file;
  std::string workbook = bytes.starts_with("PK") ? bytes : "";
  // A file that was dropped may be a slip, so it changes nothing until it is read, and can be undone.
  if (!unasked) {
    ui::forget_own_file(app);
    app.form.dataset = ui::kOwnFile;
  }
  auto table = co_await read_latest(page, std::move(name), std::move(bytes), {});
  if (!table) co_return {};
  if (unasked) ui::set_aside_for_drop(app);
  own.workbook = std::move(workbook);
  ui::take_table(app, std::move(*table), unasked);
  if (unasked || own.fault || own.holds_replies) app.reveal = ui::kOwnFileId;
  co_return {};
}

Task<> open_own_file_again(Page& page, std::string name, std::string bytes) {
  const run::Experiment experiment = page.app.shown->run.experiment;
  const data::Table table = or_throw(co_await read_mapped_table(std::move(bytes), name, experiment.mapping));
  if (!page.app.shown) co_return {};
  page.app.shown->tools.file_items = usable_items(table, experiment).items;
  page.app.shown->tools.file_name = std::move(name);
  request_frame(page);
  co_return {};
}

Task<LoadedDataset> load_hub_items(Page& page, run::Experiment experiment) {
  const Downloading downloading(page, "the dataset");
  HubTable loaded = co_await load_hub_table(hub_for(page.app), experiment.dataset);
  data::add_path_columns(loaded.table, experiment.mapping);
  LoadedDataset dataset = usable_items(loaded.table, experiment);
  dataset.provenance.notes.append_range(loaded.provenance.notes);
  co_return dataset;
}

LoadedDataset usable_items(const data::Table& table, const run::Experiment& experiment) {
  data::Reading reading =
      or_throw(data::read_rows(table, experiment.mapping, benchmark_of(experiment).check_item));
  or_throw(data::allow_unusable(reading.unusable, experiment.mapping));
  return {std::move(reading.items), {.notes = run::notes_on(table, reading)}};
}

// A sheet that cannot be read leaves the last one in place, so that another can be chosen.
Task<> open_sheet(Page& page, std::string sheet) {
  ui::OwnFile& own = page.app.own_file;
  if (auto table = co_await read_latest(page, own.table->file, own.workbook, {.sheet = std::move(sheet)}))
    ui::take_sheet(page.app, std::move(*table));
  co_return {};
}

Task<> open_hub_dataset(Page& page) {
  ui::App& app = page.app;
  ui::OwnFile& own = app.own_file;
  ui::forget_own_file(app);
  const std::uint32_t ticket = ++own.ticket;
  own.being_read.clear();
  const Downloading downloading(page, own.hub_name);
  HubTable loaded = co_await load_hub_table(hub_for(app), own.hub_name);
  if (ticket != own.ticket) co_return {};
  ui::take_table(app, std::move(loaded.table), false);
  app.reveal = ui::kOwnFileId;
  co_return {};
}

Task<> score_replies(Page& page) {
  ui::App& app = page.app;
  const ui::OwnFile& own = app.own_file;
  const benchmarks::Benchmark& benchmark = benchmark_of(app.form);
  run::Grader grader;
  if (benchmark.grader.empty()) grader = ui::grader_of(ui::without_judge(app.form.grader), app.form.catalogs);
  run::ReplyRows rows = or_throw(
      run::read_reply_rows(*own.table, app.form.file_mapping, benchmark, std::string(trim(own.model))));
  run::ImportedRun imported = or_throw(
      run::run_from_replies(benchmark, own.table->file, std::move(rows.replies),
                            {.rules = grader.rules, .by_labels = run::names_labels(app.form.file_mapping)},
                            run::notes_on(*own.table, rows)));
  co_return co_await show_imported(page, std::move(imported), grader);
}

Task<> rescore_for_second_pass(Page& page) {
  const run::Run& run = page.app.shown->run;
  const run::Grader own = run::grader_in(run.experiment);
  run::ImportedRun imported = or_throw(
      run::run_from_replies(benchmarks::default_benchmark(), run.dataset.name, run::first_replies_of(run),
                            {.rules = own.rules, .by_labels = own.by_labels}, run.notes));
  if (own.judge || page.app.shown->report.grades_changed > 0 || !run.sample.empty())
    imported.notes.emplace_back(
        "A judge’s verdicts and your own stay with the earlier run, under Past runs.");
  co_return co_await show_imported(page, std::move(imported),
                                   {.by_reader = own.by_reader, .rules = own.rules});
}

}  // namespace demur::host
