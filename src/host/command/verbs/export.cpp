// `demur export`. Effects: `make_folder {path}`, and `rasterise`, which takes SVG and gives PNG.
#include "report/exports/export.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/files.hpp"
#include "host/command/named_runs.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/version.hpp"
#include "report/breakdown/breakdown.hpp"
#include "report/study.hpp"

namespace demur::host {
namespace {

constexpr Flag kExportOptions[] = {
    {"--format", "A,B",
     "Any of html, summary, items, markdown, latex, methods, svg, png and inspect (default: all)"},
    {"--out", "DIR", "The folder to write to. Without it, one text file is printed"},
    {"--private", "", "Leave out every question, answer, reply, id and prompt text"},
    {"--by", "COLUMN", "Add a breakdown by this column"},
    {"--study", "NAME", "Add this study"},
    {"--leaderboard", "", "Add each run's place among the published models"},
    kMaxWrongOption,
    kWrongCostOption,
    {"--title", "TEXT", "The report's title"},
    {"--headline", "FIGURE", "The figure to rank and choose by"},
    {"--baseline", "NAME", "The result to show the others against, by name or by number from 1"},
    {"--names", "NAME=SHOWN,...", "What to call the results, each given by name or by number"},
    {"--metrics", "A,B", "The figures that the table has as its columns"},
};

std::vector<const report::ExportFormat*> chosen_formats(const Arguments& arguments) {
  std::vector<std::string> names;
  for (const report::ExportFormat& format : report::export_formats()) names.emplace_back(format.name);
  const std::string typed = arguments.get("--format").value_or(join(names, ","));
  std::vector<const report::ExportFormat*> formats;
  for (const std::string_view name : split(typed, ',')) {
    const auto found = std::ranges::find(report::export_formats(), trim(name), &report::ExportFormat::name);
    if (found == report::export_formats().end())
      throw Error{"--format", fmt("there is no format \"{}\"", name),
                  "Use any of: " + join(names, ", ") + "."};
    formats.push_back(&*found);
  }
  return formats;
}

report::ReportOptions report_options(std::span<const report::Contender> all, const Arguments& arguments) {
  report::ReportOptions options{.title = arguments.get("--title").value_or(""),
                                .headline = arguments.get("--headline").value_or(""),
                                .names = std::vector<std::string>(all.size()),
                                .columns = arguments.list("--metrics"),
                                .is_private = arguments.has("--private")};
  if (const auto baseline = arguments.get("--baseline"))
    options.baseline = result_named(all, *baseline, "--baseline");
  std::string* name = nullptr;
  for (const std::string& piece : arguments.list("--names")) {
    if (const std::size_t equals = piece.find('='); equals != std::string::npos) {
      name = &options.names[result_named(all, std::string(trim(piece.substr(0, equals))), "--names")];
      *name = piece.substr(equals + 1);
    } else if (name != nullptr) {
      name->append(", ").append(piece);  // a comma within a name
    } else {
      throw Error{"--names", fmt("\"{}\" gives no name", shorten(piece, 60)),
                  "Write it like 1=Today,2=Candidate."};
    }
  }
  return options;
}

Task<std::vector<report::Finding>> further_findings(std::span<const report::NamedRun> runs,
                                                    std::span<const report::Report> reports,
                                                    const Arguments& arguments) {
  std::vector<report::Finding> findings;
  std::vector<const run::Run*> studied;
  for (std::size_t at = 0; at < runs.size(); ++at) {
    const run::Run& run = *studied.emplace_back(runs[at].run);
    findings.append_range(threshold_findings(runs[at], reports[at], arguments));
    if (arguments.has("--leaderboard"))
      findings.push_back(co_await leaderboard_finding(runs[at], reports[at], arguments));
    if (!arguments.has("--by")) continue;
    const report::Grouping grouping = or_throw(report::group_items(run.items, *arguments.get("--by")));
    for (const report::ModelResult& result : reports[at].results)
      findings.push_back(or_throw(report::break_down(run, reports[at], result, grouping,
                                                     arguments.get("--headline").value_or("")))
                             .finding);
  }
  if (const auto name = arguments.get("--study")) {
    const report::Study* study = report::find_study(*name);
    if (study == nullptr)
      throw Error{"--study", fmt("there is no study \"{}\"", *name), "`demur study` lists them."};
    or_throw(report::check_for_study(*study, studied.front()->experiment));
    Json unused;
    findings.push_back(report::conduct_study(*study, studied, unused));
  }
  co_return findings;
}

Task<std::vector<std::string>> write_files(std::vector<report::ExportFile> files, std::string folder) {
  for (const report::ExportFile& file : files) co_await check_output(fmt("{}/{}", folder, file.name));
  co_await make_folder(folder);
  std::vector<std::string> paths;
  for (report::ExportFile& file : files) {
    paths.push_back(fmt("{}/{}", folder, file.name));
    if (file.needs_raster) {
      Outcome picture = co_await effect("rasterise", Json::object(), std::move(file.bytes));
      if (!picture.error.empty())
        throw Error{paths.back(), fmt("it cannot be drawn ({})", picture.error), "Export it as svg."};
      file.bytes = std::move(picture.bytes);
    }
    co_await write_file(paths.back(), std::move(file.bytes));
  }
  co_return paths;
}

Task<ExitStatus> export_verb(const Arguments& arguments) {
  const std::vector<const report::ExportFormat*> formats = chosen_formats(arguments);
  std::list<run::Run> held;
  const std::vector<report::NamedRun> runs = co_await read_named_runs(arguments.operands, held);
  if (benchmark_of(held.front().experiment).pairing == nullptr)
    throw Error{runs.front().name, "this run wrote questions, and has no figures to export",
                "Name the run of an evaluation."};
  or_throw(report::check_benchmarks(runs));
  const std::vector<report::Report> reports = report::reports_of(runs);
  const report::ReportOptions options = report_options(report::contenders_in(runs, reports), arguments);
  const report::Export all = or_throw(report::prepare_export(
      runs, reports, options, demur_version(), co_await further_findings(runs, reports, arguments)));
  std::vector<report::ExportFile> files;
  for (const report::ExportFormat* format : formats)
    std::ranges::move(format->make(all), std::back_inserter(files));

  if (const auto folder = arguments.get("--out")) {
    const std::vector<std::string> paths = co_await write_files(std::move(files), *folder);
    arguments.has("--json") ? print_json({{"files", paths}}) : print(join(paths, "\n") + "\n");
  } else if (files.size() != 1 || files.front().needs_raster || arguments.has("--json")) {
    throw Error{"", "there is nowhere to put the files",
                "Add --out DIR, or name one --format that gives one text file."};
  } else {
    print_file(files.front().name, files.front().bytes);
  }
  if (!all.complete) print_to_stderr("demur: the run is incomplete, and its exports say so.\n");
  co_return all.complete ? ExitStatus::done : ExitStatus::incomplete;
}

}  // namespace

const Verb kExportVerb = {"export",
                          "RUN.jsonl... --out DIR",
                          "Write a report on one run or several, with tables, charts and methods",
                          1,
                          100,
                          kExportOptions,
                          export_verb};

}  // namespace demur::host
