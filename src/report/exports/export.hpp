// A run as files for other programs. A new format is one function, and a line in the table in export.cpp.
#pragma once

#include "report/exports/decision.hpp"

namespace demur::report {

struct ExportFile {
  std::string name;
  std::string bytes;
  bool needs_raster = false;  // it holds SVG, for the host to turn into PNG
};

// One of an export's runs.
struct Exporting {
  const run::Run& run;
  const Report& report;
  bool is_private = false;  // as in ReportOptions
  std::string version;      // Demur's
  Summary summary;
};

struct Export {
  std::vector<Exporting> runs;
  bool complete = false;
  std::vector<Finding> findings;  // the choice is first, and has the report's title
};

// It points into the runs and their reports. `more` are findings that the user asked for, such as a study.
Result<Export> prepare_export(std::span<const NamedRun> runs, std::span<const Report> reports,
                              const ReportOptions& options, const std::string& version,
                              std::vector<Finding> more = {});

// What goes under a chart or a table that is taken out of its finding.
std::string caption_for(const std::string& basis, bool complete);

struct ExportFormat {
  std::string_view name;
  std::string_view title;
  std::vector<ExportFile> (*make)(const Export& all);
};

std::span<const ExportFormat> export_formats();

std::vector<ExportFile> summary_csv(const Export& all);
std::vector<ExportFile> items_csv(const Export& all);
std::vector<ExportFile> markdown_report(const Export& all);
std::vector<ExportFile> latex_tables(const Export& all);
std::vector<ExportFile> html_report(const Export& all);
std::vector<ExportFile> inspect_logs(const Export& all);

// Plain paragraphs: the method, then any prompts and the references.
std::vector<std::string> methods_of(const Export& all);

std::string markdown_table(const benchmarks::FigureTable& table);

// "correct", "refused", "cut off", "pending"...
std::string_view outcome_of(const benchmarks::Exchange* exchange);

}  // namespace demur::report
