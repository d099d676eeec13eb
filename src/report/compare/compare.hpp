// Paired comparisons of models, prompts and runs: a pure function of runs. docs/results.md has the method.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "benchmarks/pairing.hpp"
#include "report/correction/corrected.hpp"
#include "report/grading.hpp"
#include "report/named_run.hpp"
#include "report/report.hpp"

namespace demur::report {

// One model under one prompt, in one of the runs.
struct Contender {
  std::size_t run = 0;
  std::uint32_t model_index = 0;
  std::uint32_t prompt_index = 0;
  std::string name;  // what tells it from the others
  std::string run_name;
  std::string model;
  std::string prompt;
  std::string grader;
  bool simulated = false;
  bool complete = true;  // none of its trials is pending or failed
  Grading grading;
  std::optional<Corrected> corrected;
  std::vector<benchmarks::Metric> metrics;  // corrected, as far as they can be
};

enum class Pairs {
  with_baseline,  // each other contender with the baseline
  all,
  namesakes,  // each of the first run with those of its model and prompt in the later runs
};

struct CompareOptions {
  Pairs pairs = Pairs::with_baseline;
  std::size_t baseline = 0;          // a position among the contenders
  std::vector<std::string> metrics;  // the headline first; none for all of the benchmark's
  // Measures only the pairs that this contender is in. The intervals still allow for all the others.
  std::optional<std::size_t> only_with;
};

// Of after, against before. `higher` and `lower` are for a figure that has no better direction.
enum class Ruling { undefined, too_close, better, worse, higher, lower };

struct Difference {
  benchmarks::PairedFigure figure;
  stats::PairedDifference paired;
  double level = 0;  // of this interval alone
  Ruling ruling = Ruling::undefined;
  bool hangs_on_exclusions = false;  // the trials left out could have changed the ruling
};

struct ChangedTrial {
  std::uint32_t before_item = 0;
  std::uint32_t after_item = 0;
  std::uint32_t repeat = 0;
};

// The trials that went from one outcome to another.
struct Shift {
  std::string_view from;
  std::string_view to;
  std::vector<ChangedTrial> trials;
};

struct ComparedPair {
  std::size_t before = 0;  // positions among the contenders
  std::size_t after = 0;
  std::size_t shared_items = 0;
  std::int64_t n = 0;         // trials scored on both sides
  std::int64_t clusters = 0;  // that they fall into
  std::int64_t excluded = 0;  // failed, cut off, blocked, empty or ungraded on a side
  std::int64_t pending = 0;
  std::vector<Difference> differences;  // the headline first
  std::vector<Shift> shifts;            // the largest first
  std::vector<std::string> warnings;
  // Where both sides are corrected, so are `differences`, and these are the same as graded. Else empty.
  std::vector<Difference> as_graded;
  std::optional<stats::BreakEven> break_even;  // as graded, where the benchmark weighs its losses
};

// The chance that every interval of a comparison holds its truth is at least this.
inline constexpr double kJointLevel = 0.95;

struct Comparison {
  std::string benchmark;
  std::vector<Contender> contenders;
  std::vector<ComparedPair> pairs;  // at least one
};

// Every result of every run, in order.
std::vector<Contender> contenders_in(std::span<const NamedRun> runs);
std::vector<Contender> contenders_in(std::span<const NamedRun> runs, std::span<const Report> reports);

std::vector<Report> reports_of(std::span<const NamedRun> runs);

// By its name, model, prompt or run, or by its number from 1. The error has no place.
Result<std::size_t> find_contender(std::span<const Contender> all, const std::string& wanted);

// Fails unless they are all of one evaluation.
Result<> check_benchmarks(std::span<const NamedRun> runs);

// The benchmark's figures, less the extra ones that fewer than `least` of the contenders have.
std::vector<benchmarks::PairedFigure> figures_among(const benchmarks::Pairing& pairing,
                                                    std::span<const Contender> all, std::ptrdiff_t least);

// Fails where the benchmarks differ, an option names nothing, or no pair shares an item.
Result<Comparison> compare_runs(std::span<const NamedRun> runs, const CompareOptions& options = {});

// The same, for a caller that has the contenders already.
Result<Comparison> compare_contenders(std::span<const NamedRun> runs, std::vector<Contender> contenders,
                                      const CompareOptions& options);

// The two sides of a changed trial. They point into `runs`.
std::pair<benchmarks::Trial, benchmarks::Trial> trials_behind(std::span<const NamedRun> runs,
                                                              const Comparison& comparison,
                                                              const ComparedPair& pair,
                                                              const ChangedTrial& changed);

}  // namespace demur::report
