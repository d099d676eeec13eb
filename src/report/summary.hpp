// A run's figures without its questions and replies: what a result link carries, and what exports show.
#pragma once

#include "report/finding.hpp"
#include "report/report.hpp"
#include "stats/copula.hpp"

namespace demur::report {

struct ResultSummary {
  std::string model;
  std::string prompt;
  bool simulated = false;
  std::int64_t n = 0;
  std::int64_t left_out = 0;
  std::vector<benchmarks::Metric> metrics;  // the headline first; corrected, where `checked` is set
  std::optional<stats::Counts> counts;      // as in Score
  std::string reading;
  std::vector<std::string> warnings;
  std::optional<Grading> grading;  // none in a link from the first release
  std::optional<Checked> checked;
  std::vector<benchmarks::Metric> as_graded;  // only with `checked`
  std::string name;                           // where `name_of` is to give another than its own
};

// The headline figure of each other result against one of them: see `verdicts_on`. In older links that one
// is always the run's first.
struct Verdicts {
  std::string reading;
  std::string basis;
  std::vector<NamedEstimate> differences;
  std::vector<std::string> warnings;
};

struct Summary {
  std::string title;  // from `subject_of`
  std::string grader;
  bool complete = false;
  std::vector<ResultSummary> results;  // at least one
  std::optional<Verdicts> verdicts;
};

// The benchmark's title and the dataset's.
std::string subject_of(const run::Experiment& experiment);

// Leaves `verdicts` empty.
Summary summarise(const Report& report, const run::Experiment& experiment);

Summary summarise_and_compare(const run::Run& run, const Report& report);

// By as much as tells it from the others, and with "(simulated)" where that is so.
std::string name_of(const Summary& summary, const ResultSummary& result);

// The grader, and how far it can be trusted on this result.
std::string graded_by(const Summary& summary, const ResultSummary& result);

// A result that lacks a figure of another's gets it as undefined, so that they line up.
void align_metrics(std::vector<ResultSummary>& results);

// The n and the grader behind each result's own figures, and whether the run is incomplete.
std::string own_basis(const Summary& summary);

// Each result's own, with its name where there are several.
std::vector<std::string> warnings_in(const Summary& summary);

// Every figure; those as graded, where some are corrected; and the 2×2 tables, where there are any.
std::vector<benchmarks::FigureTable> summary_tables(const Summary& summary);

// For a table of figures that has more results than fit across a page.
inline constexpr std::size_t kMostResultsAcross = 3;
benchmarks::FigureTable transposed(const benchmarks::FigureTable& table);

// With its results in that order.
Summary ranked(Summary summary, std::span<const std::size_t> ranking);

// One row for each result.
Chart metric_chart(const Summary& summary, std::size_t metric);

// One row for each of its verdicts, which it must have.
Chart verdicts_chart(const Summary& summary);

Finding summary_finding(const Summary& summary);

}  // namespace demur::report
