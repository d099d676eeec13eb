#include "report/audit/order.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/audit_cases.hpp"
#include "host/command/files.hpp"
#include "host/command/other_grader.hpp"
#include "host/command/report_text.hpp"
#include "host/command/run_file.hpp"
#include "host/command/session.hpp"
#include "host/command/starting.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/shared/tables.hpp"
#include "report/correction/finding.hpp"
#include "run/graders.hpp"
#include "run/operations/audit.hpp"
#include "run/operations/operations.hpp"

namespace demur::host {
namespace {

constexpr Flag kAuditOptions[] = {
    {"--from", "FILE", "Take verdicts from a table with the columns id and verdict"},
    {"--limit", "N", "List this many unchecked grades; by default 50, or none after taking verdicts"},
    {"--random", "N", "Draw this many replies of each result at random. Checking them corrects the figures"},
    {"--judge", "MODEL.json", "Have a judge check that sample, which is of 100 by default"},
    {"--labels", "", "Have the imported file's own labels check it"},
    {"--estimate", "", "Only say what that judge would use; send nothing"},
};

Task<std::vector<run::Correction>> corrections_given(const Arguments& arguments) {
  std::vector<run::Correction> corrections;
  if (const auto path = arguments.get("--from")) {
    const data::Table table = or_throw(co_await read_any_table(co_await read_file(*path), *path));
    for (const std::string& note : table.notes) print_to_stderr(fmt("demur: {}\n", note));
    corrections = or_throw(run::corrections_in(table));
    if (const auto blank = std::ssize(table.rows) - std::ssize(corrections); blank > 0)
      print_to_stderr(fmt("demur: {}: passed over {} with no verdict.\n", *path, counted(blank, "row")));
  }
  for (const std::string& word : std::span(arguments.operands).subspan(1)) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos)
      throw Error{word, "this is not a verdict on a reply", "Write it like 12/0/0/0=wrong."};
    corrections.push_back({word, word.substr(0, equals), word.substr(equals + 1)});
  }
  co_return corrections;
}

bool takes_verdicts(const Arguments& arguments) {
  return arguments.has("--from") || arguments.operands.size() > 1;
}
bool names_checker(const Arguments& arguments) {
  return arguments.has("--judge") || arguments.has("--labels");
}

std::size_t sample_size(const Arguments& arguments) {
  return static_cast<std::size_t>(
      arguments.whole_number("--random", 1, 1'000'000'000).value_or(run::kUsualChecks));
}

void check_audit_options(const Arguments& arguments) {
  if (arguments.has("--judge") && arguments.has("--labels"))
    throw Error{"--labels", "a sample has one checker, and --judge names another", "Remove one of the two."};
  if (arguments.has("--estimate") && !arguments.has("--judge"))
    throw Error{"--estimate", "there is no judge to ask", "Add --judge MODEL.json."};
  if (arguments.has("--limit") && (arguments.has("--random") || names_checker(arguments)))
    throw Error{"--limit", "it is for the doubtful grades, not for a random sample",
                "Give the size with --random."};
}

void print_audit(const run::Run& run, const Arguments& arguments) {
  const bool is_random = arguments.has("--random") || names_checker(arguments);
  const auto is_checked = [&](const run::Call& call) {
    return run.exchanges.at(call).user_verdict.has_value();
  };
  report::RulesGrades known;
  std::vector<report::AuditCase> cases = report::audit_order(run, known);
  Json figures = Json::object();
  report::Finding finding = report::audit_finding(run, cases, figures);
  finding.reading = fmt("{} {}", report::describe_doubts(cases), finding.reading);
  std::erase_if(cases, [&](const report::AuditCase& one) { return is_checked(one.call); });
  const std::int64_t limit = arguments.whole_number("--limit", 0, 1'000'000'000)
                                 .value_or(is_random || takes_verdicts(arguments) ? 0 : report::kAuditRound);
  cases.resize(std::min(cases.size(), static_cast<std::size_t>(limit)));
  std::vector<run::Call> drawn;
  if (is_random && !names_checker(arguments)) drawn = drawn_cases(run, sample_size(arguments));
  std::vector<report::Finding> of_samples;
  if (!run.sample.empty())
    of_samples = report::sample_findings(run, report::make_report(run), figures["results"]);

  if (arguments.has("--json")) {
    figures["simulated"] = finding.simulated;
    figures["reading"] = finding.reading;
    figures["warnings"] = finding.warnings;
    figures["sample"] = Json::array();
    for (const report::AuditCase& one : cases) figures["sample"].push_back(case_to_json(run, one));
    for (const run::Call& call : drawn) figures["sample"].push_back(blind_case_to_json(run, call));
    return print_json(figures);
  }
  std::erase_if(drawn, is_checked);
  for (const report::AuditCase& one : cases) print(format_case(run, one));
  for (const run::Call& call : drawn) print(format_blind_case(run, call));
  if (!is_random && (of_samples.empty() || !takes_verdicts(arguments))) print(format_finding(finding));
  for (const report::Finding& each : of_samples) print("\n" + format_finding(each));
  if (cases.empty() && drawn.empty()) return;
  print(fmt("\nTo give a verdict: demur audit {} {}={}\n", arguments.operands[0],
            run::audit_id(cases.empty() ? drawn[0] : cases[0].call), cases.empty() ? "refused" : "confirm"));
}

// `held` has the user's verdicts already.
Task<ExitStatus> check_by_other(HeldRun& held, RunFile& file, const Arguments& arguments) {
  run::Run& run = held.run;
  run::Grader checker{.judge = co_await judge_from(arguments), .by_labels = arguments.has("--labels")};
  checker = or_throw(run::check_grader(run, checker, file.path));
  const std::vector<run::Call> sample = run::whole_sample(run, sample_size(arguments));
  if (arguments.has("--estimate")) {
    print_estimate(run::estimate_grading(run, checker, sample), arguments);
    co_return ExitStatus::done;
  }
  run::Keys keys = co_await prepare_grader(run, checker, sample, arguments);
  or_throw(run::check_sample_by(run, checker, sample_size(arguments), file.path, held.log));
  co_await first_append(file, held);
  co_return co_await run_session(run, file, std::move(keys), run::Scope::sample, arguments,
                                 [&](const run::Run& checked) { print_audit(checked, arguments); });
}

// A refusal that the user found may have a guess in the file, which the reader has yet to read. That is free.
Task<> read_new_guesses(run::Run& run, RunFile& file, const Arguments& arguments) {
  run::Grader grader = run::grader_in(run.experiment);
  if (!grader.by_reader || grader.judge) co_return {};
  const std::vector<run::Call> replies = run::replies_for(run, run::Role::in_use);
  const std::vector<run::Call> unread = run::ungraded_by(run, grader, replies);
  const auto is_guess = [](const run::Call& call) { return call.prompt == run::Call::kForced; };
  if (unread.empty() || !std::ranges::all_of(unread, is_guess)) co_return {};
  co_await prepare_grader(run, grader, replies, arguments);
  co_await run_session(run, file, {}, run::Scope::only_grades, arguments, [](const run::Run&) {});
  co_return {};
}

Task<ExitStatus> audit_verb(const Arguments& arguments) {
  check_audit_options(arguments);
  RunFile file{arguments.operands[0]};
  if (!takes_verdicts(arguments) && !arguments.has("--random") && !names_checker(arguments)) {
    const run::Run run = co_await read_run_file(file.path);
    or_throw(run::check_auditable(run, file.path));
    print_audit(run, arguments);
    co_return ExitStatus::done;
  }
  const std::vector<run::Correction> corrections = co_await corrections_given(arguments);
  HeldRun held = co_await hold_run(file);
  run::Run& run = held.run;
  or_throw(run::check_auditable(run, file.path));
  or_throw(run::audit_run(run, held.log, corrections));
  if (names_checker(arguments)) co_return co_await check_by_other(held, file, arguments);
  if (arguments.has("--random"))
    run::draw_sample(run, run::results_of(run.experiment), sample_size(arguments), held.log);
  co_await first_append(file, held);
  if (!corrections.empty()) co_await read_new_guesses(run, file, arguments);
  print_audit(run, arguments);
  co_return ExitStatus::done;
}

}  // namespace

const Verb kAuditVerb = {"audit",
                         "RUN.jsonl [ID=VERDICT...]",
                         "Check grades: the doubtful ones, or a random sample that corrects the figures",
                         1,
                         SIZE_MAX,
                         kAuditOptions,
                         audit_verb};

}  // namespace demur::host
