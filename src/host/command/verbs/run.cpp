#include "host/command/files.hpp"
#include "host/command/loading.hpp"
#include "host/command/session.hpp"
#include "host/command/starting.hpp"
#include "host/command/verbs/verbs.hpp"
#include "run/operations/operations.hpp"

namespace demur::host {
namespace {

constexpr Flag kRunOptions[] = {
    {"--out", "RUN.jsonl", "The run file; resumed if it exists"},
    {"--estimate", "", "Only say what the run would use; send nothing"},
    {"--only-failed", "", "Ask again only what failed"},
};

Task<ExitStatus> run_verb(const Arguments& arguments) {
  const std::string& experiment_path = arguments.operands[0];
  run::Experiment experiment = co_await load_experiment(experiment_path);
  co_return co_await run_experiment(std::move(experiment), experiment_path, arguments);
}

}  // namespace

Task<ExitStatus> run_experiment(run::Experiment experiment, std::string experiment_path,
                                const Arguments& arguments, ShowRun show) {
  RunFile file{arguments.get("--out").value_or("")};
  if (file.path.empty() && !arguments.has("--estimate")) {
    throw Error{"", "there is nowhere to keep the replies", "Add --out RUN.jsonl."};
  }
  LoadedDataset dataset = co_await load_dataset(experiment, experiment_path, arguments);
  or_throw(run::check_items(experiment, dataset.items));
  if (arguments.has("--estimate")) {
    print_estimate(run::estimate_usage(experiment, dataset.items.size(), dataset.items), arguments);
    co_return ExitStatus::done;
  }
  run::Keys keys = co_await keys_from_environment(experiment);
  const run::Experiment pinned = co_await load_models_with_progress(experiment, experiment_path, file.path);
  run::Run run = co_await start_or_resume(file, pinned, std::move(dataset));
  const run::Scope scope = arguments.has("--only-failed") ? run::Scope::only_failed : run::Scope::everything;
  co_return co_await run_session(run, file, std::move(keys), scope, arguments, std::move(show));
}

const Verb kRunVerb = {
    "run",   "EXPERIMENT.json --out RUN.jsonl", "Run an experiment and print its report", 1, 1, kRunOptions,
    run_verb};

}  // namespace demur::host
