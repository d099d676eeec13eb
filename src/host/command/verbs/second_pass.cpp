#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/files.hpp"
#include "host/command/loading.hpp"
#include "host/command/session.hpp"
#include "host/command/verbs/verbs.hpp"
#include "run/experiment/model_fields.hpp"
#include "run/import/imported_replies.hpp"
#include "run/operations/operations.hpp"

namespace demur::host {
namespace {

constexpr Flag kSecondPassOptions[] = {
    {"--model", "NAME", "Which of the run's models it is, where there are several"},
};

std::size_t chosen_model(const run::Run& run, const Arguments& arguments) {
  std::vector<std::string> names;
  names.reserve(run.experiment.models.size());
  for (const models::ModelSpec& spec : run.experiment.models) names.push_back(models::label_of(spec));
  const auto name = arguments.get("--model");
  if (!name && names.size() == 1) return 0;
  if (!name)
    throw Error{arguments.operands[0], "the run has several models",
                fmt("Add --model with one of: {}.", join(names, ", "))};
  if (const auto found = std::ranges::find(names, *name); found != names.end()) return found - names.begin();
  throw Error{"--model", fmt("the run has no model \"{}\"", *name), suggest_name(*name, names)};
}

Task<ExitStatus> second_pass_verb(const Arguments& arguments) {
  const std::string& model_path = arguments.operands[1];
  const models::ModelSpec asked = run::read_model(co_await read_json_file(model_path), model_path, "");
  RunFile file{arguments.operands[0]};
  HeldRun held = co_await hold_run(file);
  run::Run& run = held.run;
  if (const benchmarks::Benchmark& benchmark = run::benchmark_of(run.experiment);
      benchmark.forced_prompt.empty())
    throw Error{file.path, fmt("{} has no second pass", benchmark.title),
                benchmark.is_first_pass ? fmt("For the {}, import the replies again without --benchmark.",
                                              benchmarks::default_benchmark().title)
                                        : "Use `demur report`."};
  run::Experiment experiment = or_throw(run::with_second_pass(run, chosen_model(run, arguments), asked));
  run::Keys keys = co_await keys_from_environment(experiment);
  experiment = co_await load_models_with_progress(std::move(experiment), model_path, file.path);
  run::change_experiment(run, std::move(experiment), held.log);
  co_await first_append(file, held);
  co_return co_await run_session(run, file, std::move(keys), run::Scope::everything, arguments);
}

}  // namespace

const Verb kSecondPassVerb = {
    "second-pass",      "RUN.jsonl MODEL.json", "Ask for the forced replies that an imported run lacks", 2, 2,
    kSecondPassOptions, second_pass_verb};

}  // namespace demur::host
