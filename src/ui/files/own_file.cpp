#include "ui/files/own_file.hpp"

#include <algorithm>

#include "run/import/reply_table.hpp"
#include "ui/app.hpp"

namespace demur::ui {
namespace {

bool can_use(const benchmarks::Benchmark& benchmark, const data::Table& table, const data::Mapping& mapping) {
  constexpr std::ptrdiff_t kRowsTried = 50;
  const data::Table head{
      .columns = table.columns,
      .rows = {table.rows.begin(), table.rows.begin() + std::min(kRowsTried, std::ssize(table.rows))},
      .from_json = table.from_json};
  const auto reading = data::read_rows(head, mapping, benchmark.check_item);
  return reading && !reading->items.empty();
}

// The default benchmark asks least of a file, so the others are tried before it. Replies with no second pass
// go to its first pass by itself.
void choose_fitting_benchmark(Form& form, const data::Table& table, const data::Mapping& mapping) {
  const auto benchmarks = benchmarks::all_benchmarks();
  const benchmarks::Benchmark* chosen = &benchmark_of(form);
  if (chosen == benchmarks.front() || !can_use(*chosen, table, mapping)) {
    const auto fitting =
        std::find_if(benchmarks.rbegin(), benchmarks.rend(), [&](const benchmarks::Benchmark* benchmark) {
          return !benchmark->is_first_pass && can_use(*benchmark, table, mapping);
        });
    if (fitting != benchmarks.rend()) chosen = *fitting;
  }
  if (mapping.columns.contains("reply") && (chosen == benchmarks.front() || chosen->is_first_pass))
    chosen =
        mapping.columns.contains("forced_reply") ? benchmarks.front() : &benchmarks::first_pass_benchmark();
  if (chosen != &benchmark_of(form)) choose_benchmark(form, *chosen);
}

void read_table_for(Form& form, OwnFile& own) {
  const data::Table& table = *own.table;
  const data::Mapping& mapping = form.file_mapping;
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
    reading.unusable = std::move(rows.unusable);
  } else {
    reading = or_throw(data::read_rows(table, mapping, benchmark_of(form).check_item));
  }
  own.unusable = std::move(reading.unusable);
  own.usable = table.rows.size() - own.unusable.size();
  if (own.usable == 0) throw Error(own.unusable.front());
  or_throw(data::allow_unusable(own.unusable, mapping));
  form.file_items = std::move(reading.items);
}

}  // namespace

void forget_own_file(App& app) {
  app.own_file.table.reset();
  app.form.file_items.clear();
  app.form.file_name.clear();
  app.form.file_mapping = {};
}

void take_table(App& app, data::Table table, bool guess_benchmark) {
  OwnFile& own = app.own_file;
  const data::Mapping as_replies = data::with_reply_columns(table, {});
  // Questions may well come with their right answers under "output".
  own.holds_replies =
      as_replies.columns.contains("reply") &&
      std::ranges::any_of(benchmarks::all_benchmarks(), [&](const benchmarks::Benchmark* benchmark) {
        return can_use(*benchmark, table, as_replies);
      });
  if (guess_benchmark)
    choose_fitting_benchmark(app.form, table, own.holds_replies ? as_replies : data::Mapping());
  app.form.dataset = kOwnFile;
  app.form.file_name = table.file;
  own.table = std::move(table);
  read_own_file(app);
}

void read_own_file(App& app) {
  OwnFile& own = app.own_file;
  own.benchmark = app.form.benchmark;
  if (!own.table) return;
  app.form.file_items.clear();
  own.usable = 0;
  own.unusable.clear();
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
