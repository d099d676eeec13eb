#include <algorithm>
#include <list>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/files.hpp"
#include "host/command/report_text.hpp"
#include "host/command/run_file.hpp"
#include "host/command/session.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "report/study.hpp"

namespace demur::host {
namespace {

constexpr std::size_t kSimulatedQuestions = 500;  // as in the page's form

constexpr Flag kStudyOptions[] = {
    {"--out", "RUN.jsonl",
     "Run the preset into this file, resuming it if it exists; with no experiment, simulated"},
    {"--estimate", "", "Only say what the preset would use; send nothing"},
};

void list_studies(const Arguments& arguments) {
  TextTable rows = {{"Study", "Its question"}};
  Json list = Json::array();
  for (const report::Study* study : report::all_studies()) {
    rows.push_back({std::string(study->name), std::string(study->summary)});
    list.push_back(
        {{"name", rows.back()[0]}, {"title", std::string(study->title)}, {"summary", rows.back()[1]}});
  }
  if (arguments.has("--json")) return print_json(list);
  print(format_table(rows));
}

const report::Study& study_called(const std::string& name) {
  if (const report::Study* study = report::find_study(name)) return *study;
  std::vector<std::string> names;
  for (const report::Study* study : report::all_studies()) names.emplace_back(study->name);
  throw Error{"", fmt("there is no study \"{}\"", name), suggest_name(name, names)};
}

Error placed_in(const std::string& path, Error error) {
  error.place = path.empty() || error.place.empty() ? path + error.place : fmt("{}, {}", path, error.place);
  return error;
}

// Gives whether every run is complete.
bool print_study(const report::Study& study, report::Runs runs, const Arguments& arguments) {
  Json whole;
  const report::Finding finding = report::conduct_study(study, runs, whole);
  const bool complete =
      std::ranges::all_of(runs, [](const run::Run* run) { return report::make_report(*run).complete; });
  whole["complete"] = complete;
  if (arguments.has("--json"))
    print_json(whole);
  else
    print(format_finding(finding));
  return complete;
}

Task<ExitStatus> run_preset(const report::Study& study, const Arguments& arguments) {
  if (arguments.operands.size() > 2)
    throw Error{"", "a preset takes one experiment",
                "Run each into a file of its own, then name those files without --out."};
  const std::string path = arguments.operands.size() == 2 ? arguments.operands[1] : "";
  run::Experiment given;
  if (path.empty()) {
    const benchmarks::Benchmark& benchmark = benchmark_of(study);
    given = or_throw(run::resolve_experiment(
        {.benchmark = std::string(benchmark.name),
         .dataset = std::string(study.dataset.empty() ? benchmark.default_dataset : study.dataset),
         .limit = kSimulatedQuestions,
         .models = {{.provider = std::string(models::kSimulatedProvider)}}}));
  } else {
    given = co_await load_experiment(path);
  }
  auto experiment = report::set_up_study(study, std::move(given));
  if (!experiment) throw placed_in(path, experiment.error());
  print_to_stderr(fmt("{}: {}.\n", study.title, report::describe_design(*experiment)));
  const ShowRun show = [&](const run::Run& run) {
    const run::Run* const runs[] = {&run};
    print_study(study, runs, arguments);
  };
  const ExitStatus status = co_await run_experiment(std::move(*experiment), path, arguments, show);
  if (status == ExitStatus::incomplete)
    print_to_stderr("demur: to resume a preset, repeat this `demur study` command.\n");
  co_return status;
}

Task<ExitStatus> study_verb(const Arguments& arguments) {
  if (arguments.operands.empty()) {
    list_studies(arguments);
    co_return ExitStatus::done;
  }
  const report::Study& study = study_called(arguments.operands[0]);
  if (arguments.has("--out") || arguments.has("--estimate")) co_return co_await run_preset(study, arguments);
  if (arguments.operands.size() == 1)
    throw Error{"", "there is nothing to study", "Name run files, or add --out RUN.jsonl to run the preset."};
  std::list<run::Run> held;
  std::vector<const run::Run*> runs;
  for (const std::string& path : std::span(arguments.operands).subspan(1)) {
    try {
      runs.push_back(&held.emplace_back(co_await read_run_file(path)));
    } catch (Error& error) {
      if (path.ends_with(".json") && !error.cause.contains("no such file"))
        error.remedy = "To run an experiment, add --out RUN.jsonl.";
      throw;
    }
    if (const auto checked = report::check_for_study(study, held.back().experiment); !checked)
      throw placed_in(path, checked.error());
  }
  co_return print_study(study, runs, arguments) ? ExitStatus::done : ExitStatus::incomplete;
}

}  // namespace

const Verb kStudyVerb = {"study",
                         "[NAME] [RUN.jsonl... | EXPERIMENT.json --out RUN.jsonl]",
                         "List the studies, read runs as one, or run its preset",
                         0,
                         1000,
                         kStudyOptions,
                         study_verb};

}  // namespace demur::host
