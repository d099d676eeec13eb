// A run as files for other programs. A new format is one function, and a line in the table in export.cpp.
#pragma once

#include "report/summary.hpp"

namespace demur::report {

struct ExportFile {
  std::string name;
  std::string bytes;
  bool needs_raster = false;  // it holds SVG, for the host to turn into PNG
};

struct Exporting {
  const run::Run& run;
  const Report& report;
  bool is_private = false;  // no question, answer, reply, id or prompt text
  std::string version;      // Demur's
  Summary summary;
  std::vector<Finding> findings;  // the summary's first
};

// `more` are findings that the user asked for, such as a study.
Exporting prepare_export(const run::Run& run, const Report& report, bool is_private, std::string version,
                         std::vector<Finding> more = {});

struct ExportFormat {
  std::string_view name;
  std::string_view title;
  std::vector<ExportFile> (*make)(const Exporting& from);
};

std::span<const ExportFormat> export_formats();

std::vector<ExportFile> summary_csv(const Exporting& from);
std::vector<ExportFile> items_csv(const Exporting& from);
std::vector<ExportFile> markdown_report(const Exporting& from);
std::vector<ExportFile> latex_tables(const Exporting& from);
std::vector<ExportFile> html_report(const Exporting& from);
std::vector<ExportFile> inspect_logs(const Exporting& from);

// Plain paragraphs: the method, then any prompts and the references.
std::vector<std::string> methods_of(const Exporting& from);

std::string markdown_table(const benchmarks::FigureTable& table);

// "correct", "refused", "cut off", "pending"...
std::string_view outcome_of(const benchmarks::Exchange* exchange);

}  // namespace demur::report
