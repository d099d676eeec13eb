#include "report/correction/finding.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "report/plan/checks.hpp"

namespace demur::report {

std::string read_checks(const run::Run& run, const ModelResult& result, std::optional<double> margin) {
  if (result.corrected) return plan_checks(*result.corrected, margin).reading;
  const Checks checks = checks_of(run, {result.model_index, result.prompt_index});
  return fmt(
      "Corrected figures come with the first {} of the sample, in the order drawn. {} checked so far.{}",
      least_checks(checks),
      checks.checked == 0 ? "None is" : fmt("{} {}", checks.checked, checks.checked == 1 ? "is" : "are"),
      checks.out_of_turn > 0
          ? fmt(" Another {} cannot count while the replies before them are unchecked.", checks.out_of_turn)
          : "");
}

std::vector<Finding> sample_findings(const run::Run& run, const Report& report, Json& results,
                                     std::optional<double> margin) {
  std::vector<Finding> findings;
  results = Json::object();
  for (const ModelResult& result : report.results) {
    const std::size_t drawn = run::sample_of(run, {result.model_index, result.prompt_index}).size();
    if (drawn == 0) continue;
    Finding finding{.title = fmt("{}, prompt \"{}\": {} drawn at random", result.model, result.prompt,
                                 counted(static_cast<std::int64_t>(drawn), "reply")),
                    .reading = read_checks(run, result, margin),
                    .simulated = result.simulated};
    Json entry = {{"model", result.model}, {"prompt", result.prompt}, {"drawn", drawn}};
    if (const auto& corrected = result.corrected) {
      finding.reading = fmt("{} {}", corrected->reading, finding.reading);
      finding.warnings = corrected->warnings;
      finding.tables = {corrected_table(*corrected, result.score)};
      entry["corrected"] = corrected_to_json(*corrected);
      const std::optional<std::size_t> needed = plan_checks(*corrected, margin).checks;
      entry["checks_needed"] = needed ? Json(*needed) : Json();
    }
    entry["reading"] = finding.reading;
    results[fmt("{}/{}", result.model_index, result.prompt_index)] = std::move(entry);
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace demur::report
