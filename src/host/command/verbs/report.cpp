#include "base/json.hpp"
#include "host/command/files.hpp"
#include "host/command/report_text.hpp"
#include "host/command/run_file.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "report/breakdown/breakdown.hpp"

namespace demur::host {
namespace {

constexpr Flag kReportOptions[] = {
    {"--by", "COLUMN", "Break each result down by a column of the items, such as topic"},
    {"--metric", "NAME", "With --by: compare this metric, not the headline"},
    {"--smallest", "N", "With --by: pool the values that fewer items have (10)"},
};

void print_breakdowns(const run::Run& run, const report::Report& report, const Arguments& arguments) {
  const auto smallest = arguments.whole_number("--smallest", 1, 1'000'000).value_or(report::kSmallestGroup);
  auto grouping = report::group_items(run.items, *arguments.get("--by"), static_cast<std::size_t>(smallest));
  if (!grouping) throw Error{arguments.operands[0], grouping.error().cause, grouping.error().remedy};
  Json object = report::report_to_json(report);
  std::string text;
  for (std::size_t at = 0; at < report.results.size(); ++at) {
    const report::Breakdown breakdown = or_throw(report::break_down(
        run, report, report.results[at], *grouping, arguments.get("--metric").value_or("")));
    object["results"][at]["breakdown"] = report::breakdown_to_json(*grouping, breakdown);
    report::Finding finding = breakdown.finding;
    finding.title += ": " + report.results[at].model + ", prompt \"" + report.results[at].prompt + "\"";
    text += (at > 0 ? "\n" : "") + format_finding(finding);
  }
  arguments.has("--json") ? print_json(object) : print(text);
}

Task<ExitStatus> report_verb(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  if (!arguments.has("--by") && (arguments.has("--metric") || arguments.has("--smallest")))
    throw Error{"", "--metric and --smallest belong to a breakdown", "Add --by COLUMN."};
  const run::Run run = co_await read_run_file(path);
  const report::Report report = report::make_report(run);
  arguments.has("--by") ? print_breakdowns(run, report, arguments) : print_report(report, arguments);
  co_return report.complete ? ExitStatus::done : ExitStatus::incomplete;
}

}  // namespace

const Verb kReportVerb = {"report",       "RUN.jsonl", "Print the report of a run file", 1, 1,
                          kReportOptions, report_verb};

}  // namespace demur::host
