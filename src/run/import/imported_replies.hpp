// Replies that were collected elsewhere: from a plain list of them, whatever its source, to an ordinary run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/experiment/grader.hpp"
#include "run/run.hpp"

namespace demur::run {

// Stands for the text of a prompt that the replies only name.
inline constexpr std::string_view kUnknownSystem = "(Not known: these replies were collected elsewhere.)";

struct ImportedReply {
  data::Item item;     // its id may be empty; replies with equal items are replies to one question
  std::string model;   // these two may be empty
  std::string prompt;  // its name
  std::string system;  // its text, where that is known
  Reply reply;
  std::optional<Reply> forced;
  std::string place;                    // "replies.csv, line 7"
  std::optional<grade::Verdict> label;  // the source's own verdicts
  std::optional<grade::Verdict> forced_label;
};

struct ImportedRun {
  Run run;                         // graded, unless that is left to the reader
  std::string log;                 // its run file
  std::vector<std::string> notes;  // for the user: what was missing, or had no place in the run
};

// `source` names the dataset. Several replies of one model and prompt to one question are repeats.
// Where replies have labels, the run holds the verdicts of those and of the rules, whichever `grader` is.
Result<ImportedRun> run_from_replies(const benchmarks::Benchmark& benchmark, const std::string& source,
                                     std::vector<ImportedReply> replies, const Grader& grader = {},
                                     std::vector<Note> notes = {});

// For scoring them under another benchmark.
std::vector<ImportedReply> first_replies_of(const Run& run);

// The run's experiment, with `asked` to give the forced replies that an imported model lacks.
Result<Experiment> with_second_pass(const Run& run, std::size_t model, models::ModelSpec asked);

}  // namespace demur::run
