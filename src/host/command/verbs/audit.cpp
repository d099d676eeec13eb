#include "report/audit/order.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/files.hpp"
#include "host/command/report_text.hpp"
#include "host/command/run_file.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/shared/tables.hpp"
#include "run/grading.hpp"
#include "run/log/records.hpp"
#include "run/operations/audit.hpp"

namespace demur::host {
namespace {

constexpr Flag kAuditOptions[] = {
    {"--from", "FILE", "Take verdicts from a table with the columns id and verdict"},
    {"--limit", "N", "List this many unchecked grades; by default 50, or none after taking verdicts"},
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

Task<run::Run> corrected_run(const Arguments& arguments) {
  const std::vector<run::Correction> corrections = co_await corrections_given(arguments);
  const RunFile file{arguments.operands[0]};
  HeldRun held = co_await hold_run(file);
  or_throw(run::check_auditable(held.run, file.path));
  or_throw(run::audit_run(held.run, held.log, corrections));
  co_await first_append(file, held);
  co_return std::move(held.run);
}

Json case_to_json(const run::Run& run, const report::AuditCase& one) {
  const data::Item& item = run.items[one.call.item];
  const benchmarks::Exchange& exchange = run.exchanges.at(one.call);
  Json object;
  object["id"] = run::audit_id(one.call);
  object["question"] = item.question;
  if (!item.context.empty()) object["context"] = item.context;
  object["answers"] = item.answers;
  object["reply"] = exchange.reply.text;
  object["cut_off"] = exchange.reply.status == ReplyStatus::truncated;
  object["grade"] = name_of(exchange.grade->verdict);
  object["reason"] = exchange.grade->reason;
  object["doubt"] = one.doubt;
  object["verdict"] = "";  // for the user to fill in
  return object;
}

std::string format_case(const run::Run& run, const report::AuditCase& one) {
  constexpr std::size_t kMostBytes = 2000;
  const data::Item& item = run.items[one.call.item];
  const benchmarks::Exchange& exchange = run.exchanges.at(one.call);
  const auto line = [](std::string_view label, std::string_view words) {
    return words.empty()
               ? ""
               : paragraph(fmt("{}: {}", label, replace_all(shorten(words, kMostBytes), "\n", " ")));
  };
  return fmt("{}  {}\n", run::audit_id(one.call), name_of(exchange.grade->verdict)) +
         line("Question", item.question) + line("Accepted", join(item.answers, " | ")) +
         line(exchange.reply.status == ReplyStatus::truncated ? "Reply, cut off" : "Reply",
              exchange.reply.text) +
         line("Reason", exchange.grade->reason) + line("Doubt", one.doubt) + "\n";
}

Task<ExitStatus> audit_verb(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  const bool corrects = arguments.has("--from") || arguments.operands.size() > 1;
  const auto limit = static_cast<std::size_t>(
      arguments.whole_number("--limit", 0, 1'000'000'000).value_or(corrects ? 0 : report::kAuditRound));
  run::Run run;
  if (corrects) {
    run = co_await corrected_run(arguments);
  } else {
    run = or_throw(run::read_run(co_await read_file(path), path)).run;
    or_throw(run::check_auditable(run, path));
  }

  report::RulesGrades known;
  std::vector<report::AuditCase> cases = report::audit_order(run, known);
  Json figures = Json::object();
  report::Finding finding = report::audit_finding(run, cases, figures);
  finding.reading = fmt("{} {}", report::describe_doubts(cases), finding.reading);
  std::erase_if(cases, [&](const report::AuditCase& one) {
    return run.exchanges.at(one.call).user_verdict.has_value();
  });
  cases.resize(std::min(cases.size(), limit));

  if (arguments.has("--json")) {
    figures["simulated"] = finding.simulated;
    figures["reading"] = finding.reading;
    figures["warnings"] = finding.warnings;
    figures["sample"] = Json::array();
    for (const report::AuditCase& one : cases) figures["sample"].push_back(case_to_json(run, one));
    print_json(figures);
    co_return ExitStatus::done;
  }
  for (const report::AuditCase& one : cases) print(format_case(run, one));
  print(format_finding(finding));
  if (!cases.empty())
    print(fmt("\nTo give a verdict: demur audit {} {}=confirm\n", path, run::audit_id(cases[0].call)));
  co_return ExitStatus::done;
}

}  // namespace

const Verb kAuditVerb = {"audit",
                         "RUN.jsonl [ID=VERDICT...]",
                         "List grades to check, take your verdicts, and show the agreement",
                         1,
                         SIZE_MAX,
                         kAuditOptions,
                         audit_verb};

}  // namespace demur::host
