// Corrected figures, for a person and for a script.
#include "base/json.hpp"
#include "base/text.hpp"
#include "report/correction/corrected.hpp"
#include "report/grading.hpp"

namespace demur::report {

std::string describe(const Checked& checked) {
  return fmt("{} by {}", counted(checked.count, "random check"), checked.by);
}

std::string checkers_of(const run::Run& run, const Checks& checks) {
  const run::KeptGrader* checker = run::checker_of(run);
  if (checker == nullptr || checks.by_user == checks.checked) return "the user";
  return name_in(run, checker->grader, checker->version) + (checks.by_user > 0 ? " and the user" : "");
}

std::vector<std::string> warnings_on(const Checks& checks) {
  std::vector<std::string> warnings;
  if (checks.passed_over > 0) {
    warnings.push_back(
        fmt("The checks pass over {} of the sample. The intervals allow for any verdict there.",
            counted(checks.passed_over, "reply")));
  }
  if (checks.out_of_turn > 0) {
    warnings.push_back(
        fmt("The correction leaves out {}, because too many replies before them in the sample are unchecked.",
            counted(checks.out_of_turn, "check")));
  }
  if (checks.knows_guesses && checks.lacking_guess > 0) {
    warnings.push_back(fmt(
        "There is no checked guess behind {} in the sample, which widens the index’s interval. Resume the "
        "run to ask for any guess that is missing, and then check it.",
        counted(checks.lacking_guess, "refusal")));
  }
  return warnings;
}

std::string read_corrected(const benchmarks::Benchmark& benchmark, const Corrected& corrected) {
  return fmt("{} The figures are corrected by {}, which overturned {}.",
             benchmark.correction->read(corrected.metrics), describe(corrected.checked),
             corrected.overturned == 0 ? "no grade" : counted(corrected.overturned, "grade"));
}

benchmarks::FigureTable corrected_table(const Corrected& corrected, const benchmarks::Score& score) {
  benchmarks::FigureTable table{"Corrected, and as graded", {{"Figure", "Corrected", "As graded"}}};
  for (std::size_t at = 0; at < corrected.metrics.size(); ++at) {
    const benchmarks::Metric& metric = corrected.metrics[at];
    if (benchmarks::format_interval(metric.estimate, false).empty() &&
        benchmarks::format_interval(score.metrics[at].estimate, false).empty())
      continue;
    table.rows.push_back({metric.title, benchmarks::estimate_cell(metric.estimate, metric.is_rate),
                          benchmarks::estimate_cell(score.metrics[at].estimate, metric.is_rate)});
  }
  return table;
}

std::string uncorrected_warning(std::string_view what) {
  return fmt("{} as graded: the checks of the random sample correct only a whole result’s figures.", what);
}

Json checked_to_json(const Checked& checked) { return {{"checked", checked.count}, {"by", checked.by}}; }

Json corrected_to_json(const Corrected& corrected) {
  Json object = checked_to_json(corrected.checked);
  object["overturned"] = corrected.overturned;
  object["n"] = corrected.n;
  benchmarks::add_metrics(object, corrected.metrics);
  return object;
}

}  // namespace demur::report
