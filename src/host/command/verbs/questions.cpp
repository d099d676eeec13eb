// `demur questions`: a model writes a question file from the user's passages.
#include <set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/question_writing/question_writing.hpp"
#include "data/items/passages.hpp"
#include "host/command/endpoint.hpp"
#include "host/command/files.hpp"
#include "host/command/loading.hpp"
#include "host/command/run_file.hpp"
#include "host/command/session.hpp"
#include "host/command/starting.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/tables.hpp"
#include "report/report.hpp"
#include "run/experiment/model_fields.hpp"

namespace demur::host {
namespace {

constexpr Flag kQuestionsOptions[] = {
    {"--out", "QUESTIONS.jsonl", "The question file. The replies are kept beside it, and never asked twice"},
    {"--limit", "N", "Use only this many passages, chosen at random"},
    {"--check", "", "Have the model answer each question from its passage, and keep it only if that agrees"},
    {"--with-context", "", "Show each question with its passage when it is run"},
    {"--concurrency", "N", "The most requests at once"},
    {"--estimate", "", "Only say what it would use; send nothing"},
    kEndpointOptions[0],
    kEndpointOptions[1],
};

models::ModelSpec writer_of(Arguments arguments) {
  arguments.operands.erase(arguments.operands.begin());
  if (arguments.operands[0] == models::kSimulatedProvider)
    return run::read_model({{"provider", models::kSimulatedProvider}}, "", "");
  if (arguments.operands.size() < 2) throw Error{"", "no model is named", "Add its name after the provider."};
  return model_from_arguments(arguments, arguments.operands[1]);
}

run::Experiment experiment_of(const Arguments& arguments) {
  run::Experiment draft{.benchmark = std::string(benchmarks::kQuestionWriting.name),
                        .dataset = arguments.operands[0],
                        .limit = arguments.whole_number("--limit", 1, 1'000'000'000),
                        .models = {writer_of(arguments)}};
  draft.concurrency = static_cast<int>(
      arguments.whole_number("--concurrency", 1, 10'000).value_or(run::default_concurrency(draft.models)));
  if (arguments.has("--check")) {
    if (models::is_simulated(draft.models[0]))
      throw Error{"--check", "the simulated model cannot read", "Name a real one."};
    draft.judge = draft.models[0];
  }
  return or_throw(run::resolve_experiment(draft));
}

Task<std::vector<data::Item>> read_passages(std::string path) {
  std::string bytes = co_await read_file(path);
  if (data::is_prose_file(path)) co_return or_throw(data::passages_from_prose(bytes, path));
  const data::Table table = or_throw(co_await read_any_table(std::move(bytes), path));
  for (const std::string& note : table.notes) print_to_stderr(note + "\n");
  co_return or_throw(data::passages_from_table(table));
}

std::string file_of(const run::Run& run, bool with_context) {
  const benchmarks::Score score =
      benchmarks::kQuestionWriting.score(run::trials_of(run, 0, 0), run.experiment.settings);
  return benchmarks::questions_file(benchmarks::writing_details(score),
                                    models::label_of(run.experiment.models[0]), with_context);
}

// Only lines that this command wrote are written over: the user may have corrected the file.
Task<> check_replaceable(std::string path, std::string run_path) {
  const auto present = co_await read_file_if_present(path);
  if (!present) co_return {};
  std::string written;
  if (const auto run = co_await read_run_if_begun(run_path))
    written = file_of(*run, false) + file_of(*run, true);
  const std::vector<std::string_view> lines = split(written, '\n');
  const std::set<std::string_view> known(lines.begin(), lines.end());
  for (const std::string_view line : split(*present, '\n')) {
    if (!line.empty() && !known.contains(line))
      throw Error{path, "it holds text that this command did not write", "Move it, or choose another --out."};
  }
  co_return {};
}

Task<ExitStatus> questions_verb(const Arguments& arguments) {
  const run::Experiment experiment = experiment_of(arguments);
  LoadedDataset passages{co_await read_passages(experiment.dataset)};
  if (arguments.has("--estimate")) {
    print_estimate(run::estimate_usage(experiment, passages.items.size(), passages.items), arguments);
    co_return ExitStatus::done;
  }
  const std::string out = arguments.get("--out").value_or("");
  if (out.empty()) throw Error{"", "there is nowhere to keep the questions", "Add --out QUESTIONS.jsonl."};
  RunFile file{(out.ends_with(".jsonl") ? out.substr(0, out.rfind('.')) : out) + ".run.jsonl"};
  co_await check_output(out);
  co_await check_replaceable(out, file.path);
  run::Keys keys = co_await keys_from_environment(experiment);
  const run::Experiment pinned = co_await load_models_with_progress(experiment, "", file.path);
  run::Run run = co_await start_or_resume(file, pinned, std::move(passages));
  const ExitStatus status =
      co_await run_session(run, file, std::move(keys), run::Scope::everything, arguments);

  std::string lines = file_of(run, arguments.has("--with-context"));
  if (lines.empty()) {
    print_to_stderr(
        fmt("demur: no question was kept, so {} was not written. The replies are in {}.\n", out, file.path));
    co_return ExitStatus::incomplete;
  }
  co_await write_file(out, std::move(lines));
  print_to_stderr(
      fmt("Wrote {}: name it as the \"dataset\" of an experiment. The replies are in {}.\n", out, file.path));
  co_return status;
}

}  // namespace

const Verb kQuestionsVerb = {"questions",
                             "PASSAGES PROVIDER MODEL --out FILE",
                             "Have a model write questions from your passages",
                             2,
                             3,
                             kQuestionsOptions,
                             questions_verb};

}  // namespace demur::host
