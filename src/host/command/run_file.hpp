// A run file that this process alone may append to.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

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
  std::string log;                // the records to append
  std::uint64_t whole_bytes = 0;  // what follows them in the file is a torn line
};

// These read a run without locking it, and throw Error.
Task<run::Run> read_run_file(std::string path);
// None where there is no such file, or it has not begun.
Task<std::optional<run::Run>> read_run_if_begun(std::string path);
// None where it is some other kind of file.
Task<std::optional<run::Run>> read_if_run(std::string path);

enum class IfMissing { create, fail };

// Locks the file, and hands `take` its bytes a part at a time. Throws Error if another process has it.
Task<> lock_run_file(const RunFile& file, IfMissing if_missing, std::function<void(std::string_view)> take);

// Locks and reads a file. None if it has not begun. If its last line lacks its end, the log starts with one.
Task<std::optional<HeldRun>> hold_run_if_begun(const RunFile& file);

// The same for a file that must hold a run.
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
