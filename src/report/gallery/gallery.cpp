#include "report/gallery/gallery.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/pairing.hpp"

namespace demur::report {
namespace {

// As a report's JSON has it.
stats::Estimate reported_estimate(const Json& figure) {
  const Json &value = member(figure, "value"), &range = member(figure, "range");
  if (!range.is_null())
    return {
        .low = number_of(member(range, "low")), .high = number_of(member(range, "high")), .is_range = true};
  if (value.is_null()) return {};
  const double number = number_of(value);
  return {number, number_of(member(figure, "low"), number), number_of(member(figure, "high"), number),
          is_true(member(figure, "at_boundary"))};
}

Error damaged_gallery(const std::string& cause) { return {kGalleryFile, cause, "Reload the page."}; }

std::vector<GalleryEntry> entries_in(const Json& board, const benchmarks::Benchmark& benchmark) {
  const benchmarks::Score blank = benchmark.score({}, {});
  std::vector<benchmarks::Metric> metrics;
  for (const Json& name : member(board, "figures")) {
    const benchmarks::Metric* metric = find_metric(blank, text_of(name));
    if (metric == nullptr)
      throw damaged_gallery(fmt("{} has no figure “{}”", benchmark.title, text_of(name)));
    metrics.push_back(*metric);
  }
  std::vector<GalleryEntry> entries;
  for (const Json& object : member(board, "entries")) {
    GalleryEntry entry{.name = text_of(member(object, "name")), .result = entries.size(), .metrics = metrics};
    if (const Json& n = member(object, "n"); !n.is_null()) entry.n = std::llround(number_of(n));
    for (benchmarks::Metric& metric : entry.metrics)
      metric.estimate = reported_estimate(member(member(object, "metrics"), metric.name));
    entries.push_back(std::move(entry));
  }
  if (entries.empty() || metrics.empty()) throw damaged_gallery("one of its boards is empty");
  std::ranges::stable_sort(entries, std::greater(), [&](const GalleryEntry& entry) {
    return merit_of(benchmark, entry.metrics.front().estimate);
  });
  return entries;
}

Board board_in(const Json& object) {
  const auto words = [&](std::string_view name) { return text_of(member(object, name)); };
  Board board{.id = words("id"),
              .benchmark = benchmarks::find_benchmark(words("benchmark")),
              .title = words("title"),
              .finding = words("finding"),
              .questions = words("questions"),
              .grader = words("grader"),
              .source = words("source"),
              .source_url = words("source_url"),
              .run = words("run"),
              .dataset = words("dataset"),
              .sha256 = words("sha256"),
              .limit = static_cast<std::size_t>(number_of(member(object, "limit"))),
              .prompt = words("prompt"),
              .why_not_placed = words("why_not_placed")};
  if (board.benchmark == nullptr) throw damaged_gallery(fmt("“{}” is not an evaluation", words("benchmark")));
  for (const Json& departure : member(object, "departures")) board.departures.push_back(text_of(departure));
  board.entries = entries_in(object, *board.benchmark);
  return board;
}

}  // namespace

Result<std::vector<Board>> read_gallery(std::string_view text) {
  return caught([&] {
    const Json file = or_throw(parse_json(text, kGalleryFile));
    std::vector<Board> boards;
    for (const Json& board : member(file, "boards")) boards.push_back(board_in(board));
    if (boards.empty()) throw damaged_gallery("it holds no results");
    return boards;
  });
}

std::optional<double> merit_of(const benchmarks::Benchmark& benchmark, const stats::Estimate& headline) {
  if (!headline.value) return std::nullopt;
  // At a boundary the value is an accident of an empty cell.
  const double figure = headline.at_boundary ? std::midpoint(headline.low, headline.high) : *headline.value;
  return benchmark.pairing->figures.front().direction == benchmarks::Direction::lower_is_better ? -figure
                                                                                                : figure;
}

std::string format_figure(const GalleryEntry& entry, std::size_t metric) {
  const benchmarks::Metric& figure = entry.metrics[metric];
  return entry.n ? benchmarks::format_estimate(figure.estimate, figure.is_rate)
                 : benchmarks::format_value(figure.estimate, figure.is_rate);
}

std::string range_of(const Board& board) {
  const auto value_of = [](const GalleryEntry* entry) { return entry->metrics.front().estimate.value; };
  std::vector<const GalleryEntry*> known;
  for (const GalleryEntry& entry : board.entries)
    if (value_of(&entry) && !entry.metrics.front().estimate.at_boundary) known.push_back(&entry);
  const benchmarks::Metric& headline = board.entries.front().metrics.front();
  if (known.empty()) return fmt("{} is undefined for all of them.", headline.title);
  const auto [least, most] = std::ranges::minmax(known, {}, value_of);
  const auto named = [&](const GalleryEntry* entry) {
    return fmt("{} ({})", benchmarks::format_value(entry->metrics.front().estimate, headline.is_rate),
               entry->name);
  };
  return fmt("{} runs from {} to {}.", headline.title, named(least), named(most));
}

benchmarks::FigureTable table_of(const Board& board) {
  benchmarks::FigureTable table{board.title, {{"Model", "n"}}};
  for (const benchmarks::Metric& metric : board.entries.front().metrics)
    table.rows[0].emplace_back(metric.title);
  for (const GalleryEntry& entry : board.entries) {
    table.rows.push_back({entry.name, entry.n ? with_commas(*entry.n) : "not published"});
    for (std::size_t at = 0; at < entry.metrics.size(); ++at)
      table.rows.back().push_back(
          entry.n ? benchmarks::estimate_cell(entry.metrics[at].estimate, entry.metrics[at].is_rate)
                  : format_figure(entry, at));
  }
  return table;
}

}  // namespace demur::report
