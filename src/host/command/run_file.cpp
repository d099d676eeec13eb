#include "host/command/run_file.hpp"

#include "base/text.hpp"
#include "host/command/files.hpp"
#include "host/command/terminal.hpp"
#include "host/platform/platform.hpp"
#include "run/log/records.hpp"

namespace demur::host {

Task<std::string> lock_run_file(const RunFile& file, IfMissing if_missing) {
  Outcome opened =
      co_await effect("open_log", {{"path", file.path}, {"create", if_missing == IfMissing::create}});
  check_file_effect(opened.error, file.path);
  if (is_true(member(opened.value, "busy"))) {
    throw Error{file.path, "another process is writing this run",
                "Wait for it or stop it, or choose another file."};
  }
  co_return std::move(opened.bytes);
}

HeldRun read_locked_run(const RunFile& file, const std::string& bytes) {
  run::ReadRun read = or_throw(run::read_run(bytes, file.path));
  return {std::move(read.run), bytes[read.whole_bytes - 1] == '\n' ? "" : "\n", read.whole_bytes};
}

Task<HeldRun> hold_run(const RunFile& file) {
  co_return read_locked_run(file, co_await lock_run_file(file, IfMissing::fail));
}

Task<> append_now(const RunFile& file, std::string log) {
  check_file_effect((co_await effect("append_log", {}, std::move(log))).error, file.path);
  co_return {};
}

Task<> first_append(const RunFile& file, HeldRun& held) {
  check_file_effect((co_await effect("cut_log", {{"size", held.whole_bytes}})).error, file.path);
  co_return co_await append_now(file, std::exchange(held.log, {}));
}

void append(RunFile& file, std::string lines, std::function<void()> on_failure) {
  const auto kept = std::make_shared<std::string>(std::move(lines));
  perform("append_log", {}, *kept, [&file, kept, on_failure = std::move(on_failure)](const Outcome& outcome) {
    if (outcome.error.empty()) return;
    file.unsaved += *kept;
    if (std::exchange(file.write_error, outcome.error).empty()) on_failure();
  });
}

Task<bool> flush_run_file(RunFile& file) {
  co_await effect("sleep", {{"ms", 0}});
  if (file.write_error.empty()) co_return true;
  print_to_stderr(
      fmt("demur: {} could not be written ({}), so the run is paused.\n", file.path, file.write_error));
  const Outcome rescue = co_await effect("write_temporary", {{"name", "unsaved.jsonl"}}, file.unsaved);
  if (rescue.error.empty()) {
    print_to_stderr(
        fmt("Its last replies are safe in {0}. Make room, add them with this, then resume:\n  cat '{0}' >> "
            "'{1}'\n",
            text_of(rescue.value), replace_all(file.path, "'", "'\\''")));
  } else {
    print_to_stderr(
        fmt("Its last replies could not be kept anywhere else. Make room, add these lines to its end, then "
            "resume:\n{}",
            file.unsaved));
  }
  co_return false;
}

}  // namespace demur::host
