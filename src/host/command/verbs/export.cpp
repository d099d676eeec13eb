// `demur export`. Effects: `make_folder {path}`, and `rasterise`, which takes SVG and gives PNG.
#include "report/exports/export.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "host/command/files.hpp"
#include "host/command/terminal.hpp"
#include "host/command/verbs/verbs.hpp"
#include "host/platform/platform.hpp"
#include "host/shared/version.hpp"
#include "report/breakdown/breakdown.hpp"
#include "report/study.hpp"
#include "run/log/records.hpp"

namespace demur::host {
namespace {

constexpr Flag kExportOptions[] = {
    {"--format", "A,B",
     "Any of html, summary, items, markdown, latex, methods, svg, png and inspect (default: all)"},
    {"--out", "DIR", "The folder to write to. Without it, one text file is printed"},
    {"--private", "", "Leave out every question, answer, reply, id and prompt text"},
    {"--by", "COLUMN", "Add a breakdown by this column"},
    {"--study", "NAME", "Add this study"},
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

std::vector<report::Finding> further_findings(const run::Run& run, const report::Report& report,
                                              const Arguments& arguments) {
  std::vector<report::Finding> findings;
  if (const auto column = arguments.get("--by")) {
    const report::Grouping grouping = or_throw(report::group_items(run.items, *column));
    for (const report::ModelResult& result : report.results)
      findings.push_back(or_throw(report::break_down(run, report, result, grouping)).finding);
  }
  if (const auto name = arguments.get("--study")) {
    const report::Study* study = report::find_study(*name);
    if (study == nullptr)
      throw Error{"--study", fmt("there is no study \"{}\"", *name), "`demur study` lists them."};
    or_throw(report::check_for_study(*study, run.experiment));
    const run::Run* const runs[] = {&run};
    Json unused;
    findings.push_back(report::conduct_study(*study, runs, unused));
  }
  return findings;
}

Task<std::vector<std::string>> write_files(std::vector<report::ExportFile> files, std::string folder) {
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
  const std::string& path = arguments.operands[0];
  const std::vector<const report::ExportFormat*> formats = chosen_formats(arguments);
  const run::Run run = or_throw(run::read_run(co_await read_file(path), path)).run;
  if (benchmark_of(run.experiment).pairing == nullptr)
    throw Error{path, "this run wrote questions, and has no figures to export",
                "Name the run of an evaluation."};
  const report::Report report = report::make_report(run);
  const report::Exporting from = report::prepare_export(
      run, report, arguments.has("--private"), demur_version(), further_findings(run, report, arguments));
  std::vector<report::ExportFile> files;
  for (const report::ExportFormat* format : formats)
    std::ranges::move(format->make(from), std::back_inserter(files));

  if (const auto folder = arguments.get("--out")) {
    const std::vector<std::string> paths = co_await write_files(std::move(files), *folder);
    arguments.has("--json") ? print_json({{"files", paths}}) : print(join(paths, "\n") + "\n");
  } else if (files.size() != 1 || files.front().needs_raster || arguments.has("--json")) {
    throw Error{"", "there is nowhere to put the files",
                "Add --out DIR, or name one --format that gives one text file."};
  } else {
    perform("write", {{"stream", "stdout"}}, files.front().bytes);
  }
  if (!report.complete) print_to_stderr("demur: the run is incomplete, and its exports say so.\n");
  co_return report.complete ? ExitStatus::done : ExitStatus::incomplete;
}

}  // namespace

const Verb kExportVerb = {"export",
                          "RUN.jsonl --out DIR",
                          "Write a run's tables, charts, report and methods",
                          1,
                          1,
                          kExportOptions,
                          export_verb};

}  // namespace demur::host
