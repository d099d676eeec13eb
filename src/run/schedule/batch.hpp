// A run's requests as batch files, and their results read back. docs/running.md has the formats.
#pragma once

#include <string>

#include "run/schedule/agenda.hpp"

namespace demur::run {

// Fails unless every model and the judge is simulated, or speaks OpenAI's format or Anthropic's.
Result<> check_for_batch(const Experiment& experiment);

// What the user must know to submit its files, if anything.
std::string advice_for_batch(const Experiment& experiment);

// One file holds one model's requests, within its format's limits.
struct BatchFile {
  std::string name;
  std::string bytes;
  std::size_t requests = 0;
};

// Grades what has come, and gives out all that can now be asked, a file at a time.
class BatchRound {
 public:
  // `most_requests` lowers the formats' own limits.
  BatchRound(Run& run, std::string& log, std::size_t most_requests);

  std::optional<BatchFile> next_file();

 private:
  std::optional<std::string> next_request();

  Run& run_;
  Agenda agenda_;
  std::size_t most_requests_;
  std::size_t lane_ = 0;
  std::size_t files_ = 0;
  std::optional<std::string> carried_;  // did not fit in the last file
};

struct BatchIntake {
  std::int64_t recorded = 0;
  std::int64_t failed = 0;    // of those
  std::int64_t repeated = 0;  // the run had a reply already
  std::int64_t unusable = 0;
  std::optional<Error> first_fault;  // of the unusable lines
  std::string first_failure;
};

// Records one line of a results file, in either format.
void take_batch_result(Run& run, std::string& log, std::string_view line, const std::string& file,
                       std::size_t number, BatchIntake& intake);

}  // namespace demur::run
