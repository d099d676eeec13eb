// A run file that this process alone may append to.
#pragma once

#include <functional>
#include <string>

#include "host/platform/task.hpp"
#include "run/run.hpp"

namespace demur::host {

struct RunFile {
  std::string path;
  std::string write_error;  // once set, nothing more is written
  std::string unsaved;      // the records that came after that
};

// A run that has been read, and not yet written to, so that a refused change leaves its file as it was.
struct HeldRun {
  run::Run run;
  std::string log;              // the records to append
  std::size_t whole_bytes = 0;  // what follows them in the file is a torn line
};

enum class IfMissing { create, fail };

// Locks the file and gives its bytes. Throws Error if another process has it.
Task<std::string> lock_run_file(const RunFile& file, IfMissing if_missing = IfMissing::create);

// The run in `bytes`. If their last line lacks its end, its log starts with one.
HeldRun read_locked_run(const RunFile& file, const std::string& bytes);

// Locks and reads a file that must exist.
Task<HeldRun> hold_run(const RunFile& file);

// Appends `log`, and waits for that. Throws Error.
Task<> append_now(const RunFile& file, std::string log);

// Drops the torn line, and appends the log. Throws Error.
Task<> first_append(const RunFile& file, HeldRun& held);

void append(RunFile& file, std::string lines, std::function<void()> on_failure);

// Waits for every append. If one failed, keeps the rest somewhere else, says how to get them back, and gives
// false.
Task<bool> flush_run_file(RunFile& file);

}  // namespace demur::host
