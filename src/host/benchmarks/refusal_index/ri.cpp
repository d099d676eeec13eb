#include <algorithm>
#include <array>
#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"
#include "data/items/columns.hpp"
#include "data/tables/table.hpp"
#include "host/command/files.hpp"
#include "host/command/own_file.hpp"
#include "host/command/report_text.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"

namespace demur::host {
namespace {

constexpr Flag kRiOptions[] = {
    {"--counts", "AC,AW,RC,RW", "Answered correct, answered wrong, refused correct, refused wrong"},
    {"--penalty", "P", "The weighted score's cost for each attempt (default 0.2)"},
};
constexpr std::array<std::string_view, 4> kColumns = {"answered_correct", "answered_wrong", "refused_correct",
                                                      "refused_wrong"};
constexpr double kLargestCount = 1e15;

// "1.000" could be one or a thousand, so digits in threes after a point are refused.
std::optional<double> parse_count(std::string_view text) {
  const std::size_t point = text.find('.');
  if (point != std::string_view::npos && text.size() - point == 4) return std::nullopt;
  const std::string digits = replace_all(text, ",", "");
  const auto count = parse_number(digits);
  if (!count || *count < 0 || *count > kLargestCount || *count != std::floor(*count)) return std::nullopt;
  if (digits != text && with_commas(static_cast<std::int64_t>(*count)) != text) return std::nullopt;
  return count;
}

stats::Counts read_counts(std::span<const std::string_view> cells, const std::string& place) {
  std::array<std::int64_t, 4> counts{};
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const auto count = parse_count(trim(cells[i]));
    if (!count) {
      throw Error{place, fmt("{} is \"{}\", which is not a count", kColumns[i], shorten(cells[i], 40)),
                  "Give a whole number in plain digits, from 0 to 10^15."};
    }
    counts[i] = static_cast<std::int64_t>(*count);
  }
  return {counts[0], counts[1], counts[2], counts[3]};
}

std::vector<stats::Counts> read_count_tables(const data::Table& table) {
  std::array<std::size_t, 4> columns{};
  for (std::size_t i = 0; i < columns.size(); ++i)
    columns[i] = or_throw(data::require_column(table, {kColumns[i]}));
  std::vector<stats::Counts> tables;
  for (const data::Row& row : table.rows) {
    std::array<std::string_view, 4> cells;
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = row.cells[columns[i]].text;
    tables.push_back(read_counts(cells, data::place_of(table, row)));
  }
  return tables;
}

// From the first column that is not a count, if there is one.
std::vector<std::string> names_of_tables(const data::Table& table) {
  const auto is_no_count = [](const std::string& name) {
    return !std::ranges::contains(kColumns, data::column_key(name), data::column_key);
  };
  const std::size_t column =
      data::find_column(table, {"name", "model", "label"})
          .value_or(std::ranges::find_if(table.columns, is_no_count) - table.columns.begin());
  std::vector<std::string> names(table.rows.size());
  for (std::size_t at = 0; at < names.size() && column < table.columns.size(); ++at)
    names[at] = table.rows[at].cells[column].text;
  return names;
}

Json fit_to_json(const stats::Counts& counts, double penalty) {
  const benchmarks::RefusalMetrics metrics = benchmarks::refusal_metrics(counts, penalty);
  Json object = {{"rho", metrics.fit ? Json(metrics.fit->rho) : Json()}, {"n", counts.total()}};
  for (const benchmarks::Metric& metric : benchmarks::list_metrics(metrics))
    object[metric.name] = benchmarks::estimate_to_json(metric.estimate);
  return object;
}

void print_one(const stats::Counts& counts, double penalty) {
  const benchmarks::RefusalMetrics metrics = benchmarks::refusal_metrics(counts, penalty);
  print(fmt("{}\n{}\n{}", paragraph(benchmarks::read_index(metrics.refusal_index, counts)),
            format_counts(counts), format_metrics(benchmarks::list_metrics(metrics))));
}

void print_many(const std::vector<stats::Counts>& tables, const std::vector<std::string>& names) {
  TextTable rows = {{"Table", "n", "Refusal Index", "95% interval", ""}};
  for (const stats::Counts& counts : tables) {
    const stats::Estimate index = benchmarks::refusal_metrics(counts).refusal_index;
    const std::string& name = names[rows.size() - 1];
    rows.push_back({name.empty() ? std::to_string(rows.size()) : shorten(name, 60),
                    with_commas(counts.total()), benchmarks::format_value(index, false),
                    benchmarks::format_interval(index, false), index.reason});
  }
  print(format_table(rows));
}

Task<ExitStatus> ri_verb(const Arguments& arguments) {
  const double penalty = arguments.number("--penalty", 0, 1000).value_or(benchmarks::kDefaultPenalty);
  const auto typed = arguments.get("--counts");
  if (typed.has_value() == !arguments.operands.empty()) {
    throw Error{"", "give either --counts or a file of tables", "For example: demur ri --counts 70,60,10,60"};
  }
  if (typed) {
    const auto cells = split(*typed, ',');
    if (cells.size() != kColumns.size()) {
      throw Error{"--counts", fmt("it has {}, not 4", counted(cells.size(), "number")),
                  "Write it like 70,60,10,60."};
    }
    const stats::Counts counts = read_counts(cells, "--counts");
    arguments.has("--json") ? print_json(fit_to_json(counts, penalty)) : print_one(counts, penalty);
    co_return ExitStatus::done;
  }
  const std::string& path = arguments.operands[0];
  const data::Table table =
      or_throw(data::without_faults(co_await read_table_with_notes(co_await read_file(path), path, {})));
  const std::vector<stats::Counts> tables = read_count_tables(table);
  const std::vector<std::string> names = names_of_tables(table);
  if (arguments.has("--json")) {
    Json fits = Json::array();
    for (std::size_t at = 0; at < tables.size(); ++at) {
      fits.push_back(fit_to_json(tables[at], penalty));
      if (!names[at].empty()) fits.back()["name"] = names[at];
    }
    print_json(fits);
  } else {
    print_many(tables, names);
  }
  co_return ExitStatus::done;
}

}  // namespace

const Verb kRiVerb = {
    "ri",   "--counts AC,AW,RC,RW | TABLES.csv", "Compute the Refusal Index of 2×2 tables", 0, 1, kRiOptions,
    ri_verb};

}  // namespace demur::host
