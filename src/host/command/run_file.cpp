#include "host/command/run_file.hpp"

#include <utility>

#include "base/text.hpp"
#include "host/command/files.hpp"
#include "host/command/terminal.hpp"
#include "host/platform/platform.hpp"
#include "run/log/reader.hpp"
#include "run/log/sniff.hpp"

namespace demur::host {

namespace {

Task<Outcome> feed(run::RunReader& reader, std::string path) {
  note_input(path);
  return effect_in_parts("read_part", {{"path", path}},
                         [&reader](std::string_view bytes) { reader.take(bytes); });
}

HeldRun held_from(run::RunReader& reader) {
  run::ReadRun read = reader.finish();
  return {std::move(read.run), read.lacks_line_end ? "\n" : "", read.whole_bytes};
}

}  // namespace

Task<run::Run> read_run_file(std::string path) {
  run::RunReader reader(path);
  check_file_effect((co_await feed(reader, path)).error, path);
  co_return reader.finish().run;
}

Task<std::optional<run::Run>> read_run_if_begun(std::string path) {
  run::RunReader reader(path);
  const std::string error = (co_await feed(reader, path)).error;
  if (!error.starts_with("ENOENT")) check_file_effect(error, path);
  if (reader.is_unbegun()) co_return std::nullopt;
  co_return reader.finish().run;
}

Task<std::optional<run::Run>> read_if_run(std::string path) {
  const Outcome found = co_await effect("peek_file", {{"path", path}, {"others", Json::array()}});
  if (run::looks_like_run(found.bytes)) co_return co_await read_run_file(path);
  if (!found.bytes.empty()) co_return std::nullopt;
  // A pipe cannot be looked at twice, so it is read whole.
  const std::string bytes = co_await read_file(path);
  if (!run::looks_like_run(bytes)) co_return std::nullopt;
  co_return or_throw(run::read_run(bytes, path)).run;
}

Task<> lock_run_file(const RunFile& file, IfMissing if_missing, std::function<void(std::string_view)> take) {
  const Outcome opened =
      co_await effect("open_log", {{"path", file.path}, {"create", if_missing == IfMissing::create}});
  check_file_effect(opened.error, file.path);
  if (is_true(member(opened.value, "busy"))) {
    throw Error{file.path, "another process is writing this run",
                "Wait for it or stop it, or choose another file."};
  }
  check_file_effect((co_await effect_in_parts("read_log", Json::object(), std::move(take))).error, file.path);
  co_return {};
}

Task<std::optional<HeldRun>> hold_run_if_begun(const RunFile& file) {
  run::RunReader reader(file.path);
  co_await lock_run_file(file, IfMissing::create, [&](std::string_view bytes) { reader.take(bytes); });
  if (reader.is_unbegun()) co_return std::nullopt;
  co_return held_from(reader);
}

Task<HeldRun> hold_run(const RunFile& file) {
  run::RunReader reader(file.path);
  co_await lock_run_file(file, IfMissing::fail, [&](std::string_view bytes) { reader.take(bytes); });
  co_return held_from(reader);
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
  print_to_stderr(fmt("demur: {} could not be written ({}), so the run is paused.\n", file.path,
                      file_fault(file.write_error, "").cause));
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
