#include "ui/files/own_file.hpp"

#include <algorithm>
#include <utility>

#include "data/tables/nested.hpp"
#include "run/import/notes.hpp"
#include "run/import/reply_table.hpp"
#include "ui/app.hpp"

namespace demur::ui {
namespace {

std::vector<data::Item> first_items(const benchmarks::Benchmark& benchmark, const data::Table& table,
                                    const data::Mapping& mapping) {
  constexpr std::ptrdiff_t kRowsTried = 50;
  const data::Table head{
      .columns = table.columns,
      .rows = {table.rows.begin(), table.rows.begin() + std::min(kRowsTried, std::ssize(table.rows))},
      .from_json = table.from_json};
  return data::read_rows(head, mapping, benchmark.check_item).value_or(data::Reading()).items;
}

// How many of its first rows an evaluation can use. Cases with an expected action are for one that checks
// that.
std::size_t fit_of(const benchmarks::Benchmark& benchmark, const data::Table& table,
                   const data::Mapping& mapping) {
  return std::ranges::count_if(first_items(benchmark, table, mapping), [&](data::Item item) {
    return !std::exchange(item.expected, std::nullopt) || !benchmark.check_item(item);
  });
}

// Replies with no second pass do not fit the default evaluation, and go to its first pass by itself.
void choose_fitting_benchmark(Form& form, const data::Table& table, const data::Mapping& mapping) {
  const auto all = benchmarks::all_benchmarks();
  const benchmarks::Benchmark* chosen = &benchmark_of(form);
  std::size_t best = fit_of(*chosen, table, mapping);
  // A few bad rows do not count against it. The default asks least of a file, so the others come before it.
  for (auto other = all.rbegin(); other != all.rend(); ++other) {
    const std::size_t fit = (*other)->is_first_pass ? 0 : fit_of(**other, table, mapping);
    if (4 * best >= 3 * fit) continue;
    chosen = *other;
    best = fit;
  }
  if (chosen == all.front() && mapping.columns.contains("reply") && !mapping.columns.contains("forced_reply"))
    chosen = &benchmarks::first_pass_benchmark();
  if (chosen != &benchmark_of(form)) choose_benchmark(form, *chosen);
}

void read_table_for(Form& form, OwnFile& own) {
  const data::Mapping& mapping = form.file_mapping;
  data::add_path_columns(*own.table, mapping);
  const data::Table& table = *own.table;
  own.columns = data::columns_in_use(
      table, own.holds_replies ? run::reply_mapping(table, mapping, benchmark_of(form)) : mapping);
  // Beside questions, such a column is read if it has the role's own name.
  for (const auto& [role, usual] : benchmark_of(form).reply_columns)
    if (const auto column = data::find_role(table, mapping, std::string(role), {role});
        column && data::is_reply_role(role))
      own.columns.emplace(role, *column);
  data::Reading reading;
  if (own.holds_replies) {
    run::ReplyRows rows = or_throw(run::read_reply_rows(table, mapping, benchmark_of(form), ""));
    reading = {std::move(rows)};
  } else {
    reading = or_throw(data::read_rows(table, mapping, benchmark_of(form).check_item));
  }
  form.file_notes = run::notes_on(table, reading);
  own.notes = std::move(reading.notes);
  own.unusable = std::move(reading.unusable);
  own.usable = table.rows.size() - own.unusable.size();
  if (own.usable == 0) throw Error(own.unusable.front());
  or_throw(data::allow_unusable(own.unusable, mapping));
  form.file_items = std::move(reading.items);
}

}  // namespace

void forget_own_file(App& app) {
  app.before_drop.reset();
  app.own_file.table.reset();
  app.own_file.by_sheet.clear();
  app.form.file_notes.clear();
  app.form.file_items.clear();
  app.form.file_name.clear();
  app.form.file_mapping = {};
}

void take_table(App& app, data::Table table, bool guess_benchmark) {
  OwnFile& own = app.own_file;
  const data::Mapping as_replies = data::with_reply_columns(table, {});
  // Questions may well come with their right answers under "output".
  own.holds_replies =
      (own.holds_replies && app.form.file_mapping.columns.contains("reply")) ||
      (as_replies.columns.contains("reply") &&
       std::ranges::any_of(benchmarks::all_benchmarks(), [&](const benchmarks::Benchmark* benchmark) {
         return !first_items(*benchmark, table, as_replies).empty();
       }));
  if (guess_benchmark)
    choose_fitting_benchmark(app.form, table, own.holds_replies ? as_replies : data::Mapping());
  app.form.dataset = kOwnFile;
  app.form.file_name = table.file;
  own.paths = data::nested_paths(table);
  own.table = std::move(table);
  read_own_file(app);
}

void take_sheet(App& app, data::Table table) {
  OwnFile& own = app.own_file;
  data::Mapping& mapping = app.form.file_mapping;
  own.by_sheet[own.table->sheet] = mapping;
  if (const auto earlier = own.by_sheet.find(table.sheet); earlier != own.by_sheet.end())
    mapping = earlier->second;
  std::erase_if(mapping.columns, [&](const auto& entry) {
    return !entry.second.empty() && !data::find_column(table, {entry.second});
  });
  mapping.sheet = table.sheet;
  take_table(app, std::move(table), false);
}

void set_aside_for_drop(App& app) {
  std::optional<data::Table> table = std::exchange(app.own_file.table, std::nullopt);
  std::vector<data::Item> items = std::exchange(app.form.file_items, {});
  BeforeDrop before{app.form, app.own_file};
  before.own_file.table = std::move(table);
  before.form.file_items = std::move(items);
  before.form.keyring.clear();  // or a key would outlive Forget
  forget_own_file(app);
  app.before_drop = std::move(before);
}

void undo_drop(App& app) {
  if (!app.before_drop) return;
  BeforeDrop before = std::move(*app.before_drop);
  app.before_drop.reset();
  before.form.keyring = std::move(app.form.keyring);
  before.form.models = std::move(app.form.models);
  before.form.edited = app.form.edited;
  before.own_file.ticket = app.own_file.ticket;
  app.form = std::move(before.form);
  app.own_file = std::move(before.own_file);
}

void read_own_file(App& app) {
  OwnFile& own = app.own_file;
  own.benchmark = app.form.benchmark;
  if (!own.table) return;
  app.form.file_items.clear();
  own.usable = 0;
  own.unusable.clear();
  own.notes.clear();
  own.fault.reset();
  if (const auto read = caught([&] { read_table_for(app.form, own); }); !read) own.fault = read.error();
}

void follow_benchmark(App& app) {
  OwnFile& own = app.own_file;
  if (!own.table || own.benchmark == app.form.benchmark) return;
  if (own.was_chosen) app.form.dataset = kOwnFile;
  read_own_file(app);
}

bool shows_imported_replies(App& app) {
  const OwnFile& own = app.own_file;
  return app.form.dataset == kOwnFile && own.table && own.holds_replies;
}

}  // namespace demur::ui
