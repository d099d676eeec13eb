#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "host/command/files.hpp"
#include "host/command/grader_options.hpp"
#include "host/command/loading.hpp"
#include "host/command/own_file.hpp"
#include "host/command/report_text.hpp"
#include "host/command/run_file.hpp"
#include "host/command/session.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "models/local/reader_model.hpp"
#include "run/graders.hpp"
#include "run/import/labels.hpp"
#include "run/import/reply_table.hpp"
#include "run/log/reader.hpp"

namespace demur::host {
namespace {

const Flag kImportOptions[] = {
    {"--out", "RUN.jsonl", "The run file to make"},
    {"--benchmark", "NAME", flag_text(benchmark_choices(" (the default)"))},
    {"--model", "NAME", "What to call the model, where no column names it"},
    kGraderOption,
    kPhrasesOption,
    kToleranceOption,
    kColumnsOption,
    kSheetOption,
    kSkipOption,
};

const benchmarks::Benchmark& benchmark_in(const Arguments& arguments) {
  const std::string name =
      arguments.get("--benchmark").value_or(std::string(benchmarks::default_benchmark().name));
  if (const benchmarks::Benchmark* benchmark = benchmarks::find_benchmark(name)) return *benchmark;
  throw Error{"--benchmark", "there is no such benchmark", suggest_name(name, benchmarks::benchmark_names())};
}

// The user cannot correct a guess that was never shown.
void say_columns(const data::Table& table, const data::Mapping& full) {
  std::vector<std::string> pairs;
  for (const auto& [role, column] : data::columns_in_use(table, full))
    pairs.push_back(fmt("{}={}", role, table.columns[column]));
  print_to_stderr(
      fmt("Read {}, with the columns {}\n", counted(std::ssize(table.rows), "row"), join(pairs, ",")));
}

Task<run::ImportedRun> import_files(const Arguments& arguments) {
  const benchmarks::Benchmark& benchmark = benchmark_in(arguments);
  const data::Mapping mapping = mapping_from(arguments);
  const bool has_labels = run::names_labels(mapping);
  run::Grader grader = grader_from(arguments, {}, has_labels);
  grader.by_labels |= has_labels && !arguments.has("--grader");
  std::vector<run::ImportedReply> replies;
  std::vector<run::Note> notes;
  for (const std::string& path : arguments.operands) {
    if (std::ranges::count(arguments.operands, path) > 1)
      throw Error{path, "it is given twice", "Name each file once."};
    const data::Table table = co_await read_table_with_notes(co_await read_file(path), path, mapping);
    run::ReplyRows rows =
        or_throw(run::read_reply_rows(table, mapping, benchmark, arguments.get("--model").value_or("")));
    say_columns(table, run::reply_mapping(table, mapping, benchmark));
    notes.append_range(account_for_rows(table, mapping, rows));
    std::ranges::move(rows.replies, std::back_inserter(replies));
  }
  const std::string& first = arguments.operands.front();
  co_return or_throw(run::run_from_replies(benchmark, first.substr(first.find_last_of("/\\") + 1),
                                           std::move(replies), grader, std::move(notes)));
}

// The same import always writes the same records, so a file that a killed one left is known by being their
// start.
Task<> store_import(const RunFile& file, run::ImportedRun& imported) {
  const std::string_view log = imported.log;
  const Error exists{file.path, "this file already exists", "Choose another name, or delete it."};
  run::RunReader reader(file.path);
  std::uint64_t size = 0;
  bool is_start = true;
  co_await lock_run_file(file, IfMissing::create, [&](std::string_view bytes) {
    const std::string_view ours = log.substr(std::min<std::uint64_t>(size, log.size()), bytes.size());
    is_start = is_start && bytes.starts_with(ours);
    if (!is_start && (size > 0 || !run::is_unbegun_run(bytes))) throw Error(exists);
    reader.take(bytes);
    size += bytes.size();
  });
  HeldRun held;
  if (size < log.size()) {
    held.log = std::move(imported.log);
  } else {
    // Only the reader has work left once the records are whole.
    run::ReadRun read = reader.finish();
    if (!imported.run.experiment.settings.by_reader ||
        run::ungraded_by(read.run, run::grader_in(read.run.experiment),
                         run::replies_for(read.run, run::Role::regrade))
            .empty())
      throw Error(exists);
    imported.run = std::move(read.run);
    held = {.log = read.lacks_line_end ? "\n" : "", .whole_bytes = read.whole_bytes};
  }
  co_return co_await first_append(file, held);
}

Task<ExitStatus> import_verb(const Arguments& arguments) {
  RunFile file{arguments.get("--out").value_or("")};
  if (file.path.empty()) throw Error{"", "there is nowhere to keep the run", "Add --out RUN.jsonl."};
  run::ImportedRun imported = co_await import_files(arguments);
  const bool by_reader = imported.run.experiment.settings.by_reader;
  if (by_reader) co_await load_model_with_progress(models::reader_model(), "");
  co_await store_import(file, imported);
  for (const std::string& note : imported.notes) print_to_stderr(note + "\n");
  if (by_reader) co_return co_await run_session(imported.run, file, {}, run::Scope::only_grades, arguments);
  const report::Report report = report::make_report(imported.run);
  print_report(report, arguments);
  if (report.complete) co_return ExitStatus::done;
  if (std::ranges::any_of(report.results,
                          [](const report::ModelResult& result) { return result.score.excluded.failed > 0; }))
    print_to_stderr("demur: some requests had failed where they were made, so the run stays incomplete.\n");
  if (std::ranges::any_of(report.results, &report::ModelResult::missing_forced))
    print_to_stderr(
        fmt("demur: to ask for just the missing forced replies: demur second-pass {} MODEL.json\n"
            "demur: one pass is enough for wrong answers, thresholds and gates: import with --benchmark {}\n",
            file.path, benchmarks::first_pass_benchmark().name));
  co_return ExitStatus::incomplete;
}

}  // namespace

const Verb kImportVerb = {"import",
                          "FILE... --out RUN.jsonl",
                          "Score replies collected elsewhere, asking no model",
                          1,
                          1000,
                          kImportOptions,
                          import_verb};

}  // namespace demur::host
