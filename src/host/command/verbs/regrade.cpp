#include "base/json.hpp"
#include "host/command/files.hpp"
#include "host/command/loading.hpp"
#include "host/command/session.hpp"
#include "host/command/verbs/verbs.hpp"
#include "run/operations/operations.hpp"

namespace demur::host {
namespace {

constexpr Flag kRegradeOptions[] = {
    {"--judge", "MODEL.json",
     "A file that holds the judge, as an experiment writes a model; without it, the rules"},
    {"--only-doubtful", "", "Grade by the rules first, and ask the judge only where they are in doubt"},
};

Task<ExitStatus> regrade_verb(const Arguments& arguments) {
  run::Grader grader{.only_doubtful = arguments.has("--only-doubtful")};
  if (grader.only_doubtful && !arguments.has("--judge"))
    throw Error{"--only-doubtful", "there is no judge to ask", "Add --judge MODEL.json."};
  run::Keys keys;
  if (const auto path = arguments.get("--judge")) {
    grader.judge = run::read_judge(co_await read_json_file(*path), *path);
    keys.judge = co_await key_from_environment(*grader.judge);
  }
  RunFile file{arguments.operands[0]};
  HeldRun held = co_await hold_run(file);
  run::Run& run = held.run;
  if (grader.judge && models::is_local(*grader.judge)) {
    or_throw(run::check_grader(run, grader, file.path));  // before a download that may take many minutes
    grader.judge = (co_await load_model_with_progress(*grader.judge, *arguments.get("--judge"))).spec;
  }
  or_throw(run::regrade_run(run, grader, file.path, held.log));
  co_await first_append(file, held);
  co_return co_await run_session(run, file, std::move(keys), run::Scope::only_grades, arguments);
}

}  // namespace

const Verb kRegradeVerb = {"regrade",
                           "RUN.jsonl [--judge MODEL.json]",
                           "Grade a run again, asking the model under test nothing",
                           1,
                           1,
                           kRegradeOptions,
                           regrade_verb};

}  // namespace demur::host
