// A gate's verdict, for people, CI servers and scripts.
#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "report/exports/escape.hpp"
#include "report/exports/export.hpp"
#include "report/gate/gate.hpp"

namespace demur::report {

namespace {

benchmarks::FigureTable gate_table(const GateVerdict& verdict) {
  benchmarks::FigureTable table{verdict.title, {{"Verdict", "Result", "Check", "Found"}}};
  for (const GateCheck& check : verdict.checks)
    table.rows.push_back(
        {fmt("{}{}", check.passed ? "pass" : "FAIL", check.too_small ? ", too small to tell" : ""),
         check.result, check.name, check.reading});
  return table;
}

// Each result's share of doubtful grades.
std::string gate_basis(const GateVerdict& verdict) {
  std::vector<std::string> shares;
  shares.reserve(verdict.gradings.size());
  for (const auto& [name, grading, checked] : verdict.gradings)
    shares.push_back(
        fmt("{}: {}{}.", name, describe(grading), checked ? "; corrected by " + describe(*checked) : ""));
  return join(shares, " ");
}

}  // namespace

Finding gate_finding(const GateVerdict& verdict) {
  return {.title = "Gate",
          .reading = verdict.reading,
          .basis = gate_basis(verdict),
          .warnings = verdict.warnings,
          .tables = {gate_table(verdict)}};
}

std::string gate_markdown(const GateVerdict& verdict) {
  std::string text =
      fmt("## {}\n\n**{}**\n\n{}\n{}\n", markdown_text(verdict.title), markdown_text(verdict.reading),
          markdown_table(gate_table(verdict)), markdown_text(gate_basis(verdict)));
  for (const std::string& warning : verdict.warnings)
    text += fmt("\n> **Warning.** {}\n", markdown_text(warning));
  return text;
}

std::string gate_junit(const GateVerdict& verdict) {
  const auto is_skipped = [](const GateCheck& check) { return check.passed && check.too_small; };
  const std::string counts = fmt(R"(tests="{}" failures="{}" errors="0")", verdict.checks.size(),
                                 std::ranges::count(verdict.checks, false, &GateCheck::passed));
  std::string xml =
      fmt("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n<testsuite name=\"{1}\" {0} "
          "skipped=\"{2}\">\n",
          counts, xml_text(verdict.title), std::ranges::count_if(verdict.checks, is_skipped));
  for (const GateCheck& check : verdict.checks) {
    const std::string message =
        xml_text(fmt("{}{}", check.too_small ? "Too small to tell. " : "", check.reading));
    xml += fmt("<testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", xml_text(check.result),
               xml_text(check.name),
               check.passed && !check.too_small
                   ? fmt("<system-out>{}</system-out>", message)
                   : fmt("<{} message=\"{}\"/>", check.passed ? "skipped" : "failure", message));
  }
  return fmt("{}<system-out>{}</system-out>\n</testsuite>\n</testsuites>\n", xml,
             xml_text(trim(fmt("{} {}", join(verdict.ungated_falls, " "), gate_basis(verdict)))));
}

Json gate_to_json(const GateVerdict& verdict) {
  Json object = {{"passed", verdict.passed},
                 {"complete", verdict.complete},
                 {"reading", verdict.reading},
                 {"warnings", verdict.warnings}};
  if (!verdict.ungated_falls.empty()) object["ungated_falls"] = verdict.ungated_falls;
  Grading worst;
  for (const auto& [name, grading, checked] : verdict.gradings) {
    object["results"].push_back({{"result", name}, {"grading", grading_to_json(grading)}});
    if (checked) object["results"].back()["corrected"] = checked_to_json(*checked);
    const double doubtful = std::max(worst.doubtful, grading.doubtful);
    if (worst.reliable()) worst = grading;
    worst.doubtful = doubtful;
  }
  object["grading"] = grading_to_json(worst);
  for (const GateCheck& check : verdict.checks)
    object["checks"].push_back({{"result", check.result},
                                {"name", check.name},
                                {"passed", check.passed},
                                {"too_small", check.too_small},
                                {"reading", check.reading}});
  return object;
}

}  // namespace demur::report
