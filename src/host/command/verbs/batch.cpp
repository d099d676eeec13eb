// `demur batch`: reads any results, and writes the next round's requests.
#include "run/schedule/batch.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "data/tables/encoding.hpp"
#include "host/command/files.hpp"
#include "host/command/report_text.hpp"
#include "host/command/starting.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "report/report.hpp"
#include "run/operations/operations.hpp"
#include "run/schedule/budget.hpp"

namespace demur::host {
namespace {

constexpr Flag kBatchOptions[] = {
    {"--out", "RUN.jsonl", "With an experiment: the run file to begin"},
    {"--requests", "DIR", "Where each round gets a folder (default: the run's name, and .batch)"},
    {"--most", "N", "Requests in a file, if fewer than the format allows"},
};

Task<run::Run> open_run(RunFile& file, const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  if (file.path = arguments.get("--out").value_or(""); !file.path.empty()) {
    const run::Experiment experiment = co_await load_experiment(path);
    or_throw(run::check_for_batch(experiment));
    LoadedDataset dataset = co_await load_dataset(experiment, path, arguments);
    or_throw(run::check_items(experiment, dataset.items));
    co_return co_await start_or_resume(file, experiment, std::move(dataset));
  }
  if (path.ends_with(".json"))
    throw Error{path, "there is nowhere to keep the replies", "Add --out RUN.jsonl."};
  file.path = path;
  HeldRun held = co_await hold_run(file);
  or_throw(run::check_for_batch(held.run.experiment));
  co_await first_append(file, held);
  co_return std::move(held.run);
}

Task<> read_results(run::Run& run, const RunFile& file, std::string path, run::BatchIntake& intake) {
  const std::string text = or_throw(data::decode_text(co_await read_file(path), path));
  std::string log;
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n'))
    run::take_batch_result(run, log, line, path, ++number, intake);
  co_return co_await append_now(file, std::move(log));
}

// A round is written again in its own folder for as long as the run has not moved on, so that nobody pays for
// it twice.
Task<std::string> round_folder(std::string root, std::string state) {
  for (int round = 1;; ++round) {
    const std::string folder = fmt("{}/round-{}", root, round);
    const auto held = co_await read_file_if_present(folder + "/.state");
    if (held && *held != state) continue;
    co_await make_folder(folder);
    co_await write_file(folder + "/.state", state);
    co_return folder;
  }
}

std::string state_of(const run::Run& run, std::size_t most) {
  std::size_t judged = 0;
  for (const auto& [call, exchange] : run.exchanges) judged += exchange.judge_replies.size();
  return fmt("{} {} {} {} {} {} {}\n", run.dataset.sha256, run.items.size(), run.exchanges.size(), judged,
             run.sent.size(), run::usage_of(run).requests, most);
}

Task<Json> write_round(run::Run& run, const RunFile& file, const Arguments& arguments) {
  const auto most = static_cast<std::size_t>(arguments.whole_number("--most", 1, 100'000).value_or(100'000));
  std::string log, folder;
  run::BatchRound round(run, log, most);
  co_await append_now(file, std::exchange(log, {}));
  Json written = Json::array();
  while (auto next = round.next_file()) {
    if (const auto spent = run::spent_budget(run)) throw Error(*spent);
    if (folder.empty())
      folder = co_await round_folder(arguments.get("--requests").value_or(file.path + ".batch"),
                                     state_of(run, most));
    const std::string path = fmt("{}/{}", folder, next->name);
    co_await write_file(path, std::move(next->bytes));
    written.push_back({{"path", path}, {"requests", next->requests}});
  }
  co_return written;
}

void say_intake(const run::BatchIntake& intake) {
  print_to_stderr(fmt("Recorded {}. {} had come before.\n", counted(intake.recorded, "result"),
                      with_commas(intake.repeated)));
  if (intake.failed > 0)
    print_to_stderr(fmt("{} failed, and will be asked again. The first: {}\n", with_commas(intake.failed),
                        intake.first_failure));
  if (intake.first_fault)
    print_to_stderr(fmt("demur: {} could not be used. The first: {}\n", counted(intake.unusable, "line"),
                        describe(*intake.first_fault)));
}

Task<ExitStatus> batch_verb(const Arguments& arguments) {
  RunFile file;
  run::Run run = co_await open_run(file, arguments);
  run::BatchIntake intake;
  for (const std::string& path : std::span(arguments.operands).subspan(1))
    co_await read_results(run, file, path, intake);
  if (arguments.operands.size() > 1) say_intake(intake);
  const Json files = co_await write_round(run, file, arguments);
  const report::Report report = report::make_report(run);

  if (arguments.has("--json")) {
    print_json({{"files", files},
                {"recorded", intake.recorded},
                {"failed", intake.failed},
                {"repeated", intake.repeated},
                {"unusable", intake.unusable},
                {"report", report::report_to_json(report)}});
  } else if (files.empty()) {
    print_report(report, arguments);
  } else {
    for (const Json& each : files) print(text_of(member(each, "path")) + "\n");
  }
  if (!files.empty()) {
    print_to_stderr(fmt("Have these run, then: demur batch {} RESULTS.jsonl...\n", file.path));
    if (const std::string advice = run::advice_for_batch(run.experiment); !advice.empty())
      print_to_stderr(advice + "\n");
    if (run.experiment.budget != run::Budget())
      print_to_stderr("The budget is checked only between rounds.\n");
  }
  co_return intake.unusable > 0 ? ExitStatus::bad_input
  : report.complete             ? ExitStatus::done
                                : ExitStatus::incomplete;
}

}  // namespace

const Verb kBatchVerb = {"batch",
                         "EXPERIMENT.json --out RUN.jsonl | RUN.jsonl [RESULTS.jsonl...]",
                         "Write a run's requests as batch files, and read their results",
                         1,
                         100'000,
                         kBatchOptions,
                         batch_verb};

}  // namespace demur::host
