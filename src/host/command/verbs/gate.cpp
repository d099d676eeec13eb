// `demur gate`.
#include "report/gate/gate.hpp"

#include <array>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/files.hpp"
#include "host/command/named_runs.hpp"
#include "host/command/report_text.hpp"
#include "host/command/run_file.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"

namespace demur::host {
namespace {

constexpr Flag kGateOptions[] = {
    {"--min", "FIGURE=X,...", "Fail below these, such as accuracy=50%"},
    {"--max", "FIGURE=X,...", "Fail above these"},
    {"--baseline", "RUN.jsonl", "Fail if worse than this run beyond noise"},
    {"--metrics", "A,B",
     "The figures to hold against the baseline (default: the headline, and any counterweight)"},
    {"--only", "NAME", "Hold just this result, by name or by number from 1"},
    {"--threshold", "X", "First count each answer with a confidence under X as declined"},
    {"--tolerance", "X",
     "Too small to tell, if a fall of X could go unseen (0.1 for the index, 0.05 for a rate)"},
    {"--strict", "", "Also fail when the run is too small to tell"},
    {"--junit", "FILE", "Write JUnit XML"},
    {"--markdown", "FILE", "Write a Markdown summary"},
};

report::GateRules rules_of(const Arguments& arguments) {
  report::GateRules rules{.metrics = arguments.list("--metrics"),
                          .tolerance = arguments.number("--tolerance", 0, 200),
                          .strict = arguments.has("--strict"),
                          .least_confidence = arguments.number("--threshold", -1e15, 1e15)};
  for (const bool is_least : {true, false})
    if (const auto text = arguments.get(is_least ? "--min" : "--max"))
      rules.thresholds.append_range(or_throw(report::parse_thresholds(*text, is_least)));
  if (arguments.has("--baseline")) return rules;
  if (rules.thresholds.empty())
    throw Error{"", "there is nothing to hold the run to", "Add --min, --max or --baseline."};
  if (!rules.metrics.empty() || rules.tolerance)
    throw Error{"", "--metrics and --tolerance are for a baseline", "Add --baseline RUN.jsonl."};
  return rules;
}

Task<ExitStatus> gate_verb(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  report::GateRules rules = rules_of(arguments);
  const run::Run run = co_await read_run_file(path);
  if (const auto name = arguments.get("--only"))
    rules.only =
        result_named(report::contenders_in(std::array{report::NamedRun{path, &run}}), *name, "--only");
  run::Run baseline;
  if (const auto before = arguments.get("--baseline")) {
    baseline = co_await read_run_file(*before);
    rules.baseline = {*before, &baseline};
  }
  if (arguments.has("--junit") && arguments.get("--junit") == arguments.get("--markdown"))
    throw Error{*arguments.get("--junit"), "--junit and --markdown both name it",
                "Give each a file of its own."};
  for (const char* option : {"--junit", "--markdown"})
    if (const auto file = arguments.get(option)) co_await check_output(*file);

  const report::GateVerdict verdict = or_throw(report::apply_gate({path, &run}, rules));
  if (const auto file = arguments.get("--junit")) co_await write_file(*file, report::gate_junit(verdict));
  if (const auto file = arguments.get("--markdown"))
    co_await write_file(*file, report::gate_markdown(verdict));
  if (arguments.has("--json"))
    print_json(report::gate_to_json(verdict));
  else
    print(format_finding(report::gate_finding(verdict)));
  co_return !verdict.complete ? ExitStatus::incomplete
  : verdict.passed            ? ExitStatus::done
                              : ExitStatus::gate_failed;
}

}  // namespace

const Verb kGateVerb = {"gate",
                        "RUN.jsonl --min FIGURE=X | --baseline RUN.jsonl",
                        "Fail a build on a low figure, or on a fall from a baseline",
                        1,
                        1,
                        kGateOptions,
                        gate_verb};

}  // namespace demur::host
