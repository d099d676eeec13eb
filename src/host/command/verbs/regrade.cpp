#include "data/tables/encoding.hpp"
#include "host/command/files.hpp"
#include "host/command/grader_options.hpp"
#include "host/command/other_grader.hpp"
#include "host/command/session.hpp"
#include "host/command/starting.hpp"
#include "host/command/verbs/verbs.hpp"
#include "run/experiment/typed_grader.hpp"
#include "run/graders.hpp"
#include "run/grading.hpp"
#include "run/operations/operations.hpp"

namespace demur::host {
namespace {

constexpr Flag kRegradeOptions[] = {
    kGraderOption,
    kPhrasesOption,
    kToleranceOption,
    {"--judge", "MODEL.json", "A file that holds the judge, as an experiment writes a model"},
    {"--only-doubtful", "", "Ask the judge only where the rules or the reader are in doubt"},
    {"--judge-prompt", "FILE", "Your own prompt for the judge, with {question}, {answer} and {reply}"},
    {"--judge-verdicts", "VERDICT=WORD,...", "That prompt's words, such as correct=A,wrong=B,refused=C"},
    {"--estimate", "", "Only say what the judge would use; send nothing"},
    {"--partial", "", "Switch at once, even if some of the new verdicts cannot be had"},
};

void check_judge_options(const Arguments& arguments) {
  for (const char* option : {"--only-doubtful", "--judge-prompt", "--judge-verdicts"})
    if (arguments.has(option) && !arguments.has("--judge"))
      throw Error{option, "there is no judge to ask", "Add --judge MODEL.json."};
  if (arguments.has("--grader") && arguments.has("--judge") && !arguments.has("--only-doubtful"))
    throw Error{"--grader", "the judge would grade every reply in its place",
                "Remove one of the two, or add --only-doubtful to use both."};
}

// The run's own prompt stands unless another is given. An empty name brings back Demur's.
Task<grade::JudgePrompt> judge_prompt_from(const Arguments& arguments, grade::JudgePrompt prompt) {
  if (const auto path = arguments.get("--judge-prompt"))
    prompt = {path->empty() ? "" : or_throw(data::decode_text(co_await read_file(*path), *path))};
  if (const auto words = arguments.get("--judge-verdicts"))
    prompt.words = run::typed_verdict_words(*words, "--judge-verdicts");
  co_return prompt;
}

Task<ExitStatus> regrade_verb(const Arguments& arguments) {
  check_judge_options(arguments);
  std::optional<models::ModelSpec> judge = co_await judge_from(arguments);
  RunFile file{arguments.operands[0]};
  HeldRun held = co_await hold_run(file);
  run::Run& run = held.run;
  run::Grader grader = grader_from(arguments, run.experiment.settings.rules, run::has_labels(run));
  grader.only_doubtful = arguments.has("--only-doubtful");
  grader.judge = std::move(judge);
  if (grader.judge)
    grader.judge_prompt = co_await judge_prompt_from(arguments, run.experiment.settings.judge_prompt);
  grader =
      or_throw(run::check_grader(run, grader, file.path));  // before a download that may take many minutes
  const std::vector<run::Call> replies = run::replies_for(run, run::Role::regrade);
  if (arguments.has("--estimate")) {
    print_estimate(run::estimate_grading(run, grader, replies), arguments);
    co_return ExitStatus::done;
  }
  run::Keys keys = co_await prepare_grader(run, grader, replies, arguments);
  or_throw(run::regrade_run(run, grader, file.path, held.log));
  if (arguments.has("--partial")) run::adopt_regrade(run, held.log);
  co_await first_append(file, held);
  co_return co_await run_session(run, file, std::move(keys),
                                 run.regrading ? run::Scope::regrade : run::Scope::only_grades, arguments);
}

}  // namespace

const Verb kRegradeVerb = {"regrade",
                           "RUN.jsonl [--grader reader | --judge MODEL.json]",
                           "Grade a run again, asking the model under test nothing",
                           1,
                           1,
                           kRegradeOptions,
                           regrade_verb};

}  // namespace demur::host
