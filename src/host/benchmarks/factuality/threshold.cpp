// `demur threshold`.
#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/factuality/charts.hpp"
#include "benchmarks/factuality/factuality.hpp"
#include "benchmarks/factuality/operating_point.hpp"
#include "data/items/confidence.hpp"
#include "host/command/files.hpp"
#include "host/command/report_text.hpp"
#include "host/command/run_file.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"

namespace demur::host {
namespace {

constexpr Flag kThresholdOptions[] = {kMaxWrongOption, kWrongCostOption};

benchmarks::Aim aim_in(const Arguments& arguments) {
  const auto share = arguments.get(kMaxWrongOption.name);
  if (share.has_value() == arguments.has(kWrongCostOption.name))
    throw Error{"", "a threshold needs one aim", "Add either --max-wrong 5% or --wrong-cost 10."};
  if (!share) return {.wrong_cost = arguments.number(kWrongCostOption.name, 0, 1e6)};
  const double most_wrong = data::parse_confidence(*share).value_or(0);
  if (most_wrong > 0 && most_wrong < 1) return {most_wrong};
  throw Error{std::string(kMaxWrongOption.name), fmt("\"{}\" cannot be used", *share),
              "Give a share above 0 and below 1, such as 0.05, or a percentage such as 5%."};
}

void check_benchmark(const report::NamedRun& named) {
  const benchmarks::Benchmark& benchmark = benchmark_of(named.run->experiment);
  if (&benchmark == &benchmarks::kFactuality) return;
  throw Error{named.name, fmt("a threshold needs a run of Factuality, and this is {}", benchmark.title),
              "Run or import the replies with the benchmark \"factuality\"."};
}

std::string format_point(const report::NamedRun& named, const report::Report& report,
                         const report::ModelResult& result, const benchmarks::Aim& aim) {
  const benchmarks::OperatingPoint point = operating_point(*named.run, report, result, aim);
  report::Finding finding = operating_finding(report, result, point);
  finding.title += fmt(": {}, prompt \"{}\"", result.model, result.prompt);
  std::string text = format_finding(finding);
  if (!benchmarks::factuality_details(result.score).confidence) return text;
  const std::string rivals =
      read_against_own_refusals(result.score, prompt_scores(*named.run, report, result));
  if (!rivals.empty()) text += "\n" + paragraph(rivals);
  if (point.cut && aim.most_wrong)
    text +=
        fmt("\nAs a gate: demur gate {}{} --threshold {} --min correct_given_attempted={:.4g}%\n", named.name,
            report.results.size() > 1 ? fmt(" --only {}", &result - report.results.data() + 1) : "",
            point.cut->threshold, 100 * (1 - *aim.most_wrong));
  return text;
}

Task<ExitStatus> threshold_verb(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  const benchmarks::Aim aim = aim_in(arguments);
  const run::Run run = co_await read_run_file(path);
  check_benchmark({path, &run});
  const report::Report report = report::make_report(run);
  Json points = Json::array();
  std::vector<std::string> texts;
  for (const report::ModelResult& result : report.results) {
    if (arguments.has("--json"))
      points.push_back(operating_point_to_json(result, operating_point(run, report, result, aim), aim));
    else
      texts.push_back(format_point({path, &run}, report, result, aim));
  }
  arguments.has("--json") ? print_json(points) : print(join(texts, "\n"));
  co_return report.complete ? ExitStatus::done : ExitStatus::incomplete;
}

}  // namespace

std::vector<report::Finding> threshold_findings(const report::NamedRun& named, const report::Report& report,
                                                const Arguments& arguments) {
  if (!arguments.has(kMaxWrongOption.name) && !arguments.has(kWrongCostOption.name)) return {};
  check_benchmark(named);
  std::vector<report::Finding> findings;
  findings.reserve(report.results.size());
  for (const report::ModelResult& result : report.results)
    findings.push_back(
        operating_finding(report, result, operating_point(*named.run, report, result, aim_in(arguments))));
  return findings;
}

const Verb kThresholdVerb = {"threshold",
                             "RUN.jsonl --max-wrong SHARE | --wrong-cost N",
                             "Find the confidence below which a system should refuse",
                             1,
                             1,
                             kThresholdOptions,
                             threshold_verb};

}  // namespace demur::host
