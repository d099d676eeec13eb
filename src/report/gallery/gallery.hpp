// Real models' results that ship with the site. gallery/count.js writes the file that they are read from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "benchmarks/benchmark.hpp"

namespace demur::report {

inline constexpr const char* kGalleryFile = "gallery.json";

// One model, under one prompt or in one set-up.
struct GalleryEntry {
  std::string name;
  std::size_t result = 0;                   // its position in the report of its board's run
  std::optional<std::int64_t> n;            // none where only the figure was published, with no interval
  std::vector<benchmarks::Metric> metrics;  // the headline first
};

// Results that had the same questions and grader.
struct Board {
  std::string id;
  const benchmarks::Benchmark* benchmark = nullptr;
  std::string title;
  std::string finding;  // what the figures show, beyond their range; may be empty
  std::string questions;
  std::string grader;
  std::string source;
  std::string source_url;               // may be empty
  std::vector<std::string> departures;  // from Demur's method, or for Demur's own runs how they were made
  std::string run;                      // the site's file that has the replies, if it has one

  std::string dataset;  // the recipe of its questions; empty where Demur has none
  std::string sha256;   // of those questions, where it is known
  std::size_t limit = 0;
  std::string prompt;          // where it is one of Demur's
  std::string why_not_placed;  // set where no run can be placed on it, even of the same dataset

  std::vector<GalleryEntry> entries;  // the best first
};

Result<std::vector<Board>> read_gallery(std::string_view text);

// What results are ranked by: the greater, the better. None where the figure is undefined.
std::optional<double> merit_of(const benchmarks::Benchmark& benchmark, const stats::Estimate& headline);

// "0.42 (0.31 to 0.52)", or the figure alone where it has no interval.
std::string format_figure(const GalleryEntry& entry, std::size_t metric);

// A sentence that gives the lowest and the highest headline figure, and whose they are.
std::string range_of(const Board& board);

// Every entry's n and figures.
benchmarks::FigureTable table_of(const Board& board);

}  // namespace demur::report
